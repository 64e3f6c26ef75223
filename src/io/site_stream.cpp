#include "io/site_stream.h"

#include <filesystem>
#include <vector>

#include "core/progress.h"

namespace wcg::io {
namespace {

constexpr Index chunk_bytes = Index{4} << 20;

using Chunk = std::span<char>;

/// Sums process(first site, chunk) over the stream, a whole number of sites at a time.
Checksum for_each_chunk(const SiteStream& stream, const std::string& task,
                        const std::function<Checksum(Index, Chunk)>& process) {
  const Index step = std::clamp<Index>(chunk_bytes / stream.site_bytes, 1, stream.sites);
  std::vector<char> buffer(step * stream.site_bytes);
  Progress progress(task);
  Checksum total{stream.checksum};
  for (Index first = 0; first < stream.sites; first += step) {
    const Index count = std::min(step, stream.sites - first);
    total = total + process(first, Chunk(buffer).first(count * stream.site_bytes));
    progress.update(static_cast<double>(first + count) / static_cast<double>(stream.sites));
  }
  return total;
}

/// Calls convert(rank, bytes) on each site of a chunk, and returns the checksum of those bytes.
template <typename Convert>
Checksum convert_chunk(const SiteStream& stream, Index first, Chunk chunk, const Convert& convert) {
  return parallel_sum(std::ssize(chunk) / stream.site_bytes, [&](Index i) {
    const Chunk site = chunk.subspan(i * stream.site_bytes, stream.site_bytes);
    const Index rank = stream.first_rank + first + i;
    convert(rank, site.data());
    return site_checksum(stream.checksum, site, rank, stream.order);
  });
}

std::string task_on(std::string_view verb, const std::string& path) {
  return fmt::format("{} {}", verb, std::filesystem::path(path).filename().string());
}

}  // namespace

Checksum read_sites(const InputFile& file, Index offset, const SiteStream& stream,
                    const SiteDecoder& decode) {
  return for_each_chunk(stream, task_on("reading", file.path()), [&](Index first, Chunk chunk) {
    file.read(offset + first * stream.site_bytes, chunk);
    return convert_chunk(stream, first, chunk, decode);
  });
}

Checksum write_sites(AtomicFile& file, const SiteStream& stream, const SiteEncoder& encode) {
  return for_each_chunk(stream, task_on("writing", file.path()), [&](Index first, Chunk chunk) {
    const Checksum sum = convert_chunk(stream, first, chunk, encode);
    file.write(std::as_bytes(chunk));
    return sum;
  });
}

Checksum checksum_sites(const SiteStream& stream, const SiteEncoder& encode) {
  return for_each_chunk(stream, "computing the checksum", [&](Index first, Chunk chunk) {
    return convert_chunk(stream, first, chunk, encode);
  });
}

}  // namespace wcg::io
