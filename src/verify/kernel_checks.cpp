#include "verify/kernel_checks.h"

#include <algorithm>
#include <cmath>
#include <map>

#include "cpu/backend.h"
#include "fermion/clover_derivative.h"
#include "gauge/gauge_fixing.h"
#include "gauge/heat_bath.h"
#include "gauge/hisq_links.h"
#include "gauge/moving_links.h"
#include "gauge/smearing.h"
#include "gauge/staple_sums.h"
#include "gauge/stout.h"
#include "gauge/wilson_flow.h"
#include "gauge/wilson_loops.h"
#include "gpu/random.h"
#include "hmc/multigrid_force_solver.h"
#include "hmc/phase_space.h"
#include "lattice/site_random.h"
#include "measure/mesons.h"
#include "measure/noise_sources.h"
#include "measure/nucleon.h"
#include "measure/sequential_source.h"
#include "measure/wuppertal.h"

namespace wcg {
namespace {

Kernels joined(std::initializer_list<Kernels> lists) {
  Kernels all;
  for (const Kernels& list : lists) all.insert(all.end(), list.begin(), list.end());
  return all;
}

double tolerance_in(Precision precision) { return precision == Precision::double_ ? 1e-13 : 1e-5; }

Kernels dynamics_kernels() {
  return joined({moving_link_kernels(),
                 hopping_derivative_kernels(),
                 phase_space_kernels(),
                 {&gamma5_kernel()}});
}

Kernels dynamics_kernels(const HmcOptions& options) {
  const Action& action = options.action();
  const auto only_if = [](bool wanted, const Kernels& kernels) {
    return wanted ? kernels : Kernels();
  };
  return joined(
      {dynamics_kernels(),
       only_if(options.gauge_action != GaugeAction::wilson, rectangle_kernels()),
       only_if(!action.smearing.is_none(), joined({stout_kernels(), smearing_kernels()})),
       only_if(action.traits().smeared,
               joined({hisq_kernels(), hisq_derivative_kernels(), {&staple_sum_kernel()}})),
       only_if(action.has_clover(), joined({clover_kernels(), clover_derivative_kernels()}))});
}

double kernel_error(Backend& backend, const Kernel& kernel, Precision precision,
                    std::uint64_t seed) {
  const Geometry& geometry = backend.geometry();
  // By name, on the device and on the host. Both start from the same bits.
  std::map<std::string, std::pair<std::unique_ptr<Field>, HostField>> fields;
  const bool writes_vectors =
      !kernel.outputs.empty() && kernel.outputs[0].type.kind == Kind::vector;
  const auto provide = [&](const Kernel::Argument& argument) -> auto& {
    if (fields.contains(argument.name)) return fields.at(argument.name);
    HostField host = random_field(geometry, argument.type, seed + fields.size());
    const FieldType type =
        argument.type.with(argument.type.kind == Kind::algebra ? Precision::single : precision);
    auto resident = writes_vectors ? make_output(backend, type) : backend.make_field(type);
    copy(host, *resident);
    copy(*resident, host);
    return fields.try_emplace(argument.name, std::move(resident), std::move(host)).first->second;
  };

  Call call{.direction = 2, .in_double = precision == Precision::double_};
  if (kernel.is_random) call.random.emplace(RandomOptions{.seed = seed}, RandomUse::noise, 7);
  for (const Kernel::Parameter& parameter : kernel.parameters)
    call.parameters.push_back(parameter.sample);
  Call on_host = call;
  for (const Kernel::Argument& input : kernel.inputs) {
    call.inputs.push_back(provide(input).first.get());
    on_host.inputs.push_back(&provide(input).second);
  }
  for (const Kernel::Argument& output : kernel.outputs) {
    call.outputs.push_back(provide(output).first.get());
    on_host.outputs.push_back(&provide(output).second);
  }

  const std::array found = backend.run(kernel, call).values().numbers();
  const std::array expected = cpu::Backend(geometry).run(kernel, on_host).values().numbers();
  double error = 0;
  for (std::size_t i = 0; i < found.size(); ++i) {
    // The rounding of a sum that cancels grows with the root of the volume.
    const double size =
        std::abs(expected[i]) + std::sqrt(static_cast<double>(geometry.lattice_volume()));
    error = larger_or_nan(error, std::abs(found[i] - expected[i]) / size);
  }
  for (const Kernel::Argument& output : kernel.outputs) {
    const auto& [resident, host] = provide(output);
    HostField fetched(geometry, output.type);
    copy(*resident, fetched);
    error = larger_or_nan(error, site_difference(fetched, host, kernel.has_outliers));
  }
  return error;
}

/// The share of words that differ.
double random_mismatch(const Context& context, const RandomStream& stream) {
  constexpr int side = 48;
  constexpr int sites = side * side;
  constexpr int blocks = 3;
  const std::vector<FourWords> drawn =
      gpu::sample_random(*context.device(), context.stage(), stream, side, blocks);
  double wrong = 0;
  for (int site = 0; site < sites; ++site) {
    std::uint32_t state = first_lcg_state(stream.options().seed, site);
    SiteRandom expected(stream, site, &state);
    for (int block = 0; block < blocks; ++block) {
      for (const std::uint32_t word : drawn[block * sites + site])
        wrong += word == expected.bits() ? 0 : 1;
    }
  }
  return wrong / (4 * blocks * sites);
}

}  // namespace

Kernels all_kernels() {
  return joined({dynamics_kernels(), heat_bath_kernels(), improved_heat_bath_kernels(),
                 rectangle_kernels(), hisq_derivative_kernels(), clover_derivative_kernels(),
                 flow_kernels(), stout_kernels(), smearing_kernels(), gauge_fixing_kernels(),
                 wilson_loop_kernels(), hisq_kernels(), clover_kernels(), noise_source_kernels(),
                 sequential_source_kernels(), wuppertal_kernels(), meson_kernels(),
                 nucleon_kernels()});
}

std::vector<Check> check_kernels(Backend& backend, const Kernels& kernels, Precision precision,
                                 std::uint64_t seed) {
  std::vector<Check> checks;
  for (const Kernel* kernel : kernels) {
    const bool in_double = precision == Precision::double_;
    if (in_double && !kernel->has_doubles) continue;
    // Random numbers have single precision everywhere.
    const double tolerance = tolerance_in(kernel->is_random ? Precision::single : precision);
    checks.push_back({fmt::format("{} ({})", kernel->name, name(precision)), backend.name(),
                      kernel_error(backend, *kernel, precision, seed), tolerance});
  }
  return checks;
}

Check check_slice_sums(Backend& backend, Precision precision, std::uint64_t seed) {
  const Geometry& geometry = backend.geometry();
  cpu::Backend host(geometry);
  const auto density = copy_on(backend, random_field(geometry, density_type(2), seed), precision);
  const Coordinates origin{1, 0, 1, 1};
  const Momentum momentum{1, -1, 1};
  const auto found = sum_over_slices(*density, origin, momentum);
  const auto expected = sum_over_slices(*copy_on(host, *density), origin, momentum);
  double error = 0;
  for (std::size_t n = 0; n < found.size(); ++n) {
    for (std::size_t t = 0; t < found[n].size(); ++t)
      error = larger_or_nan(error, std::abs(found[n][t] - expected[n][t]));
  }
  const Index sites = geometry.lattice_volume() / geometry.lattice()[time_direction];
  return {fmt::format("sums over time slices ({})", name(precision)), backend.name(),
          error / std::sqrt(static_cast<double>(sites)), tolerance_in(precision)};
}

std::vector<Check> check_random(const Context& context, std::uint64_t seed) {
  // Every word of the key and of the counter is in play.
  const std::uint64_t wide_seed = seed + (std::uint64_t{0x9E3779B9} << 32);
  constexpr Index late_step = 0x12'3456'789A;
  std::vector<Check> checks;
  for (const Generator generator : {Generator::philox, Generator::tea, Generator::lcg}) {
    const RandomStream stream({.generator = generator, .seed = wide_seed}, RandomUse::noise,
                              late_step);
    checks.push_back({name(generator) + ": share of random words that differ", context.name(),
                      random_mismatch(context, stream), 0});
  }
  return checks;
}

void require_sound_dynamics(Context& context, const HmcOptions& options) {
  const Geometry small({4, 4, 4, 4});
  const auto require = [&](Backend& backend, Precision precision) {
    for (const Check& check : check_kernels(backend, dynamics_kernels(options), precision, 1)) {
      if (check.passed()) continue;
      throw ResourceError(
          "the {} shaders of {} differ from the CPU by {:.1e} in '{}'; try another `backend` or "
          "driver",
          check.backend, context.renderer(), check.error, check.name);
    }
  };
  require(context.backend(small), Precision::single);
  if (context.has_doubles()) require(context.precise(small), Precision::double_);
}

}  // namespace wcg
