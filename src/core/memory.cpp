#include "core/memory.h"

#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <fstream>
#include <limits>

#include "core/communicator.h"
#include "core/error.h"

namespace wcg {
namespace {

constexpr double unlimited = std::numeric_limits<double>::infinity();

double machine_bytes() {
  std::ifstream meminfo("/proc/meminfo");
  for (std::string word; meminfo >> word;) {
    double kibibytes = 0;
    if (word == "MemAvailable:" && meminfo >> kibibytes) return 1024 * kibibytes;
  }
  return static_cast<double>(sysconf(_SC_PHYS_PAGES)) * static_cast<double>(sysconf(_SC_PAGESIZE));
}

double limit_in_file(const char* path) {
  double bytes = 0;
  if (std::ifstream(path) >> bytes) return bytes;
  return unlimited;
}

double address_space_bytes() {
  rlimit limit{};
  if (getrlimit(RLIMIT_AS, &limit) != 0 || limit.rlim_cur == RLIM_INFINITY) return unlimited;
  return static_cast<double>(limit.rlim_cur);
}

double share_bytes(int sharers) {
  const double shared = std::min({machine_bytes(), limit_in_file("/sys/fs/cgroup/memory.max"),
                                  limit_in_file("/sys/fs/cgroup/memory/memory.limit_in_bytes")});
  return std::min(shared / sharers, address_space_bytes());
}

void require_share(double bytes, std::string_view purpose, int sharers) {
  const double available = share_bytes(sharers);
  if (bytes <= available) return;
  throw ResourceError(
      "{} needs {} of host memory{}, but only {} are available; use a smaller lattice or {}",
      purpose, format_bytes(bytes),
      sharers > 1 ? fmt::format(" for each of this host's {} ranks", sharers) : "",
      format_bytes(available), sharers > 1 ? "more machines" : "a larger machine");
}

}  // namespace

std::string format_bytes(double bytes) {
  constexpr std::array units{"KiB", "MiB", "GiB", "TiB", "PiB"};
  double scaled = bytes / 1024;
  std::size_t unit = 0;
  for (; scaled >= 1024 && unit + 1 < units.size(); ++unit) scaled /= 1024;
  return fmt::format("{:.0f} bytes ({:.1f} {})", bytes, scaled, units[unit]);
}

double available_host_bytes() { return share_bytes(Communicator::world().ranks_on_host()); }

void require_host_bytes(double bytes, std::string_view purpose) {
  require_share(bytes, purpose, Communicator::world().ranks_on_host());
}

void require_own_bytes(double bytes, std::string_view purpose) { require_share(bytes, purpose, 1); }

}  // namespace wcg
