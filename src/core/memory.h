#pragma once

#include <string>
#include <string_view>

namespace wcg {

/// Such as "1207959552 bytes (1.1 GiB)". Sizes are doubles so that absurd ones cannot overflow.
std::string format_bytes(double bytes);

/// What the limits of the machine, container and shell leave for each rank on this host.
double available_host_bytes();

/// Throws a ResourceError that names `purpose` and the bytes needed, unless they are available.
void require_host_bytes(double bytes, std::string_view purpose);

/// The same for this process alone, since other ranks may have allocated theirs already.
void require_own_bytes(double bytes, std::string_view purpose);

}  // namespace wcg
