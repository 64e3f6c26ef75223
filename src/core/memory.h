#pragma once

#include <string>
#include <string_view>

namespace wcg {

/// Such as "1207959552 bytes (1.1 GiB)". Sizes are doubles so that absurd ones cannot overflow.
std::string format_bytes(double bytes);

/// What this process could still allocate, within the limits of its machine, container and shell.
double available_host_bytes();

/// Throws a ResourceError that names `purpose` and the bytes needed, unless they are available.
void require_host_bytes(double bytes, std::string_view purpose);

}  // namespace wcg
