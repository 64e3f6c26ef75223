#include "fermion/link_derivative.h"

#include "fermion/clover_derivative.h"
#include "gauge/moving_links.h"
#include "gauge/stout.h"

namespace wcg {

LinkDerivative::LinkDerivative(std::shared_ptr<ResidentLinks> links, const LinkSmearing& smearing)
    : links_(std::move(links)), smearing_(smearing) {
  links_->keep_smearing_steps();
}

void LinkDerivative::collect(Field& sum, const std::function<void()>& add_terms) {
  sum_ = &sum;
  for (Part* part : {&smeared_, &less_smeared_, &leaves_}) part->is_used = false;
  for (Part& part : hisq_) part.is_used = false;
  add_terms();
  pull_back();
}

HisqDerivatives LinkDerivative::by_hisq_links() {
  const FieldType type = FieldType::links({links_->precision()});
  return {use(hisq_[0], type), use(hisq_[1], type), use(hisq_[2], type)};
}

Field& LinkDerivative::by_clover_leaves() {
  return use(leaves_, leaf_derivative_type(links_->precision()));
}

Field& LinkDerivative::use(Part& part, const FieldType& type) {
  if (!part.field) part.field = links_->backend().make_field(type);
  if (!std::exchange(part.is_used, true)) clear(*part.field);
  return *part.field;
}

void LinkDerivative::pull_back() {
  if (hisq_[0].is_used)
    pull_back_hisq(links_->smeared(smearing_), by_hisq_links(), by_smeared_links());
  if (leaves_.is_used)
    pull_back_leaves(links_->smeared(smearing_), *leaves_.field, by_smeared_links());
  for (int step = smearing_.steps - 1; step >= 0 && smeared_.is_used; --step) {
    Field& earlier = step == 0 ? *sum_ : use(less_smeared_, sum_->type());
    pull_back_stout(smearing_.weights[0], links_->smeared(smearing_.with_steps(step)),
                    *smeared_.field, earlier);
    smeared_.is_used = false;
    std::swap(smeared_, less_smeared_);
  }
}

}  // namespace wcg
