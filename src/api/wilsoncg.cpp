#include "api/wilsoncg.h"

#include <new>

#include "api/wilsoncg_state.h"
#include "core/interruption.h"
#include "core/log.h"
#include "core/version.h"

namespace wilsoncg {

Error::Error(Kind kind, const std::string& message) : std::runtime_error(message), kind_(kind) {}

Error::Kind Error::kind() const noexcept { return kind_; }

void set_log_level(LogLevel level) {
  using wcg::log::Level;
  constexpr std::array levels{Level::debug, Level::info, Level::warning, Level::off};
  detail::require_index(static_cast<int>(level), levels.size(), "a log level");
  wcg::log::set_level(levels[static_cast<int>(level)]);
}

void set_log_handler(std::function<void(LogLevel, std::string_view)> handler) {
  if (!handler) return wcg::log::set_handler(nullptr);
  wcg::log::set_handler(
      [handler = std::move(handler)](wcg::log::Level level, std::string_view text) {
        handler(std::min(static_cast<LogLevel>(level), LogLevel::warning), text);
      });
}

void set_interrupt_check(std::function<bool()> should_stop) {
  wcg::interrupt_check = std::move(should_stop);
}

std::string version() { return std::string(wcg::version()); }

void detail::rethrow_as_error() {
  try {
    throw;
  } catch (const Error&) {
    throw;
  } catch (const wcg::InputError& error) {
    throw Error(Error::Kind::input, error.what());
  } catch (const wcg::ResourceError& error) {
    throw Error(Error::Kind::resources, error.what());
  } catch (const wcg::NumericalError& error) {
    throw Error(Error::Kind::numerical, error.what());
  } catch (const wcg::Interrupted&) {
    throw Error(Error::Kind::interrupted, "the call was interrupted");
  } catch (const std::bad_alloc&) {
    throw Error(Error::Kind::resources, "out of host memory; use a smaller lattice");
  } catch (const std::exception& error) {
    throw Error(Error::Kind::internal, error.what());
  }
}

void detail::require_index(int index, int count, const char* what) {
  if (index >= 0 && index < count) return;
  throw Error(Error::Kind::input,
              fmt::format("{} must be from 0 to {}, not {}", what, count - 1, index));
}

void detail::require_count(std::size_t given, wcg::Index needed, const char* what,
                           const wcg::Geometry& geometry) {
  if (static_cast<wcg::Index>(given) == needed) return;
  throw Error(Error::Kind::input,
              fmt::format("{} on a {} lattice takes {} complex numbers, not {}", what,
                          wcg::to_string(geometry.extents()), needed, given));
}

wcg::Site detail::site_inside(const wcg::Geometry& geometry, const Site& x) {
  constexpr std::array names{"x", "y", "z", "t"};
  for (int mu = 0; mu < wcg::dimensions; ++mu) require_index(x[mu], geometry.extent(mu), names[mu]);
  return geometry.site(x);
}

}  // namespace wilsoncg
