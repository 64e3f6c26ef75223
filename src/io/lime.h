#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "io/site_stream.h"

// LIME, the container of ILDG and SciDAC files: a sequence of typed records.
namespace wcg::io {

struct LimeRecord {
  std::string type;
  /// Of the payload, which is known to lie within the file.
  Index offset;
  Index bytes;
};

bool is_lime(const InputFile& file);

/// Every record's place in the file. Message flags are ignored, since writers disagree on them.
std::vector<LimeRecord> scan_lime(const InputFile& file);

/// The payload of a text record, without the NUL that some writers add.
std::string read_lime_text(const InputFile& file, const LimeRecord& record);

/// A record's place in its message, with the values of the flag bits.
enum class MessagePart : std::uint16_t { first = 0x8000, middle = 0, last = 0x4000, only = 0xc000 };

void write_lime_text(AtomicFile& file, std::string_view type, MessagePart part,
                     std::string_view text);

/// Writes a record in the middle of a message, and returns the checksum of its payload.
Checksum write_lime_sites(AtomicFile& file, std::string_view type, const SiteStream& stream,
                          const SiteEncoder& encode);

}  // namespace wcg::io
