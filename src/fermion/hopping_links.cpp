#include "fermion/hopping_links.h"

#include "fermion/resident_links.h"
#include "gauge/smearing.h"

namespace wcg {

Storage hopping_storage(const Storage& storage, double bound) {
  const bool is_full = storage.link_reals == 18;
  return {.precision = storage.link_precision(),
          .link_reals = storage.link_reals,
          .packed = is_full,
          .range = is_full && storage.precision == Precision::half ? bound : 1};
}

bool HoppingLinks::serves(const Action& action) const {
  const auto what_matters = [](const Action& quark) {
    return std::tuple(quark.traits().smeared, quark.theta, quark.nu / quark.xi0, quark.naik_epsilon,
                      quark.smearing);
  };
  return what_matters(action) == what_matters(action_);
}

double HoppingLinks::bound() const {
  return std::max(1.0, action_.nu / action_.xi0) * (1 + links_.facts().su3_defect);
}

void HoppingLinks::provide(DiracTerms& terms, Backend& backend) {
  const Field& thin = weighted();
  if (!action_.traits().smeared) {
    terms.links = &copies_.of(thin, backend, hopping_storage(terms.storage, bound()));
    return;
  }
  update_hisq_links(thin);
  terms.links = &copies_.of(*hisq_.fat, backend, hopping_storage(terms.storage, hisq_.fat_range));
  terms.long_links =
      &naik_copies_.of(*hisq_.naik, backend, hopping_storage(terms.storage, hisq_.naik_range));
}

const Field& HoppingLinks::weighted() {
  const Field& smeared = links_.smeared(action_.smearing);
  if (!action_.has_phases() && action_.xi0 == action_.nu) return smeared;
  return weighted_.get(
      smeared, links_.backend(), FieldType::links({links_.precision()}), [&](Field& field) {
        weigh_links(smeared, action_.link_weights(field.geometry().lattice()), field);
      });
}

void HoppingLinks::update_hisq_links(const Field& thin) {
  if (hisq_version_ == thin.version()) return;
  Backend& backend = links_.backend();
  HisqLinks built = build_hisq_links(backend, thin, links_.precision(), action_.naik_epsilon);
  // They are kept as the most precise operator wants them, so that it needs no copy.
  const FieldType type = FieldType::links(hopping_storage({links_.precision()}));
  for (const auto member : {&HisqLinks::fat, &HisqLinks::naik}) {
    std::unique_ptr<Field> fresh = std::move(built.*member);
    std::unique_ptr<Field>& kept = hisq_.*member;
    if (!kept && backend.keeps_as(*fresh, type)) {
      kept = std::move(fresh);
      continue;
    }
    if (!kept) kept = backend.make_field(type);
    copy(*fresh, *kept);
    backend.finish();
  }
  hisq_.fat_range = built.fat_range;
  hisq_.naik_range = built.naik_range;
  hisq_version_ = thin.version();
}

}  // namespace wcg
