#include "hmc/phase_space.h"

#include <cmath>
#include <numbers>

#include "gauge/moving_links.h"
#include "gauge/su3.h"
#include "lattice/gauge_observables.h"
#include "lattice/site_random.h"

namespace wcg {
namespace {

void momenta_at(SiteCall& at) {
  SiteRandom random(*at.call.random, at.geometry().global(at.x).index);
  for (int mu = 0; mu < dimensions; ++mu) {
    std::array<Complex, 4> g;
    for (Complex& each : g) each = random.box_muller();
    const double eighth = g[3].imag() * std::numbers::inv_sqrt3;
    at.output(0).at<AlgebraElement>(at.x, mu) = {
        g[0].real(), g[0].imag(), g[1].real(),          g[1].imag(),
        g[2].real(), g[2].imag(), eighth + g[3].real(), eighth - g[3].real()};
  }
}

const Kernel momenta_kernel{.name = "hmc: new momenta",
                            .shader = "hmc/refresh_momenta.glsl",
                            .on_host = momenta_at,
                            .domain = Kernel::Domain::sites,
                            .inputs = {},
                            .outputs = {{"momenta", FieldType::algebra()}},
                            .is_random = true};

/// Its second number counts the links with more than a limit.
void kinetic_energy_at(SiteCall& at) {
  for (int mu = 0; mu < dimensions; ++mu) {
    const double energy = algebra_at(at.input(0), at.x, mu).squaredNorm() / 2;
    at.sums.dot += Complex(energy, energy <= at.parameter(0) ? 0 : 1);
  }
}

const Kernel kinetic_energy_kernel{.name = "hmc: kinetic energy",
                                   .shader = "hmc/kinetic_energy.glsl",
                                   .on_host = kinetic_energy_at,
                                   .domain = Kernel::Domain::sites,
                                   .inputs = {{"momenta", FieldType::algebra()}},
                                   .parameters = {{"limit", 2}},
                                   .has_sums = true,
                                   .has_doubles = true};

void add_change_at(SiteCall& at) {
  const ColourMatrix change = algebra_at(at.input(1), at.x, at.mu);
  at.output(0).at<AlgebraElement>(at.x, at.mu) =
      algebra_element(algebra_at(at.input(0), at.x, at.mu) + change);
  at.sums.dot += change.squaredNorm();
}

const Kernel add_change_kernel{
    .name = "hmc: measured kick",
    .shader = "hmc/add_change.glsl",
    .on_host = add_change_at,
    .domain = Kernel::Domain::links,
    .inputs = {{"momenta", FieldType::algebra()}, {"change", FieldType::algebra()}},
    .outputs = {{"momenta", FieldType::algebra()}},
    .has_sums = true};

}  // namespace

PhaseSpace::PhaseSpace(Context& context, const Geometry& geometry, const LinkSmearing& smearing) {
  Backend& fast = context.backend(geometry);
  Backend& exact = context.precise(geometry);
  links_ = fast.make_field(moving_link_type(fast));
  remembered_ = fast.make_field(links_->type());
  momenta_ = fast.make_field(FieldType::algebra(links_->type().precision()));
  exact_links_ = links_->is_on_host() ? links_ : exact.make_field(two_row_links);
  resident_[0] = std::make_shared<ResidentLinks>(fast, links_->type().precision(), links_);
  resident_[1] = std::make_shared<ResidentLinks>(exact, Precision::double_, exact_links_);
  derivative_.emplace(resident_[0], smearing);
}

FermionOperator PhaseSpace::dirac(Purpose purpose, const Action& action) const {
  const auto& links = resident_[static_cast<int>(purpose)];
  const Storage storage =
      action.keeps_su3() ? links->field().type().storage : Storage{links->precision()};
  return {links, action, links->backend(), storage};
}

// On the host, links from single precision are made unitary; those of an earlier run keep every
// bit.
void PhaseSpace::set_links(const GaugeField& gauge) {
  constexpr double rounding = 1e-13;
  copy(gauge, *links_);
  if (links_->is_on_host() && unitarity_defect(gauge) > rounding) reunitarize(*links_);
}

void PhaseSpace::refresh_momenta(const RandomStream& stream) {
  momenta_->backend().run(momenta_kernel,
                          {.inputs = {}, .outputs = {momenta_.get()}, .random = stream});
}

void PhaseSpace::kick(const AddTerms& add_terms) {
  derivative_->collect(*momenta_, [&] { add_terms(*derivative_); });
}

double PhaseSpace::measured_kick(const AddTerms& add_terms) {
  if (!change_) change_ = make_like(*momenta_);
  clear(*change_);
  derivative_->collect(*change_, [&] { add_terms(*derivative_); });
  const Sums squares = momenta_->backend().run(add_change_kernel,
                                               {{momenta_.get(), change_.get()}, {momenta_.get()}});
  return std::sqrt(squares.values().numbers()[0] / (dimensions * volume()));
}

// In equilibrium, one link in 10^38 has 25 times the mean energy.
bool PhaseSpace::has_wild_momentum() const {
  const double limit = 25 * measurement_.kinetic_energy / (dimensions * volume());
  const Sums sums = momenta_->backend().run(kinetic_energy_kernel, {{momenta_.get()}, {}, {limit}});
  return sums.values().numbers()[1] != 0;
}

void PhaseSpace::drift(double time) {
  // The exponential is exact for eigenvalues up to 3, and those of a momentum stay below 10.
  constexpr double longest_move = 0.3;
  const auto moves = static_cast<int>(std::ceil(std::abs(time) / longest_move));
  for (int i = 0; i < moves; ++i)
    exponentiate(*momenta_, time / moves, *links_, *links_, /*unitary=*/true);
}

void PhaseSpace::settle() {
  if (exact_links_ != links_ &&
      std::exchange(settled_version_, links_->version()) != links_->version()) {
    copy(*links_, *exact_links_);
    reunitarize(*exact_links_);
  }
  Backend& exact = exact_links_->backend();
  Copies copies;
  const Field& momenta = exact.can_reach(*momenta_) ? *momenta_ : copies.of(*momenta_, exact, {});
  const Sums kinetic = exact.run(kinetic_energy_kernel,
                                 {.inputs = {&momenta}, .parameters = {0}, .in_double = true});
  const Sums action = plaquette_action(*exact_links_);
  measurement_.polyakov_loop = resident_polyakov_loop(*exact_links_);
  measurement_.kinetic_energy = kinetic.values().numbers()[0];
  measurement_.plaquette = mean_plaquette(action, exact.geometry());
}

Kernels phase_space_kernels() {
  return {&momenta_kernel, &noise_kernel(), &kinetic_energy_kernel, &add_change_kernel};
}

}  // namespace wcg
