#include "verify/verification.h"

#include <algorithm>
#include <array>
#include <cmath>

#include "cpu/backend.h"
#include "fermion/quark_solver.h"
#include "fermion/schur_complement.h"
#include "lattice/lattice_sums.h"
#include "lattice/site_random.h"
#include "lattice/source.h"

namespace wcg {
namespace {

// Some tens of roundings, for half, single and double precision.
constexpr std::array tolerance_by_precision{3e-4, 3e-6, 1e-13};
// Links that are further from SU(3) would show that, and not the kernel's error, when compressed.
constexpr std::array compressible_defect{1e-5, 1e-6, 1e-14};
constexpr double solve_tolerance = 1e-10;

/// On the even sites; the odd ones are zero.
QuarkField schur_times(const FermionOperator& dirac, const QuarkField& x, bool adjoint) {
  SchurComplement schur(dirac, x.sources());
  const auto in = schur.make_vector();
  const auto out = schur.make_vector();
  copy(x, *in);
  adjoint ? schur.apply_adjoint(*in, {.result = out.get()})
          : schur.apply(*in, {.result = out.get()});
  return QuarkField::of(*out);
}

}  // namespace

Quarks with_single_links(const Quarks& quarks) {
  auto gauge = std::make_shared<GaugeField>(quarks.gauge->geometry());
  std::ranges::transform(quarks.gauge->links(), gauge->links().begin(), cut_to_single);
  return {gauge, quarks.action};
}

Verification::Verification(Backend& backend, std::uint64_t seed)
    : backend_(backend),
      reference_(std::make_unique<cpu::Backend>(backend.geometry(), cpu::HoppingCode::reference)),
      seed_(seed) {}

void Verification::check_operator(const Quarks& quarks, const Storage& storage) {
  const QuarkField x = noise(quarks.action);
  const FermionOperator dirac = quarks.on(backend_, storage);
  const FermionOperator reference = quarks.on(*reference_);
  for (const bool adjoint : {false, true}) {
    record(quarks, adjoint ? "adjoint" : "operator", storage,
           relative_difference(dirac.times(x, adjoint), reference.times(x, adjoint)));
  }
}

void Verification::check_schur(const Quarks& quarks, const Storage& storage) {
  const QuarkField x = noise(quarks.action, 2);
  const FermionOperator dirac = quarks.on(backend_, storage);
  const FermionOperator reference = quarks.on(*reference_);
  for (const bool adjoint : {false, true}) {
    record(quarks, adjoint ? "Schur complement's adjoint" : "Schur complement", storage,
           relative_difference(schur_times(dirac, x, adjoint), schur_times(reference, x, adjoint)));
  }
}

void Verification::check_solve(const Quarks& quarks, const SolvePlan& plan) {
  SolvePlan no_fallback = plan;
  if (plan.method != Method::multigrid) no_fallback.levels = {plan.levels[0]};
  const QuarkField b = noise(quarks.action);
  const Solution solution = QuarkSolver(no_fallback).solve(b, {solve_tolerance, 5000});
  const double residual = relative_difference(quarks.on(*reference_).times(solution.x), b);
  checks_.push_back({fmt::format("{} solve by {} ({})", name(quarks.action.kind),
                                 name(*plan.method), name(plan.levels[0].storage().precision)),
                     backend_.name(), solution.result.method == plan.method ? residual : 1,
                     solve_tolerance});
}

Storage Verification::usual_storage(const Quarks& quarks, Precision precision) const {
  const bool compressible =
      backend_.supports({precision, 12}) && quarks.action.keeps_su3() &&
      LinkFacts::of(*quarks.gauge).su3_defect <= compressible_defect[static_cast<int>(precision)];
  return {precision, compressible ? 12 : 18};
}

void Verification::check_other_links(const Quarks& quarks, const Storage& usual) {
  const Precision precision = usual.precision;
  if (usual.link_reals == 12) {
    check_operator(quarks, {precision, 18});
    if (backend_.supports({precision, 8})) check_operator(quarks, {precision, 8});
  }
  const Storage single_links{Precision::double_, 18, true};
  if (precision == Precision::double_ && backend_.supports(single_links)) {
    check_operator(with_single_links(quarks), single_links);
  }
}

void Verification::check_all(const Quarks& quarks, const Planner& planner) {
  const Action& action = quarks.action;
  if (action.is_overlap()) {
    const bool has_single = backend_.supports({Precision::single, 18});
    return check_overlap(quarks,
                         planner(has_single ? Precision::single : Precision::double_, Method::cg));
  }
  const bool new_spins = std::ranges::count(algebra_checked_, action.spins()) == 0;
  algebra_checked_.push_back(action.spins());
  bool first = true;
  for (const Precision precision : {Precision::single, Precision::half, Precision::double_}) {
    if (!backend_.supports({precision, 18})) continue;
    if (new_spins) check_algebra(FieldType::vectors(action.spins(), Subset::even, precision));
    const Storage usual = usual_storage(quarks, precision);
    check_operator(quarks, usual);
    // The other operators hop as the plain ones do, so one form of link is enough for them.
    if (action.is_plain()) check_other_links(quarks, usual);
    if (first) {
      check_schur(quarks, usual);
      action.is_domain_wall() ? check_domain_wall(quarks, usual) : check_symmetries(quarks, usual);
    }
    if (first || action.is_plain() || action.is_domain_wall())
      check_solve(quarks, planner(precision, Method::cg));
    if (first && action.kind == ActionKind::wilson) {
      check_solve(quarks, planner(precision, Method::bicgstab));
    }
    first = false;
  }
  // Multigrid sees only what an operator does, so one Wilson type stands for all.
  if (new_spins && action.takes_kappa()) check_all_of_multigrid(quarks, planner);
}

void Verification::check_essentials(const Quarks& quarks, const Planner& planner) {
  const Precision usual = backend_.nearest_to(Precision::single);
  check_operator(quarks, usual_storage(quarks, usual));
  // All back ends share the composition, and its shaders on the whole lattice are slow to compile.
  if (quarks.action.is_domain_wall() && backend_.can_reach(*quarks.gauge))
    check_domain_wall(quarks, usual_storage(quarks, usual));
  if (quarks.action.kind != ActionKind::wilson) return;
  for (const Precision other : {Precision::half, Precision::double_}) {
    if (other != usual && backend_.supports({other}))
      check_operator(quarks, usual_storage(quarks, other));
  }
  check_symmetries(quarks, usual_storage(quarks, usual));
  check_algebra(FieldType::vectors(quarks.action.spins(), Subset::even, usual));
  check_solve(quarks, planner(usual, Method::cg));
}

QuarkField Verification::noise(const Action& action, int sources) {
  return gaussian_vectors(backend_.geometry(), action.vectors().times(sources), seed_++);
}

void Verification::record(std::string name, double error, Precision precision) {
  checks_.push_back({std::move(name), backend_.name(), error,
                     tolerance_by_precision[static_cast<int>(precision)]});
}

void Verification::record(const Quarks& quarks, std::string_view what, const Storage& storage,
                          double error) {
  record(fmt::format("{} {} ({}, {} {})", name(quarks.action.kind), what, name(storage.precision),
                     storage.link_reals, storage.single_links ? "floats" : "reals"),
         error, storage.precision);
}

double relative_difference(const QuarkField& a, const QuarkField& b) {
  double difference2 = 0;
  double size2 = 0;
  for (const Parity parity : both_parities) {
    for (int source = 0; source < a.type().elements(); ++source) {
      const Complex* x = a.half(parity).site(0, source);
      const Complex* y = b.half(parity).site(0, source);
      const SiteArray values = over_half(a.geometry(), a.type().components());
      difference2 += values.sum([&](Index i) { return std::norm(x[i] - y[i]); });
      size2 += values.sum([&](Index i) { return std::norm(y[i]); });
    }
  }
  return std::sqrt(difference2 / size2);
}

double site_difference(const HostField& found, const HostField& expected, bool allow_outliers) {
  const Geometry& geometry = found.geometry();
  const FieldType& type = found.type();
  std::vector<double> differences;
  double size2 = 0;
  for (Index own = 0; own < geometry.own_volume(); ++own) {
    const Site x = geometry.site(geometry.own_index(own));
    if (!type.covers(x.parity())) continue;
    double difference2 = 0;
    for (int i = 0; i < type.elements() * type.reals(); ++i) {
      const auto value = [&](const HostField& field) {
        return (&field.at<double>(x, i / type.reals()))[i % type.reals()];
      };
      difference2 += std::pow(value(found) - value(expected), 2);
      size2 += std::pow(value(expected), 2);
    }
    differences.push_back(std::isnan(difference2) ? HUGE_VAL : difference2);
  }
  std::ranges::sort(differences);
  if (differences.back() == 0) return geometry.ranks().max(0.0);
  const double worst =
      differences[allow_outliers && std::isfinite(differences.back()) ? differences.size() * 9 / 10
                                                                      : differences.size() - 1];
  return geometry.ranks().max(std::sqrt(worst * static_cast<double>(differences.size()) / size2));
}

HostField random_field(const Geometry& geometry, const FieldType& type, std::uint64_t seed) {
  HostField field(geometry, type);
  const bool is_links = type.kind == Kind::links;
  const double spread = !is_links ? 0.7 : type.storage.link_reals == 18 ? 0.1 : 0;
  parallel_for(geometry.volume(), [&](Index index) {
    const Site x = geometry.site(index);
    SiteRandom random(seed, RandomUse::noise, geometry.global_index(index));
    for (int n = 0; n < type.elements() && type.covers(x.parity()); ++n) {
      if (is_links) field.at<Link>(x, n) = random.su3();
      for (Complex& value : std::span(&field.at<Complex>(x, n), type.reals() / 2))
        value += spread * random.gaussian();
    }
  });
  return field;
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
