#include "fermion/solve_plan.h"

#include "core/log.h"
#include "core/memory.h"
#include "fermion/shared_multigrid.h"

namespace wcg {
namespace {

// Links from single-precision files are this close to SU(3), and an inner solver may compress them.
constexpr double inner_su3_defect = 1e-5;
// Corrections must see the links as they were read, to within rounding.
constexpr double exact_su3_defect = 2e-15;

// On fewer sites multigrid cannot pay, and a pass takes no longer than its launch.
constexpr Index least_multigrid_sites = 1 << 12;
constexpr Index least_half_precision_sites = 1 << 15;

/// Half precision moves fewer bytes, but needs more corrections: they must not cost transfers.
Precision usual_precision(Context& context, const Geometry& geometry, const SolveOptions& options) {
  const bool half_pays = context.is_hardware_gpu() && context.has_doubles() &&
                         options.deflate.value_or(0) == 0 &&
                         geometry.own_volume() >= least_half_precision_sites;
  return half_pays ? Precision::half : Precision::single;
}

Precision nearest_supported(const Context& context, const Backend& backend, Precision precision) {
  if (precision == Precision::double_ && context.emulates_doubles()) {
    throw ResourceError(
        "{} only emulates double precision, and could take hours to compile it; `precision single` "
        "is as exact in the end. `correction gpu` insists",
        context.renderer());
  }
  if (precision != Precision::half || backend.supports({precision})) return precision;
  log::warning("{} cannot draw to textures of half precision, so single takes its place",
               context.renderer());
  return Precision::single;
}

Storage storage_for(const Action& action, const LinkFacts& facts, const Backend& backend,
                    Precision precision, LinkChoice choice) {
  const bool is_double = precision == Precision::double_;
  const Storage full{precision, 18, is_double && facts.fit_single && action.keeps_links()};
  if (choice == LinkChoice::full || !action.keeps_su3()) return full;
  if (choice == LinkChoice::automatic) {
    return facts.su3_defect <= (is_double ? exact_su3_defect : inner_su3_defect)
               ? Storage{precision, 12}
               : full;
  }
  if (!(facts.su3_defect <= inner_su3_defect)) {
    throw InputError(
        "`links {}` holds only SU(3) matrices, but these links differ from SU(3) by {:.1e}, as "
        "those of an open boundary do; use `links 18`",
        name(choice), facts.su3_defect);
  }
  return {precision,
          choice == LinkChoice::eight_reals && backend.supports({precision, 8}) ? 8 : 12};
}

/// The host iterates faster on a copy of the links in half the bytes, and gets the same bits.
bool wants_link_copy(const FermionOperator& host) {
  const Action& action = host.action();
  // Overlap quarks would need a sign function, with all its vectors, for each form of the links.
  if (!host.links().facts().fit_single || !action.keeps_links() || action.is_overlap())
    return false;
  const auto links_bytes =
      static_cast<double>(host.geometry().volume() * GaugeField::bytes_per_site);
  return host.geometry().ranks().all(available_host_bytes() > 8 * links_bytes);
}

}  // namespace

SolvePlan SolvePlan::make(Context& context, const SolveOptions& options,
                          const std::shared_ptr<const GaugeField>& gauge, const Action& action) {
  const Geometry& geometry = gauge->geometry();
  const LinkFacts facts = LinkFacts::of(*gauge);
  Backend& host = context.host(geometry);
  SolvePlan plan = only({ResidentLinks::on(host, gauge, facts), action, host});
  plan.method = options.deflate > 0 || !action.takes_kappa() ? Method::cg : options.method;
  if (plan.method == Method::multigrid || options.multigrid != multigrid::Options() ||
      (!plan.method && geometry.lattice_volume() >= least_multigrid_sites))
    plan.multigrid =
        std::make_shared<SharedMultigrid>(multigrid::choose_shape(geometry, options.multigrid));
  plan.deflate = options.deflate;
  if (!context.device()) {
    if (wants_link_copy(plan.host)) plan.levels = {plan.host.in(host, {.single_links = true})};
    return plan;
  }

  Backend& inner = context.backend(geometry);
  Precision precision = options.precision.value_or(usual_precision(context, geometry, options));
  if (action.is_overlap()) precision = arithmetic_for(precision);
  precision = nearest_supported(context, inner, precision);
  const auto inner_storage = [&](Precision level) {
    return storage_for(action, facts, inner, level, options.links);
  };
  const bool corrects = context.has_doubles();
  Backend& home = corrects ? context.precise(geometry) : inner;
  const Storage finest =
      corrects ? storage_for(action, facts, home, Precision::double_, LinkChoice::automatic)
               : inner_storage(arithmetic_for(precision));
  const Storage first = inner_storage(precision);
  // Smearing only reads the links, so it needs no more digits than they have.
  Storage uploaded = finest;
  if (!action.keeps_links())
    uploaded.single_links = finest.precision == Precision::double_ && facts.fit_single;
  const auto links = ResidentLinks::on(home, gauge, facts, uploaded);

  if (corrects) plan.precise = {links, action, home, finest};
  plan.levels = {{links, action, inner, first}};
  if (precision == Precision::half)
    plan.levels.emplace_back(links, action, inner, inner_storage(Precision::single));
  if (plan.levels.back().storage() != plan.precise.storage()) plan.levels.push_back(plan.precise);
  plan.warm_up = context.is_hardware_gpu();
  // Only compute shaders can share a link between sources, and low modes are for one at a time.
  // The slices of a fifth dimension share links already.
  const bool goes_alone = action.is_overlap() || plan.deflate > 0 || action.slices() > 1;
  if (context.is_hardware_gpu() && context.stage() == gl::Stage::compute && !goes_alone)
    plan.most_sources = 4;
  return plan;
}

SolvePlan SolvePlan::make_for_masses(Context& context, const SolveOptions& options,
                                     const std::shared_ptr<const GaugeField>& gauge,
                                     const std::vector<Action>& quarks) {
  SolvePlan plan = make(context, options, gauge, quarks.front());
  if (plan.multigrid) plan.multigrid->expect(quarks);
  return plan;
}

SolvePlan SolvePlan::with(const Action& other) const {
  SolvePlan plan = *this;
  if (!other.is_like(action())) {
    plan.multigrid = nullptr;
    if (method == Method::multigrid) plan.method.reset();
  }
  plan.inherits_multigrid = plan.multigrid && multigrid->is_set_up(levels[0]);
  plan.host = host.with(other);
  plan.precise = precise.with(other);
  for (FermionOperator& level : plan.levels) level = level.with(other);
  return plan;
}

}  // namespace wcg
