#include "io/lime.h"

#include "io/encoding.h"

namespace wcg::io {
namespace {

constexpr std::string_view lime_magic = "\x45\x67\x89\xab";
constexpr std::uint32_t lime_version = 1;
constexpr Index lime_length_offset = 8;
constexpr Index lime_type_offset = 16;
constexpr Index lime_header_bytes = 144;
constexpr Index longest_lime_text = Index{16} << 20;
constexpr std::size_t most_lime_records = 100000;

Index lime_padding(Index bytes) { return (8 - bytes % 8) % 8; }

LimeRecord read_lime_record(const InputFile& file, Index offset) {
  const std::string header = file.read(offset, lime_header_bytes);
  if (!header.starts_with(lime_magic)) {
    throw InputError("the file is damaged: no LIME record starts at byte {}", offset);
  }
  const std::string type = header.substr(lime_type_offset);
  LimeRecord record{lower_case(trim(type.substr(0, type.find('\0')))), offset + lime_header_bytes};
  const auto length = load<std::uint64_t>(&header[lime_length_offset], std::endian::big);
  if (length > static_cast<std::uint64_t>(file.size() - record.offset)) {
    throw InputError(
        "the file is truncated or damaged: its LIME record '{}' has a length of {} bytes, but only "
        "{} are left",
        record.type, length, file.size() - record.offset);
  }
  record.bytes = static_cast<Index>(length);
  return record;
}

/// Whether the rest of the file is a few stray bytes, as opposed to a record or the start of one.
bool is_stray_tail(const InputFile& file, Index offset) {
  const Index left = file.size() - offset;
  if (left >= lime_header_bytes) return false;
  return !lime_magic.starts_with(file.read(offset, std::min(left, std::ssize(lime_magic))));
}

void write_lime_header(AtomicFile& file, std::string_view type, MessagePart part, Index bytes) {
  std::string header(lime_magic);
  header += to_bytes(lime_version << 16 | static_cast<std::uint32_t>(part), std::endian::big);
  header += to_bytes(bytes, std::endian::big);
  header += type;
  header.resize(lime_header_bytes);
  file.write(header);
}

}  // namespace

bool is_lime(const InputFile& file) { return file.head(std::ssize(lime_magic)) == lime_magic; }

std::vector<LimeRecord> scan_lime(const InputFile& file) {
  std::vector<LimeRecord> records;
  for (Index offset = 0; offset < file.size() && !is_stray_tail(file, offset);) {
    if (records.size() == most_lime_records) {
      throw InputError("it has more than {} LIME records", most_lime_records);
    }
    const LimeRecord& record = records.emplace_back(read_lime_record(file, offset));
    offset = record.offset + record.bytes + lime_padding(record.bytes);
  }
  return records;
}

std::string read_lime_text(const InputFile& file, const LimeRecord& record) {
  if (record.bytes > longest_lime_text) {
    throw InputError("its text record '{}' has a length of {} bytes, above the limit of {}",
                     record.type, record.bytes, longest_lime_text);
  }
  const std::string text = file.read(record.offset, record.bytes);
  return text.substr(0, text.find('\0'));
}

void write_lime_text(AtomicFile& file, std::string_view type, MessagePart part,
                     std::string_view text) {
  // As QIO does, end the text with a NUL that counts in the length.
  const Index bytes = std::ssize(text) + 1;
  write_lime_header(file, type, part, bytes);
  file.write(std::string(text) + std::string(1 + lime_padding(bytes), '\0'));
}

Checksum write_lime_sites(AtomicFile& file, std::string_view type, const SiteStream& stream,
                          const SiteEncoder& encode) {
  write_lime_header(file, type, MessagePart::middle, stream.bytes());
  const Checksum sum = write_sites(file, stream, encode);
  file.write(std::string(lime_padding(stream.bytes()), '\0'));
  return sum;
}

}  // namespace wcg::io
