#include "solvers/multigrid/basis_kernels.h"

#include <Eigen/Core>

#include "solvers/multigrid/basis.h"
#include "solvers/multigrid/shape.h"

namespace wcg::multigrid {
namespace {

using Single = std::complex<float>;
/// A vector at a site, by spin and colour.
using Components = Eigen::Array<Single, 4, Eigen::Dynamic, 0, 4, most_vectors / 2>;

auto vector_at(const Field& field, const Site& x, int source = 0) {
  return Eigen::Map<const Eigen::Array4Xcd>(host_element<Complex>(field, x, source), 4,
                                            field.type().colours);
}
auto vector_at(Field& field, const Site& x, int source = 0) {
  return Eigen::Map<Eigen::Array4Xcd>(host_element<Complex>(field, x, source), 4,
                                      field.type().colours);
}

/// One colour of the vectors 2 m + i, by spin and m.
auto basis_at(const Field& basis, const Site& x, int i, int colour) {
  return Eigen::Map<const Eigen::Array4Xcf>(
      host_element<Single>(basis, x, i * basis.type().slices / 2 + colour), 4,
      basis.type().colours);
}

Coordinates aggregate_of(const SiteCall& at, const Geometry& fine) {
  Coordinates aggregate{};
  for (int mu = 0; mu < dimensions; ++mu)
    aggregate[mu] = ((at.x.x[mu] + 1) * (*at.call.aggregates)[mu] - 1) / fine.block()[mu];
  return aggregate;
}

/// Of the class in the first three parameters, after `side` steps along its direction.
bool is_in_class(const SiteCall& at, const Coordinates& aggregate, int side = 0) {
  const auto mu = static_cast<int>(at.parameter(0));
  const auto period = static_cast<int>(at.parameter(1));
  const int place = mu == AggregateClass::by_parity ? static_cast<int>(Site{0, aggregate}.parity())
                                                    : aggregate[mu] + side;
  return (place + period) % period == static_cast<int>(at.parameter(2));
}

/// Calls visit(site) for those that the first input has in this aggregate, or on one face of it.
template <typename Visit>
void for_each_fine_site(const SiteCall& at, const Visit& visit, int direction = 0, int side = 0) {
  const Field& fine = *at.call.inputs[0];
  Coordinates first{};
  Coordinates end{};
  for (int mu = 0; mu < dimensions; ++mu) {
    first[mu] = at.x.x[mu] * fine.geometry().block()[mu] / (*at.call.aggregates)[mu];
    end[mu] = (at.x.x[mu] + 1) * fine.geometry().block()[mu] / (*at.call.aggregates)[mu];
  }
  if (side > 0) first[direction] = end[direction] - 1;
  if (side < 0) end[direction] = first[direction] + 1;
  for (Coordinates x = first; x[time_direction] < end[time_direction];) {
    const Site site = fine.geometry().site(x);
    if (fine.type().covers(site.parity())) visit(site);
    for (int mu = 0; ++x[mu] == end[mu] && mu < time_direction; ++mu) x[mu] = first[mu];
  }
}

Components restricted(const SiteCall& at, int source, int direction = 0, int side = 0) {
  const Field& fine = *at.call.inputs[0];
  const Field& basis = *at.call.inputs[1];
  const Components zero = Components::Zero(4, basis.type().colours);
  std::array<Components, 2> by_spin{zero, zero};
  const auto add_site = [&](const Site& x) {
    for (int c = 0; c < fine.type().colours; ++c) {
      const Eigen::Array4cf value = vector_at(fine, x, source).col(c).cast<Single>().conjugate();
      for (int i = 0; i < 2; ++i) by_spin[i] += basis_at(basis, x, i, c).colwise() * value;
    }
  };
  for_each_fine_site(at, add_site, direction, side);
  Components coarse = zero;
  for (int s = 0; s < 4; ++s) coarse.row(s) = by_spin[s % 2].row(s & 2) + by_spin[s % 2].row(s | 1);
  return coarse.conjugate();
}

void restrict_at(SiteCall& at) {
  Field& coarse = *at.call.outputs[0];
  for (int source = 0; source < coarse.type().sources; ++source)
    vector_at(coarse, at.x, source) = restricted(at, source).cast<Complex>();
}

void squares_at(SiteCall& at) {
  Eigen::Array4d by_spin = Eigen::Array4d::Zero();
  for_each_fine_site(at, [&](const Site& x) {
    by_spin += vector_at(*at.call.inputs[0], x).abs2().rowwise().sum();
  });
  for (int s = 0; s < 4; ++s)
    vector_at(*at.call.outputs[0], at.x).row(s) = by_spin[s & 2] + by_spin[s | 1];
}

void probe_at(SiteCall& at) {
  const auto side = static_cast<int>(at.parameter(3));
  if (!is_in_class(at, at.x.x, side)) return;
  const Components column = restricted(at, 0, static_cast<int>(at.parameter(0)), side) *
                            static_cast<float>(at.parameter(4));
  std::copy_n(column.data(), column.size(), host_element<Single>(*at.call.outputs[0], at.x, at.mu));
}

void prolong_at(SiteCall& at) {
  const Field& basis = *at.call.inputs[0];
  const Field& coarse = *at.call.inputs[1];
  Field& fine = *at.call.outputs[0];
  const Site aggregate = coarse.geometry().site(aggregate_of(at, fine.geometry()));
  for (int source = 0; source < fine.type().sources; ++source) {
    const auto weights = vector_at(coarse, aggregate, source).cast<Single>();
    const Components first = weights(std::array{0, 0, 2, 2}, Eigen::indexing::all);
    const Components second = weights(std::array{1, 1, 3, 3}, Eigen::indexing::all);
    for (int c = 0; c < fine.type().colours; ++c) {
      const Eigen::Array4cf sum =
          (basis_at(basis, at.x, 0, c) * first + basis_at(basis, at.x, 1, c) * second)
              .rowwise()
              .sum();
      vector_at(fine, at.x, source).col(c) = sum.cast<Complex>();
    }
  }
}

void column_at(SiteCall& at) {
  Field& fine = *at.call.outputs[0];
  auto value = vector_at(fine, at.x);
  value.setZero();
  if (!is_in_class(at, aggregate_of(at, fine.geometry()))) return;
  const auto n = static_cast<int>(at.parameter(3));
  for (int c = 0; c < fine.type().colours; ++c) {
    value.block<2, 1>(n & 2, c) =
        basis_at(*at.call.inputs[0], at.x, n % 2, c).block<2, 1>(n & 2, n / 4).cast<Complex>();
  }
}

void store_at(SiteCall& at) {
  const Field& fine = *at.call.inputs[0];
  const Field& squares = *at.call.inputs[1];
  Field& basis = *at.call.outputs[0];
  Eigen::Map<Eigen::Array4Xcf> pairs(host_element<Single>(basis, at.x, at.mu), 4,
                                     basis.type().colours);
  const auto pair = static_cast<int>(at.parameter(0));
  if (pair < 0) {
    pairs.setZero();
    return;
  }
  const Site aggregate = squares.geometry().site(aggregate_of(at, fine.geometry()));
  const Eigen::Array4d square = vector_at(squares, aggregate).col(0).real();
  pairs.col(pair) = (vector_at(fine, at.x).col(at.mu % fine.type().colours) *
                     (square > 0).select(square.rsqrt(), 0))
                        .cast<Single>();
}

std::vector<Kernel::Parameter> with_class(std::vector<Kernel::Parameter> others) {
  others.insert(others.begin(), {{"class_direction"}, {"class_period"}, {"class_remainder"}});
  return others;
}

}  // namespace

const Kernel restriction_kernel{.name = "restriction",
                                .shader = "solvers/multigrid/restrict.glsl",
                                .on_host = restrict_at,
                                .domain = Kernel::Domain::sites,
                                .inputs = {{"fine"}, {"basis"}},
                                .outputs = {{"coarse"}},
                                .helpers = 8};

const Kernel squares_kernel{.name = "norms on aggregates",
                            .shader = "solvers/multigrid/restrict.glsl",
                            .on_host = squares_at,
                            .domain = Kernel::Domain::sites,
                            .inputs = {{"fine"}, {"basis"}},
                            .outputs = {{"coarse"}},
                            .variant = "SQUARES",
                            .helpers = 8};

const Kernel probe_kernel{.name = "column of a coarse operator",
                          .shader = "solvers/multigrid/restrict.glsl",
                          .on_host = probe_at,
                          .domain = Kernel::Domain::direction,
                          .inputs = {{"fine"}, {"basis"}},
                          .outputs = {{"coarse"}},
                          .parameters = with_class({{"side"}, {"weight"}}),
                          .variant = "PROBE",
                          .helpers = 8};

const Kernel prolongation_kernel{.name = "prolongation",
                                 .shader = "solvers/multigrid/prolong.glsl",
                                 .on_host = prolong_at,
                                 .domain = Kernel::Domain::sites,
                                 .inputs = {{"basis"}, {"coarse"}},
                                 .outputs = {{"fine"}},
                                 .parameters = {{"count"}}};

const Kernel column_kernel{.name = "column of the basis",
                           .shader = "solvers/multigrid/prolong.glsl",
                           .on_host = column_at,
                           .domain = Kernel::Domain::sites,
                           .inputs = {{"basis"}},
                           .outputs = {{"fine"}},
                           .parameters = with_class({{"count"}}),
                           .variant = "COLUMN"};

const Kernel store_kernel{.name = "new vector of the basis",
                          .shader = "solvers/multigrid/store_vector.glsl",
                          .on_host = store_at,
                          .domain = Kernel::Domain::direction,
                          .inputs = {{"fine"}, {"squares"}},
                          .outputs = {{"basis"}},
                          .parameters = {{"pair"}}};

}  // namespace wcg::multigrid
