#include "fermion/resident_links.h"

#include "lattice/eigen_views.h"
#include "lattice/gauge_observables.h"
#include "lattice/lattice_sums.h"

namespace wcg {
namespace {

/// Of the links of an operator in that storage. `bound` is on their elements.
Storage hopping_storage(const Storage& storage, double bound = 1) {
  const bool is_full = storage.link_reals == 18;
  return {.precision = storage.link_precision(),
          .link_reals = storage.link_reals,
          .packed = is_full,
          .range = is_full && storage.precision == Precision::half ? bound : 1};
}

}  // namespace

LinkFacts LinkFacts::of(const GaugeField& gauge) {
  const SiteArray links = over_links(gauge.geometry());
  const double defect2 = links.max([&](Index i) {
    Link repaired = gauge.links()[i];
    if (repaired == Link{}) return 1.0;
    reunitarize(repaired);
    return (matrix(repaired) - matrix(gauge.links()[i])).cwiseAbs2().maxCoeff();
  });
  return {std::sqrt(defect2),
          links.all([&](Index i) { return cut_to_single(gauge.links()[i]) == gauge.links()[i]; }),
          has_open_boundary(gauge)};
}

std::shared_ptr<ResidentLinks> ResidentLinks::on(Backend& backend,
                                                 const std::shared_ptr<const GaugeField>& gauge,
                                                 const LinkFacts& facts, const Storage& finest) {
  if (backend.can_reach(*gauge))
    return std::make_shared<ResidentLinks>(backend, Precision::double_, gauge, facts);
  const Precision precision = arithmetic_for(finest.precision);
  const std::shared_ptr<Field> links = backend.make_field(FieldType::links(
      hopping_storage({precision, std::max(finest.link_reals, 12), finest.single_links})));
  copy(*gauge, *links);
  return std::make_shared<ResidentLinks>(backend, precision, links, facts);
}

void ResidentLinks::provide_links(DiracTerms& terms, Backend& backend) {
  if (!terms.action.traits().smeared) {
    terms.links =
        &copies_.of(*links_, backend, hopping_storage(terms.storage, 1 + facts_.su3_defect));
    return;
  }
  update_hisq_links();
  terms.links =
      &fat_copies_.of(*hisq_.fat, backend, hopping_storage(terms.storage, HisqLinks::fat_range));
  terms.long_links =
      &naik_copies_.of(*hisq_.naik, backend, hopping_storage(terms.storage, HisqLinks::naik_range));
}

void ResidentLinks::update_hisq_links() {
  if (hisq_version_ == links_->version()) return;
  HisqLinks built = build_hisq_links(backend_, *links_, precision_);
  // They are kept as the most precise operator wants them, so that it needs no copy.
  const FieldType type = FieldType::links(hopping_storage({precision_}));
  for (const auto member : {&HisqLinks::fat, &HisqLinks::naik}) {
    std::unique_ptr<Field> fresh = std::move(built.*member);
    std::unique_ptr<Field>& kept = hisq_.*member;
    if (!kept && backend_.keeps_as(*fresh, type)) {
      kept = std::move(fresh);
      continue;
    }
    if (!kept) kept = backend_.make_field(type);
    copy(*fresh, *kept);
    backend_.finish();
  }
  hisq_version_ = links_->version();
}

std::shared_ptr<CloverTerm> ResidentLinks::clover_for(const Action& action) {
  std::erase_if(clover_terms_, [](const auto& term) { return term.expired(); });
  for (const auto& term : clover_terms_) {
    if (term.lock()->serves(action)) return term.lock();
  }
  auto term = std::make_shared<CloverTerm>(*this, action);
  clover_terms_.push_back(term);
  return term;
}

}  // namespace wcg
