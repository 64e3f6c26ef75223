#pragma once

#include <functional>
#include <vector>

#include "core/atomic_file.h"
#include "io/checksum.h"
#include "io/input_file.h"
#include "lattice/geometry.h"

// Moves a field between a file and memory through a small buffer. Threads share the conversion and
// the checksum, so the callbacks run in parallel and must not throw. Ranks share it too: each
// moves its own sites through MPI-IO, and all get the checksum of the whole.
namespace wcg::io {

/// The bulk of a file: the same number of bytes for each site, one site after another.
struct SiteStream {
  Index sites;
  Index site_bytes;
  ChecksumKind checksum = ChecksumKind::none;
  std::endian order = std::endian::big;
  /// Above 0 if the stream holds only the later part of a lattice.
  Index first_position = 0;
  Communicator ranks{};
  /// On several ranks, the positions of the sites that this one moves, in rising order.
  std::vector<Index> share{};

  Index bytes() const { return sites * site_bytes; }
  /// This stream, whose positions are indices in the whole lattice, with each site given to the
  /// rank that owns it.
  SiteStream shared_like(const Geometry& geometry) const;
};

/// A site's position in the stream is counted from `first_position`.
using SiteDecoder = std::function<void(Index position, const char* bytes)>;
using SiteEncoder = std::function<void(Index position, char* bytes)>;

Checksum read_sites(const InputFile& file, Index offset, const SiteStream& stream,
                    const SiteDecoder& decode);
Checksum write_sites(AtomicFile& file, const SiteStream& stream, const SiteEncoder& encode);

/// What write_sites() will return, for formats that put the checksum before the data.
Checksum checksum_sites(const SiteStream& stream, const SiteEncoder& encode);

}  // namespace wcg::io
