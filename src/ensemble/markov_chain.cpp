#include "ensemble/markov_chain.h"

namespace wcg {

void validate_chain(double beta, const RandomOptions& random) {
  // Beyond this, the fluctuations of a link drown in single precision.
  constexpr double largest_beta = 1e5;
  if (!(beta >= 0 && beta <= largest_beta)) {
    throw InputError("`beta` must lie between 0 and {}, not at {}; 5.7 to 6.5 is usual",
                     largest_beta, beta);
  }
  if (random.generator == Generator::lcg) {
    throw InputError(
        "the LCG has one cycle of 2^32 numbers, which a gauge field soon uses up; use "
        "`rng philox`");
  }
  if (has_too_few_rounds(random)) {
    throw InputError("TEA's numbers are correlated after {} rounds; use `tea_rounds {}` or more",
                     random.tea_rounds, sound_tea_rounds);
  }
}

Parameters chain_parameters(const std::string& command, GaugeAction action, double beta,
                            const RandomOptions& random) {
  Parameters parameters{{"command", command},
                        {"--beta", fmt::format("{}", beta)},
                        {"--gauge-action", action == GaugeAction::wilson ? "" : name(action)},
                        {"--rng", name(random.generator)},
                        {"--seed", std::to_string(random.seed)}};
  if (random.generator == Generator::tea) {
    parameters["--tea-rounds"] = std::to_string(random.tea_rounds);
  }
  return parameters;
}

std::string quoted_setting(std::string key, const std::string& value) {
  if (!key.starts_with("--")) return key + ' ' + value;
  std::ranges::replace(key, '-', '_');
  return fmt::format("`{} {}`", key.substr(2), value);
}

}  // namespace wcg
