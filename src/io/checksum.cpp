#include "io/checksum.h"

#include <zlib.h>

#include <charconv>

#include "core/log.h"
#include "io/encoding.h"

namespace wcg::io {
namespace {

constexpr Index word_bytes = 4;

/// SciDAC and MILC both rotate a word by its position, modulo two primes.
Checksum rotated(ChecksumKind kind, std::uint32_t word, Index position) {
  return {kind, std::rotl(word, static_cast<int>(position % 29)),
          std::rotl(word, static_cast<int>(position % 31))};
}

std::string hexadecimal(const Checksum& sum) {
  if (sum.kind == ChecksumKind::nersc) return fmt::format("{:08x}", sum.a);
  return fmt::format("{:08x} {:08x}", sum.a, sum.b);
}

}  // namespace

Checksum Checksum::operator+(const Checksum& other) const {
  if (kind == ChecksumKind::nersc) return {kind, a + other.a};
  return {kind, a ^ other.a, b ^ other.b};
}

Checksum site_checksum(ChecksumKind kind, std::span<const char> bytes, Index position,
                       std::endian order) {
  if (kind == ChecksumKind::none || kind == ChecksumKind::crc32) return {kind};
  if (kind == ChecksumKind::scidac) {
    const uLong crc = crc32_z(0, reinterpret_cast<const Bytef*>(bytes.data()), bytes.size());
    return rotated(kind, static_cast<std::uint32_t>(crc), position);
  }
  const Index words = std::ssize(bytes) / word_bytes;
  Checksum sum{kind};
  for (Index i = 0; i < words; ++i) {
    const auto word = load<std::uint32_t>(&bytes[i * word_bytes], order);
    sum = sum + (kind == ChecksumKind::milc ? rotated(kind, word, position * words + i)
                                            : Checksum{kind, word});
  }
  return sum;
}

// The CRC of two pieces is that of the first, shifted past the second, XOR that of the second.
Checksum crc32_share(std::span<const char> bytes, Index bytes_after) {
  const uLong crc = crc32_z(0, reinterpret_cast<const Bytef*>(bytes.data()), bytes.size());
  return {ChecksumKind::crc32, static_cast<std::uint32_t>(crc32_combine(crc, 0, bytes_after))};
}

std::uint32_t parse_checksum_word(std::string_view text) {
  std::string digits = lower_case(trim(text));
  if (digits.starts_with("0x")) digits.erase(0, 2);
  std::uint32_t word = 0;
  const char* end = digits.data() + digits.size();
  const std::from_chars_result result = std::from_chars(digits.data(), end, word, 16);
  if (result.ec != std::errc() || result.ptr != end) {
    throw InputError("its checksum '{:.40}' is not a 32-bit hexadecimal number", text);
  }
  return word;
}

void report_damage(const std::string& path, std::string_view finding, bool ignore) {
  if (!ignore) {
    throw InputError(
        "{}. The file may be damaged: copy it again, or read it anyway with `ignore_checksum`",
        finding);
  }
  log::warning("'{}': {}; reading it anyway", path, finding);
}

ChecksumState verify_checksum(const std::string& path, const std::optional<Checksum>& stored,
                              const Checksum& computed, bool ignore) {
  if (!stored) return ChecksumState::absent;
  if (*stored == computed) return ChecksumState::ok;
  const std::string finding = fmt::format("its stored checksum is {}, but its data give {}",
                                          hexadecimal(*stored), hexadecimal(computed));
  report_damage(path, finding, ignore);
  return ChecksumState::ignored;
}

}  // namespace wcg::io
