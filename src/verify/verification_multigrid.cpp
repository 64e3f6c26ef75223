// Multigrid's coarse lattices, built from the same random vectors on a back end and on the CPU.

#include <cmath>
#include <deque>

#include "solvers/multigrid/hierarchy.h"
#include "verify/verification.h"

namespace wcg {
namespace {

constexpr int vectors = 4;

/// An operator and its coarse forms on one back end. Vectors come from the host and return to it.
class Ladder {
 public:
  explicit Ladder(const FermionOperator& dirac)
      : rows_{dirac.rows()},
        stored_(std::min(dirac.storage().precision, Precision::single)),
        hopping_bound_(dirac.hopping_bound()) {}

  void coarsen(std::uint64_t seed) {
    const EvenOddOperator finer = rows_.back();
    auto& level = levels_.emplace_back(*finer.backend, finer.vectors,
                                       multigrid::coarsened(finer.backend->geometry(), 2), vectors,
                                       stored_, hopping_bound_);
    Halves spare = make(depth() - 1);
    for (int n = 0; n < vectors; ++n) {
      Halves vector = resident(noise(depth() - 1, seed + n), depth() - 1);
      level.basis.append(vector, spare);
    }
    level.couplings.measure(finer, level.basis);
    coarse_.emplace_back(level.couplings, 1).set_mass({});
    rows_.push_back(coarse_.back().rows());
  }

  int depth() const { return static_cast<int>(levels_.size()); }
  void set_mass(const multigrid::MassChange& change) { coarse_.back().set_mass(change); }

  HostField noise(int level, std::uint64_t seed) const {
    return random_field(rows_[level].backend->geometry(), host_type(level), seed);
  }
  /// To the last lattice, and from it.
  HostField restricted(const HostField& x) const {
    return carry(x, depth() - 1, depth(),
                 [&](const Field& in, Field& out) { levels_.back().basis.restrict(in, out); });
  }
  HostField prolonged(const HostField& x) const {
    return carry(x, depth(), depth() - 1,
                 [&](const Field& in, Field& out) { levels_.back().basis.prolong(in, out); });
  }
  HostField times(int level, const HostField& x) const {
    return carry(x, level, level, std::bind_front(&EvenOddOperator::multiply, rows_[level]));
  }
  /// x with the odd sites that solve their own rows of the last operator.
  HostField completed(const HostField& x) const {
    return carry(x, depth(), depth(), [&](const Field& in, Field& out) {
      copy(in, out);
      rows_.back().apply({Stencil::Form::solve, &in.part(Parity::even), &in.part(Parity::odd)},
                         {.result = &out.part(Parity::odd)});
    });
  }

 private:
  FieldType host_type(int level) const {
    return rows_[level].vectors.on(Subset::whole).with(Storage());
  }
  Halves make(int level) const {
    const FieldType& type = rows_[level].vectors;
    return {*rows_[level].backend, type.with(arithmetic_for(type.precision()))};
  }
  Halves resident(const HostField& x, int level) const {
    Halves field = make(level);
    copy(x, field);
    return field;
  }
  HostField carry(const HostField& x, int from, int to,
                  const std::function<void(const Field&, Field&)>& work) const {
    Halves out = make(to);
    work(resident(x, from), out);
    HostField result(out.geometry(), host_type(to));
    copy(out, result);
    return result;
  }

  std::vector<EvenOddOperator> rows_;
  Precision stored_;
  double hopping_bound_;
  std::deque<multigrid::Hierarchy::Level> levels_;
  std::deque<multigrid::CoarseOperator> coarse_;
};

/// a^dagger gamma5 b, and |a|^2.
std::pair<Complex, double> gamma5_product(const HostField& a, const HostField& b) {
  const Geometry& geometry = a.geometry();
  Complex product = 0;
  double norm2 = 0;
  for (Index own = 0; own < geometry.own_volume(); ++own) {
    const Site x = geometry.site(geometry.own_index(own));
    for (int i = 0; i < a.type().components(); ++i) {
      const Complex left = (&a.at<Complex>(x))[i];
      product += (i % 4 < 2 ? 1.0 : -1.0) * std::conj(left) * (&b.at<Complex>(x))[i];
      norm2 += std::norm(left);
    }
  }
  const Communicator& ranks = geometry.ranks();
  return {{ranks.sum(product.real()), ranks.sum(product.imag())}, ranks.sum(norm2)};
}

}  // namespace

void Verification::check_multigrid(const Quarks& quarks, const Storage& storage) {
  Ladder tested(quarks.on(backend_, storage));
  Ladder host(quarks.on(*reference_));
  // Its matrices are never in double precision, and in 16 bits they have no scale for each site.
  const double tolerance = storage.precision == Precision::half ? 3e-3 : 2e-5;
  for (int level = 1; level <= 2; ++level) {
    const auto report = [&](std::string_view what, double error) {
      checks_.push_back(
          {fmt::format("multigrid level {}: {} ({})", level + 1, what, name(storage.precision)),
           backend_.name(), error, tolerance});
    };
    const auto compare = [&](std::string_view what, const HostField& found,
                             const HostField& expected) {
      report(what, site_difference(found, expected));
    };
    tested.coarsen(seed_);
    host.coarsen(seed_);
    seed_ += vectors;
    const HostField fine = host.noise(level - 1, seed_++);
    const HostField x = host.noise(level, seed_++);
    const HostField y = host.noise(level, seed_++);
    const HostField image = tested.times(level, x);
    compare("restriction", tested.restricted(fine), host.restricted(fine));
    compare("prolongation", tested.prolonged(x), host.prolonged(x));
    compare("orthonormal basis", tested.restricted(tested.prolonged(x)), x);
    compare("coarse operator", image, host.times(level, x));
    compare("odd rows", tested.completed(x), host.completed(x));
    compare("Galerkin identity", image, host.restricted(host.times(level - 1, host.prolonged(x))));

    // g5 D(mu) = (g5 D(-mu))^dagger
    tested.set_mass({.twist = -2 * quarks.action.twist()});
    const auto [forward, norm2] = gamma5_product(y, image);
    const Complex backward = gamma5_product(x, tested.times(level, y)).first;
    report("gamma5-hermiticity", std::abs(forward - std::conj(backward)) / std::sqrt(norm2));
    tested.set_mass({});
  }
}

void Verification::check_all_of_multigrid(const Quarks& quarks, const Planner& planner) {
  const SolvePlan plan = planner(Precision::single, Method::multigrid);
  check_multigrid(quarks, plan.levels[0].storage());
  if (backend_.supports({Precision::half, 18}))
    check_multigrid(quarks, {Precision::half, plan.levels[0].storage().link_reals});
  check_solve(quarks, plan);
}

}  // namespace wcg
