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

Options Options::with_correction(Correction correction) const {
  return changed(*this, [&](detail::OptionsState& next) {
    next.solve.context.correction =
        detail::internal_choice<wcg::CorrectionChoice>(correction, "a correction");
  });
}

Options Options::with_check(Check check) const {
  detail::require_index(static_cast<int>(check), 2, "a check");
  return changed(*this, [&](detail::OptionsState& next) { next.check = check; });
}

Options Options::with(std::string_view name, std::string_view value) const {
  return detail::guarded([&] {
    const auto whole = [&] { return wcg::parse_integer(value, name, 0); };
    const auto small = [&] {
      return static_cast<int>(wcg::parse_integer(value, name, 0, 1 << 30));
    };
    // The installed enumerations that have `automatic` last.
    const auto or_auto = [&](wcg::Names names) {
      names.emplace_back("auto");
      return wcg::index_of_name(value, names, name);
    };
    if (name == "tol") return with_tolerance(wcg::parse_real(value, name));
    if (name == "max_iterations") return with_max_iterations(whole());
    if (name == "backend")
      return with_backend(static_cast<Backend>(wcg::parse_name<wcg::BackendChoice>(value, name)));
    if (name == "device") return with_device(small());
    if (name == "method") return with_method(static_cast<Method>(or_auto(names_of(wcg::Method{}))));
    if (name == "expected_calls") return with_expected_calls(whole());
    if (name == "precision")
      return with_precision(static_cast<Precision>(or_auto(names_of(wcg::Precision{}))));
    if (name == "deflation") return with_deflation(small());
    if (name == "correction")
      return with_correction(
          static_cast<Correction>(wcg::parse_name<wcg::CorrectionChoice>(value, name)));
    if (name == "check")
      return with_check(static_cast<Check>(wcg::index_of_name(value, {"host", "device"}, name)));
    throw wcg::InputError(
        "there is no option '{}', only tol, max_iterations, backend, device, method, "
        "expected_calls, "
        "precision, deflation, correction and check",
        name);
  });
}

}  // namespace wilsoncg
