#include "fermion/resident_links.h"

#include "gauge/smearing.h"
#include "lattice/eigen_views.h"
#include "lattice/gauge_observables.h"
#include "lattice/lattice_sums.h"

namespace wcg {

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

const Field& ResidentLinks::smeared(const LinkSmearing& smearing) {
  if (smearing.is_none()) return *links_;
  auto found = std::ranges::find(smeared_, smearing, &Smeared::how);
  if (found == smeared_.end()) found = smeared_.insert(found, {smearing, {}});
  return found->links.get(*links_, backend_, FieldType::links({precision_}), [&](Field& field) {
    copy(*links_, field);
    smear_links(field, smearing);
  });
}

std::shared_ptr<HoppingLinks> ResidentLinks::hopping_for(const Action& action) {
  for (const auto& kept : hopping_links_) {
    if (kept->serves(action)) return kept;
  }
  std::erase_if(hopping_links_, [](const auto& kept) { return kept.use_count() == 1; });
  return hopping_links_.emplace_back(std::make_shared<HoppingLinks>(*this, action));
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
