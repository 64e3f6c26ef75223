#pragma once

#include <bit>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "core/names.h"
#include "core/parallel.h"

namespace wcg::io {

enum class ChecksumKind { none, nersc, scidac, milc, crc32 };

/// Each kind is a commutative sum over sites, so that threads and ranks can share the work.
struct Checksum {
  ChecksumKind kind = ChecksumKind::none;
  /// NERSC's sum of words, SciDAC's suma, MILC's sum29, or the CRC of the whole stream.
  std::uint32_t a = 0;
  /// SciDAC's sumb or MILC's sum31.
  std::uint32_t b = 0;

  Checksum operator+(const Checksum& other) const;
  bool operator==(const Checksum&) const = default;
};

/// What the site at `position` in a file adds to its checksum.
Checksum site_checksum(ChecksumKind kind, std::span<const char> bytes, Index position,
                       std::endian order);

/// What consecutive `bytes` add to the CRC of a stream that goes on for `bytes_after`. It stands in
/// for site_checksum(), which would be slow for this kind.
Checksum crc32_share(std::span<const char> bytes, Index bytes_after);

/// One word in hexadecimal, with or without 0x and leading zeros.
std::uint32_t parse_checksum_word(std::string_view text);

enum class ChecksumState { ok, absent, ignored };

inline Names names_of(ChecksumState /*tag*/) { return {"ok", "absent", "ignored"}; }

/// Reports a failed integrity test of the file at `path`: as an InputError that offers
/// `ignore_checksum` or, if that was given, as a warning.
void report_damage(const std::string& path, std::string_view finding, bool ignore);

/// Compares the two, and reports a mismatch as damage.
ChecksumState verify_checksum(const std::string& path, const std::optional<Checksum>& stored,
                              const Checksum& computed, bool ignore);

}  // namespace wcg::io
