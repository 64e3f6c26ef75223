#pragma once

#include <functional>

#include "core/atomic_file.h"
#include "io/checksum.h"
#include "io/input_file.h"

// Moves a field between a file and memory through a small buffer. Threads share the conversion and
// the checksum, so the callbacks run in parallel and must not throw.
namespace wcg::io {

/// The bulk of a file: the same number of bytes for each site, one site after another.
struct SiteStream {
  Index sites;
  Index site_bytes;
  ChecksumKind checksum = ChecksumKind::none;
  std::endian order = std::endian::big;
  /// Above 0 if the stream holds only the later part of a lattice.
  Index first_rank = 0;

  Index bytes() const { return sites * site_bytes; }
};

/// `rank` is a site's position in the stream, counted from `first_rank`.
using SiteDecoder = std::function<void(Index rank, const char* bytes)>;
using SiteEncoder = std::function<void(Index rank, char* bytes)>;

Checksum read_sites(const InputFile& file, Index offset, const SiteStream& stream,
                    const SiteDecoder& decode);
Checksum write_sites(AtomicFile& file, const SiteStream& stream, const SiteEncoder& encode);

/// What write_sites() will return, for formats that put the checksum before the data.
Checksum checksum_sites(const SiteStream& stream, const SiteEncoder& encode);

}  // namespace wcg::io
