#include "measure/verification.h"

#include <algorithm>
#include <array>
#include <cmath>

#include "cpu/backend.h"
#include "cpu/prepare.h"
#include "lattice/lattice_sums.h"
#include "lattice/source.h"
#include "solvers/dirac_solver.h"
#include "solvers/full_operator.h"
#include "solvers/schur_complement.h"

namespace wcg {
namespace {

// Some tens of roundings, for half, single and double precision.
constexpr std::array tolerance_by_precision{3e-4, 3e-6, 1e-13};
// Links that are further from SU(3) would show that, and not the kernel's error, when compressed.
constexpr std::array compressible_defect{1e-5, 1e-6, 1e-14};
constexpr double solve_tolerance = 1e-10;

/// On the even sites; the odd ones are zero.
QuarkField schur_times(Backend& backend, const DiracData& data, const Storage& storage,
                       const QuarkField& x, bool adjoint) {
  SchurComplement schur(backend, data, storage, x.shape().sources);
  const auto in = backend.make_field(x.shape().with(storage.precision));
  const auto out = backend.make_field(in->shape());
  backend.upload(x.half(Parity::even), *in);
  if (adjoint) {
    schur.apply_adjoint(*in, {.result = out.get()});
  } else {
    schur.apply(*in, {.result = out.get()});
  }
  QuarkField product(x.geometry(), x.spins(), x.sources());
  backend.download(*out, product.half(Parity::even));
  return product;
}

}  // namespace

DiracData with_single_links(const DiracData& data) {
  auto gauge = std::make_shared<GaugeField>(data.geometry());
  std::ranges::transform(data.gauge->links(), gauge->links().begin(), cut_to_single);
  return cpu::prepare(std::move(gauge), data.action);
}

Verification::Verification(Backend& backend, std::uint64_t seed)
    : backend_(backend),
      reference_(std::make_unique<cpu::Backend>(backend.geometry(), cpu::Kernels::reference)),
      seed_(seed) {}

void Verification::check_operator(const DiracData& data, const Storage& storage) {
  const QuarkField x = noise(data.action.spins());
  for (const bool adjoint : {false, true}) {
    record(data, adjoint ? "adjoint" : "operator", storage,
           relative_difference(apply_dirac(backend_, data, storage, x, adjoint),
                               apply_dirac(*reference_, data, {}, x, adjoint)));
  }
}

void Verification::check_schur(const DiracData& data, const Storage& storage) {
  const QuarkField x = noise(data.action.spins(), 2);
  for (const bool adjoint : {false, true}) {
    record(data, adjoint ? "Schur complement's adjoint" : "Schur complement", storage,
           relative_difference(schur_times(backend_, data, storage, x, adjoint),
                               schur_times(*reference_, data, {}, x, adjoint)));
  }
}

void Verification::check_solve(const DiracData& data, const SolvePlan& plan) {
  SolvePlan no_fallback = plan;
  no_fallback.inner.resize(1);
  const QuarkField b = noise(data.action.spins());
  const Solution solution = DiracSolver(no_fallback, data).solve(b, {solve_tolerance, 5000});
  const double residual = relative_difference(apply_dirac(*reference_, data, {}, solution.x), b);
  checks_.push_back({fmt::format("{} solve by {} ({})", name(data.action.kind), name(plan.method),
                                 name(plan.inner[0].storage.precision)),
                     backend_.name(), solution.result.method == plan.method ? residual : 1,
                     solve_tolerance});
}

void Verification::check_other_links(const DiracData& data, const Storage& usual) {
  const Precision precision = usual.precision;
  if (usual.link_reals == 12) {
    check_operator(data, {precision, 18});
    if (backend_.supports({precision, 8})) check_operator(data, {precision, 8});
  }
  const Storage single_links{Precision::double_, 18, true};
  if (precision == Precision::double_ && backend_.supports(single_links)) {
    check_operator(with_single_links(data), single_links);
  }
}

void Verification::check_all(const DiracData& data, const Planner& planner) {
  const Action& action = data.action;
  if (action.is_overlap()) {
    const bool has_single = backend_.supports({Precision::single, 18});
    return check_overlap(data,
                         planner(has_single ? Precision::single : Precision::double_, Method::cg));
  }
  const bool new_spins = std::ranges::count(algebra_checked_, action.spins()) == 0;
  algebra_checked_.push_back(action.spins());
  bool first = true;
  for (const Precision precision : {Precision::single, Precision::half, Precision::double_}) {
    if (!backend_.supports({precision, 18})) continue;
    if (new_spins) check_algebra(action.spins(), precision);
    const bool compressible = backend_.supports({precision, 12}) && !action.traits().smeared &&
                              data.su3_defect <= compressible_defect[static_cast<int>(precision)];
    const Storage usual{precision, compressible ? 12 : 18};
    check_operator(data, usual);
    // The other operators hop as the plain ones do, so one form of link is enough for them.
    if (action.is_plain()) check_other_links(data, usual);
    if (first) {
      check_schur(data, usual);
      check_symmetries(data, usual);
    }
    if (first || action.is_plain()) check_solve(data, planner(precision, Method::cg));
    if (first && action.kind == ActionKind::wilson) {
      check_solve(data, planner(precision, Method::bicgstab));
    }
    first = false;
  }
}

QuarkField Verification::noise(int spins, int sources) {
  return make_source({Source::Kind::gaussian}, backend_.geometry(), spins, seed_++, sources);
}

void Verification::record(std::string name, double error, Precision precision) {
  checks_.push_back({std::move(name), backend_.name(), error,
                     tolerance_by_precision[static_cast<int>(precision)]});
}

void Verification::record(const DiracData& data, std::string_view what, const Storage& storage,
                          double error) {
  record(fmt::format("{} {} ({}, {} {})", name(data.action.kind), what, name(storage.precision),
                     storage.link_reals, storage.single_links ? "floats" : "reals"),
         error, storage.precision);
}

double relative_difference(const QuarkField& a, const QuarkField& b) {
  double difference2 = 0;
  double size2 = 0;
  for (const Parity parity : both_parities) {
    for (int source = 0; source < a.sources(); ++source) {
      const Complex* x = a.half(parity).site(0, source);
      const Complex* y = b.half(parity).site(0, source);
      const SiteArray values = over_half(a.geometry(), a.shape().components());
      difference2 += values.sum([&](Index i) { return std::norm(x[i] - y[i]); });
      size2 += values.sum([&](Index i) { return std::norm(y[i]); });
    }
  }
  return std::sqrt(difference2 / size2);
}

Action sample_action(ActionKind kind) {
  Action action{.kind = kind};
  if (action.is_overlap()) action.rho = usual_rho;
  if (!action.takes_kappa()) {
    action.mass = 0.3;
  } else {
    action.kappa = 0.13;
  }
  if (action.traits().takes_csw) action.csw = 1.2;
  if (action.traits().takes_mu) action.mu = 0.15;
  return action;
}

}  // namespace wcg
