#include "fermion/clover_term.h"

#include <Eigen/LU>

#include "fermion/resident_links.h"
#include "gauge/paths.h"
#include "lattice/gamma.h"

namespace wcg {
namespace {

constexpr int chiral_size = 2 * colours;
using ChiralMatrix = Eigen::Matrix<Complex, chiral_size, chiral_size>;

HermitianBlock pack(const ChiralMatrix& block) {
  HermitianBlock packed{};
  int next = chiral_size;
  for (int i = 0; i < chiral_size; ++i) {
    packed[i] = block(i, i).real();
    for (int j = 0; j < i; ++j) {
      packed[next++] = block(i, j).real();
      packed[next++] = block(i, j).imag();
    }
  }
  return packed;
}

ChiralMatrix unpack(const HermitianBlock& packed) {
  ChiralMatrix block;
  for (int i = 0, next = chiral_size; i < chiral_size; ++i) {
    block(i, i) = packed[i];
    for (int j = 0; j < i; ++j, next += 2) {
      block(i, j) = {packed[next], packed[next + 1]};
      block(j, i) = std::conj(block(i, j));
    }
  }
  return block;
}

// g_mu g_nu commutes with g5, so the term does not mix the upper spins with the lower. As in
// openQCD, the field strength vanishes on an open boundary, where leaves are missing.
void clover_term_at(SiteCall& at) {
  std::array<ChiralMatrix, 2> blocks{ChiralMatrix::Identity(), ChiralMatrix::Identity()};
  const bool vanishes = at.geometry().depth_in_time(at.x) < at.parameter(2);
  for (int nu = 1; nu < dimensions; ++nu) {
    const double strength = vanishes ? 0 : at.parameter(nu == time_direction ? 1 : 0);
    for (int mu = 0; mu < nu; ++mu) {
      const SpinMatrix sigma = gamma(mu) * gamma(nu);
      const ColourMatrix leaves = clover_leaves(at.input(0), at.x, mu, nu);
      const ColourMatrix f = strength / 8 * (leaves - leaves.adjoint());
      for (int i = 0; i < colours * colours; ++i) {
        const int a = i / colours;
        const int b = i % colours;
        blocks[0].block<2, 2>(2 * a, 2 * b) -= f(a, b) * sigma.topLeftCorner<2, 2>();
        blocks[1].block<2, 2>(2 * a, 2 * b) -= f(a, b) * sigma.bottomRightCorner<2, 2>();
      }
    }
  }
  for (const int chirality : {0, 1})
    at.output(0).at<HermitianBlock>(at.x, chirality) = pack(blocks[chirality]);
}

const Kernel clover_term_kernel{
    .name = "clover term",
    .shader = "fermion/clover_term.glsl",
    .on_host = clover_term_at,
    .domain = Kernel::Domain::sites,
    .inputs = {{"links", two_row_links}},
    .outputs = {{"term", FieldType::blocks(Parity::odd)}},
    .parameters = {{"strength", 0.2}, {"strength_in_time", 0.3}, {"boundary_depth", 1}},
    .has_doubles = true};

void clover_inverse_at(SiteCall& at) {
  for (const int chirality : {0, 1}) {
    ChiralMatrix block = unpack(at.input(0).at<HermitianBlock>(at.x, chirality));
    if (at.parameter(0) != 0) {
      block = block.lazyProduct(block).eval();
      block.diagonal().array() += at.parameter(1) * at.parameter(1);
    }
    at.output(0).at<HermitianBlock>(at.x, chirality) = pack(block.inverse());
  }
}

const Kernel clover_inverse_kernel{
    .name = "inverse of the clover term",
    .shader = "fermion/clover_inverse.glsl",
    .on_host = clover_inverse_at,
    .domain = Kernel::Domain::sites,
    .inputs = {{"term", FieldType::blocks(Parity::odd)}},
    .outputs = {{"inverted", FieldType::blocks(Parity::odd)}},
    .parameters = {{"squared", 1}, {"twist", 1.5}, {"rows", chiral_size}},
    .has_doubles = true};

void block_size_at(SiteCall& at) {
  for (const int chirality : {0, 1}) {
    for (const double number : at.input(0).at<HermitianBlock>(at.x, chirality))
      at.sums.dot += std::pow(number, 32);
  }
}

const Kernel block_size_kernel{
    .name = "size of the clover term",
    .shader = "fermion/block_size.glsl",
    .on_host = block_size_at,
    .domain = Kernel::Domain::sites,
    .inputs = {{"blocks", FieldType::blocks(Parity::odd).on(Subset::whole)}},
    .has_sums = true,
    .has_doubles = true};

/// Only `verify` shifts the diagonal, since its random blocks would be nearly singular at some
/// sites.
void log_determinant_at(SiteCall& at) {
  for (const int chirality : {0, 1}) {
    ChiralMatrix block = unpack(at.input(0).at<HermitianBlock>(at.x, chirality));
    block.diagonal().array() += at.parameter(0);
    at.sums.dot += std::log(std::abs(block.determinant()));
  }
}

const Kernel log_determinant_kernel{
    .name = "determinant of the clover term",
    .shader = "fermion/log_determinant.glsl",
    .on_host = log_determinant_at,
    .domain = Kernel::Domain::sites,
    .inputs = {{"blocks", FieldType::blocks(Parity::odd).on(Subset::whole)}},
    .parameters = {{"shift", 6}},
    .has_sums = true,
    .has_doubles = true};

/// In 16 bits, unless a nearly singular block would leave too few of them to the others.
Storage smallest_storage(const Field& blocks, Parity parity) {
  constexpr double widest_range = 6;
  const Sums powers = blocks.backend().run(block_size_kernel,
                                           {.inputs = {&blocks}, .outputs = {}, .parity = parity});
  // This norm is just above the largest number.
  const double range = std::ceil(4 * std::pow(powers.values().numbers()[0], 1.0 / 32)) / 4;
  if (!(range <= widest_range)) return {Precision::single};
  return {.precision = Precision::half, .range = range};
}

}  // namespace

const Field& CloverTerm::get(Parity parity, bool inverse, Backend& backend, Precision precision) {
  Blocks& blocks = fields_[static_cast<int>(parity)][inverse ? 1 : 0];
  Backend& home = links_.backend();
  const FieldType type = FieldType::blocks(parity, links_.precision());
  const Field& built = blocks.built.get(links_.field(), home, type, [&](Field& field) {
    blocks.smallest.reset();
    if (!inverse) return build_term(field);
    const auto term = home.make_field(type);
    build_term(*term);
    home.run(clover_inverse_kernel,
             {{term.get()},
              {&field},
              {action_.traits().takes_mu ? 1.0 : 0.0, action_.twist(), chiral_size}});
    home.finish();
  });
  if (precision != Precision::half) return blocks.copies.of(built, backend, {precision});
  if (!blocks.smallest) blocks.smallest = smallest_storage(built, parity);
  return blocks.copies.of(built, backend, *blocks.smallest);
}

double CloverTerm::log_determinant(Parity parity) {
  Backend& home = links_.backend();
  const Call call{.inputs = {&get(parity, true, home, links_.precision())},
                  .outputs = {},
                  .parameters = {0},
                  .parity = parity};
  return -home.run(log_determinant_kernel, call).values().numbers()[0] /
         (action_.traits().takes_mu ? 2 : 1);
}

bool CloverTerm::serves(const Action& action) const {
  const auto what_matters = [](const Action& quark) {
    return std::tuple(quark.kind, quark.kappa, quark.csw, quark.csw_t, quark.xi0,
                      std::abs(quark.mu), quark.smearing);
  };
  return what_matters(action) == what_matters(action_);
}

void CloverTerm::build_term(Field& term) const {
  links_.backend().run(clover_term_kernel, {{&links_.smeared(action_.smearing)},
                                            {&term},
                                            {action_.kappa * action_.csw / action_.xi0,
                                             action_.kappa * action_.csw_t.value_or(action_.csw),
                                             links_.facts().is_open ? 1.0 : 0.0}});
}

Kernels clover_kernels() {
  return {&clover_term_kernel, &clover_inverse_kernel, &block_size_kernel, &log_determinant_kernel};
}

}  // namespace wcg
