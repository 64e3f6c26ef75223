#pragma once

#include <string>
#include <string_view>
#include <utility>

namespace wcg {

/// Such as "1207959552 bytes (1.1 GiB)". Sizes are doubles so that absurd ones cannot overflow.
std::string format_bytes(double bytes);

/// The least memory limit of a process's control groups and those above them, such as a Slurm
/// job's. `groups` is a file like /proc/self/cgroup, and `mounts` a folder like /sys/fs/cgroup.
double control_group_bytes(const std::string& groups, const std::string& mounts);

/// What the limits of the machine, container and shell leave for each rank on this host.
double available_host_bytes();

/// Throws a ResourceError that names `purpose` and the bytes needed, unless they are available.
void require_host_bytes(double bytes, std::string_view purpose);

/// Counts a field's bytes as in use while it lives. Systems and drivers grant more memory than they
/// have, and fail only when it is touched; a claim throws a ResourceError at once.
class MemoryClaim {
 public:
  static MemoryClaim on_host(double bytes);
  static MemoryClaim on_device(double bytes);
  /// What this rank may take beside the fields in use. Without it, there is no limit.
  static void note_free_on_device(double bytes);

  MemoryClaim(MemoryClaim&& other) noexcept
      : on_device_(other.on_device_), bytes_(std::exchange(other.bytes_, 0)) {}
  MemoryClaim& operator=(MemoryClaim&& other) noexcept;
  ~MemoryClaim();

 private:
  MemoryClaim(bool on_device, double bytes);

  bool on_device_;
  double bytes_;
};

}  // namespace wcg
