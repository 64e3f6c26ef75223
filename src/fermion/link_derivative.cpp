#include "fermion/link_derivative.h"

#include "fermion/clover_derivative.h"
#include "gauge/hisq_links.h"
#include "gauge/moving_links.h"
#include "gauge/stout.h"

namespace wcg {

LinkDerivative::LinkDerivative(std::shared_ptr<ResidentLinks> links, const LinkSmearing& smearing)
    : links_(std::move(links)) {
  for (int step = 0; step < smearing.steps; ++step)
    smeared_ = add_stage(smeared_, StoutStep(smearing.weights[0]));
  Stage* const once_fat = add_stage(add_stage(smeared_, AsMatrices()), Fat7(first_fat7));
  unitary_ = add_stage(once_fat, ProjectionToU3());
  fat_ = add_stage(unitary_, Fat7(second_fat7(0)));
  long_ = add_stage(unitary_, NaikLinks(1));
}

void LinkDerivative::collect(Field& sum, const std::function<void()>& add_terms) {
  sum_ = &sum;
  // A kick that ended with an error may have left some.
  by_leaves_ = nullptr;
  for (Stage& stage : stages_) stage = {std::move(stage.map), stage.from};
  add_terms();

  if (const auto by_leaves = std::move(by_leaves_))
    pull_back_leaves(links_at(smeared_), *by_leaves, by_smeared_links());
  for (std::size_t n = stages_.size(); n-- > 0;) {
    Stage& stage = stages_[n];
    stage.links = nullptr;
    if (const auto derivative = std::move(stage.derivative))
      stage.map->pull_back(links_at(stage.from), *derivative, derivative_at(stage.from));
  }
}

Field& LinkDerivative::by_clover_leaves() {
  return zero_at_first(by_leaves_, leaf_derivative_type(links_->precision()));
}

// NOLINTNEXTLINE(misc-no-recursion): each stage rests on an earlier one.
const Field& LinkDerivative::links_at(Stage* stage) {
  if (stage == nullptr) return links_->field();
  if (!stage->links) {
    stage->links = links_->backend().make_field(FieldType::links({links_->precision()}));
    stage->map->forward(links_at(stage->from), *stage->links);
  }
  return *stage->links;
}

Field& LinkDerivative::derivative_at(Stage* stage) {
  if (stage == nullptr) return *sum_;
  return zero_at_first(stage->derivative, stage->map->ends_in_su3()
                                              ? sum_->type()
                                              : FieldType::links({links_->precision()}));
}

Field& LinkDerivative::zero_at_first(std::unique_ptr<Field>& field, const FieldType& type) {
  if (!field) clear(*(field = links_->backend().make_field(type)));
  return *field;
}

}  // namespace wcg
