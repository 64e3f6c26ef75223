#include "core/memory.h"

#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <cmath>
#include <fstream>
#include <limits>

#include "core/communicator.h"
#include "core/error.h"
#include "core/text.h"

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

double limit_in_file(const std::string& path) {
  double bytes = 0;
  if (std::ifstream(path) >> bytes) return bytes;
  return unlimited;
}

double address_space_bytes() {
  rlimit limit{};
  if (getrlimit(RLIMIT_AS, &limit) != 0 || limit.rlim_cur == RLIM_INFINITY) return unlimited;
  return static_cast<double>(limit.rlim_cur);
}

double resident_bytes() {
  double total_pages = 0;
  double resident_pages = 0;
  std::ifstream("/proc/self/statm") >> total_pages >> resident_pages;
  return resident_pages * static_cast<double>(sysconf(_SC_PAGESIZE));
}

/// For each rank of this host, which already has `held` of it.
double share_bytes(double held) {
  const int sharers = Communicator::world().ranks_on_host();
  const double shared = std::min(machine_bytes() + sharers * held,
                                 control_group_bytes("/proc/self/cgroup", "/sys/fs/cgroup"));
  return std::min(shared / sharers, address_space_bytes());
}

void require_share(double bytes, double available, std::string_view purpose) {
  if (bytes <= available) return;
  const int sharers = Communicator::world().ranks_on_host();
  throw ResourceError(
      "{} needs at least {} of host memory{}, but only {} are available; use a smaller lattice or "
      "{}",
      purpose, format_bytes(bytes),
      sharers > 1 ? fmt::format(" for each of this host's {} ranks", sharers) : "",
      format_bytes(available), sharers > 1 ? "more machines" : "a larger machine");
}

std::atomic<double> device_capacity = unlimited;

std::atomic<double>& claimed_bytes(bool on_device) {
  static std::array<std::atomic<double>, 2> claimed{};
  return claimed[on_device ? 1 : 0];
}

}  // namespace

std::string format_bytes(double bytes) {
  constexpr std::array units{"KiB", "MiB", "GiB", "TiB", "PiB"};
  double scaled = bytes / 1024;
  std::size_t unit = 0;
  for (; scaled >= 1024 && unit + 1 < units.size(); ++unit) scaled /= 1024;
  return fmt::format("{:.0f} bytes ({:.1f} {})", bytes, scaled, units[unit]);
}

double control_group_bytes(const std::string& groups, const std::string& mounts) {
  double least = unlimited;
  std::ifstream list(groups);
  // Each line is NUMBER:CONTROLLERS:PATH, and that of version 2 names no controller.
  for (std::string line; std::getline(list, line);) {
    const std::vector<std::string_view> fields = split(line, ":");
    if (fields.size() < 3 || (!fields[1].empty() && fields[1] != "memory")) continue;
    const char* file = fields[1].empty() ? "memory.max" : "memory.limit_in_bytes";
    std::string folder = fmt::format("{}/{}", mounts, fields[1]);
    for (const std::string_view step : split(fields[2], "/")) {
      folder.append(step) += '/';
      least = std::min(least, limit_in_file(folder + file));
    }
  }
  return least;
}

double available_host_bytes() { return share_bytes(0); }

void require_host_bytes(double bytes, std::string_view purpose) {
  require_share(bytes, available_host_bytes(), purpose);
}

MemoryClaim MemoryClaim::on_host(double bytes) {
  // Asking the system what is free takes longer than filling a small field.
  constexpr double stride = 64e6;
  const double before = claimed_bytes(false);
  if (std::floor((before + bytes) / stride) > std::floor(before / stride)) {
    require_share(before + bytes, share_bytes(resident_bytes()), "this work");
  }
  return {false, bytes};
}

void MemoryClaim::note_free_on_device(double bytes) {
  device_capacity = claimed_bytes(true) + bytes;
}

MemoryClaim MemoryClaim::on_device(double bytes) {
  const double total = claimed_bytes(true) + bytes;
  if (total <= device_capacity) return {true, bytes};
  throw ResourceError(
      "this work needs at least {} of GPU memory, but only {} are free; try `precision half`, "
      "`correction cpu`, `backend cpu`, a smaller lattice, or more GPUs with mpirun",
      format_bytes(total), format_bytes(device_capacity));
}

MemoryClaim::MemoryClaim(bool on_device, double bytes) : on_device_(on_device), bytes_(bytes) {
  claimed_bytes(on_device) += bytes;
}

MemoryClaim& MemoryClaim::operator=(MemoryClaim&& other) noexcept {
  std::swap(on_device_, other.on_device_);
  std::swap(bytes_, other.bytes_);
  return *this;
}

MemoryClaim::~MemoryClaim() { claimed_bytes(on_device_) -= bytes_; }

}  // namespace wcg
