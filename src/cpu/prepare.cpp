#include "cpu/prepare.h"

#include "cpu/clover.h"
#include "cpu/hisq_links.h"
#include "lattice/eigen_views.h"
#include "lattice/lattice_sums.h"

namespace wcg::cpu {
namespace {

double su3_defect(const GaugeField& gauge) {
  return std::sqrt(over_links(gauge.geometry()).max([&](Index i) {
    Link repaired = gauge.links()[i];
    if (repaired == Link{}) return 1.0;
    reunitarize(repaired);
    return (matrix(repaired) - matrix(gauge.links()[i])).cwiseAbs2().maxCoeff();
  }));
}

bool fits_single_precision(const GaugeField& gauge) {
  return over_links(gauge.geometry()).all([&](Index i) {
    return cut_to_single(gauge.links()[i]) == gauge.links()[i];
  });
}

void set_action(DiracData& data, const Action& action) {
  action.validate();
  data.geometry().require_depth(action.reach());
  data.action = action;
  if (action.traits().smeared && !data.fat_links) {
    HisqLinks links = build_hisq_links(*data.gauge);
    data.fat_links = std::make_shared<const GaugeField>(std::move(links.fat));
    data.long_links = std::make_shared<const GaugeField>(std::move(links.naik));
  }
  for (const Parity parity : both_parities) {
    data.clover[static_cast<int>(parity)] =
        action.has_clover()
            ? std::make_shared<const CloverField>(build_clover(*data.gauge, action, parity))
            : nullptr;
  }
}

}  // namespace

DiracData prepare(std::shared_ptr<const GaugeField> gauge, const Action& action) {
  return prepare_each(std::move(gauge), {action}).front();
}

std::vector<DiracData> prepare_each(std::shared_ptr<const GaugeField> gauge,
                                    const std::vector<Action>& actions) {
  DiracData data{.gauge = std::move(gauge)};
  data.su3_defect = su3_defect(*data.gauge);
  data.has_single_links = fits_single_precision(*data.gauge);
  std::vector<DiracData> operators;
  for (const Action& action : actions) {
    set_action(data, action);
    operators.push_back(data);
  }
  return operators;
}

double prepared_bytes(const Geometry& geometry, const Action& action) {
  // Smearing keeps two more gauge fields, and needs two others while it works.
  const Index gauge_fields = action.traits().smeared ? 5 : 1;
  const Index clover_bytes = action.has_clover() ? 2 * sizeof(HermitianBlocks) : 0;
  return static_cast<double>(geometry.volume()) *
         static_cast<double>(gauge_fields * GaugeField::bytes_per_site + clover_bytes);
}

}  // namespace wcg::cpu
