#include <cmath>

#include "api/wilsoncg_state.h"

namespace wilsoncg {
namespace {

template <typename Change>
Options changed(const Options& options, const Change& change) {
  return detail::guarded([&] {
    detail::OptionsState state = options.state();
    change(state);
    return Options(detail::shared(state));
  });
}

template <typename Internal, typename Installed>
std::optional<Internal> unless_automatic(Installed value, const char* what) {
  if (value == Installed::automatic) return std::nullopt;
  return detail::internal_choice<Internal>(value, what);
}

}  // namespace

Options::Options() : Value(detail::shared<detail::OptionsState>({})) {}

Options Options::with_tolerance(double tolerance) const {
  return changed(*this, [&](detail::OptionsState& next) {
    if (!std::isfinite(tolerance) || tolerance <= 0) {
      throw wcg::InputError("the tolerance must be a positive number, not {}", tolerance);
    }
    next.goal.tolerance = tolerance;
  });
}

Options Options::with_max_iterations(std::int64_t iterations) const {
  return changed(*this, [&](detail::OptionsState& next) {
    if (iterations < 0) throw wcg::InputError("the limit of iterations cannot be {}", iterations);
    next.goal.max_iterations = iterations;
  });
}

Options Options::with_backend(Backend backend) const {
  return changed(*this, [&](detail::OptionsState& next) {
    next.solve.context.backend = detail::internal_choice<wcg::BackendChoice>(backend, "a back end");
  });
}

Options Options::with_device(int index) const {
  return changed(*this, [&](detail::OptionsState& next) { next.solve.context.device = index; });
}

Options Options::with_method(Method method) const {
  return changed(*this, [&](detail::OptionsState& next) {
    next.solve.method = unless_automatic<wcg::Method>(method, "a method");
  });
}

Options Options::with_expected_calls(std::int64_t calls) const {
  return changed(*this, [&](detail::OptionsState& next) {
    if (calls < 1) throw wcg::InputError("the expected calls must be at least 1, not {}", calls);
    next.goal.like_solves = static_cast<double>(calls);
  });
}

Options Options::with_precision(Precision precision) const {
  return changed(*this, [&](detail::OptionsState& next) {
    next.solve.precision = unless_automatic<wcg::Precision>(precision, "a precision");
  });
}

Options Options::with_deflation(int modes) const {
  return changed(*this, [&](detail::OptionsState& next) {
    if (modes < 0 || modes > wcg::most_modes) {
      throw wcg::InputError("deflation takes 0 to {} modes, not {}", wcg::most_modes, modes);
    }
    next.solve.deflate = modes;
  });
}

}  // namespace wilsoncg
