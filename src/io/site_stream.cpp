#include "io/site_stream.h"

#include <filesystem>

#include "core/progress.h"

namespace wcg::io {
namespace {

constexpr Index chunk_bytes = Index{4} << 20;

/// Some of this rank's sites, one after the other in a buffer.
struct Chunk {
  const SiteStream& stream;
  Index first;
  Index count;
  std::span<char> buffer;

  Index position(Index i) const {
    return stream.ranks.is_alone() ? stream.first_position + first + i : stream.share[first + i];
  }
  std::span<char> bytes(Index i, Index sites) const {
    return buffer.subspan(i * stream.site_bytes, sites * stream.site_bytes);
  }

  /// Calls visit(offset in the stream, bytes) on each run of sites that lie together there.
  template <typename Visit>
  void for_each_run(const Visit& visit) const {
    for (Index begin = 0, end = 1; begin < count; begin = end++) {
      while (end < count && position(end) == position(end - 1) + 1) ++end;
      visit((position(begin) - stream.first_position) * stream.site_bytes,
            bytes(begin, end - begin));
    }
  }

  /// Calls convert_site(position, bytes) on each site, and returns the checksum of those bytes.
  template <typename Convert>
  Checksum convert(const Convert& convert_site) const {
    Checksum sum = parallel_sum(count, [&](Index i) {
      convert_site(position(i), bytes(i, 1).data());
      return site_checksum(stream.checksum, bytes(i, 1), position(i), stream.order);
    });
    if (stream.checksum != ChecksumKind::crc32) return sum;
    for_each_run([&](Index offset, std::span<char> run) {
      sum = sum + crc32_share(run, stream.bytes() - offset - std::ssize(run));
    });
    return sum;
  }
};

/// Sums process(chunk) over this rank's sites.
Checksum for_each_chunk(const SiteStream& stream, const std::string& task,
                        const std::function<Checksum(const Chunk&)>& process) {
  const Index sites = stream.ranks.is_alone() ? stream.sites : std::ssize(stream.share);
  const Index step = std::clamp<Index>(chunk_bytes / stream.site_bytes, 1, stream.sites);
  std::vector<char> buffer(step * stream.site_bytes);
  Progress progress(task);
  Checksum total{stream.checksum};
  for (Index first = 0; first < sites; first += step) {
    const Index count = std::min(step, sites - first);
    total = total + process({stream, first, count, buffer});
    progress.update(static_cast<double>(first + count) / static_cast<double>(sites));
  }
  return total;
}

std::string task_on(std::string_view verb, const std::string& path) {
  return fmt::format("{} {}", verb, std::filesystem::path(path).filename().string());
}

}  // namespace

SiteStream SiteStream::shared_like(const Geometry& geometry) const {
  SiteStream shared = *this;
  shared.ranks = geometry.ranks();
  if (!geometry.is_split()) return shared;
  for (Index n = 0; n < geometry.own_volume(); ++n) {
    const Index position = geometry.global_index(geometry.own_index(n));
    if (position >= first_position && position < first_position + sites) {
      shared.share.push_back(position);
    }
  }
  return shared;
}

Checksum read_sites(const InputFile& file, Index offset, const SiteStream& stream,
                    const SiteDecoder& decode) {
  Checksum sum;
  const auto read_from = [&](auto&& source) {
    sum = for_each_chunk(stream, task_on("reading", file.path()), [&](const Chunk& chunk) {
      chunk.for_each_run([&](Index at, std::span<char> run) { source.read(offset + at, run); });
      return chunk.convert(decode);
    });
  };
  if (stream.ranks.is_alone()) {
    read_from(file);
  } else {
    file.require(offset, stream.bytes());
    stream.ranks.together(
        [&] { read_from(*stream.ranks.open(file.path(), SharedFile::Mode::read)); });
  }
  return stream.ranks.sum(sum);
}

Checksum write_sites(AtomicFile& file, const SiteStream& stream, const SiteEncoder& encode) {
  Checksum total;
  const auto write_by = [&](const auto& write_run) {
    total = for_each_chunk(stream, task_on("writing", file.path()), [&](const Chunk& chunk) {
      const Checksum sum = chunk.convert(encode);
      chunk.for_each_run(write_run);
      return sum;
    });
  };
  if (stream.ranks.is_alone()) {
    write_by([&](Index /*at*/, std::span<char> run) { file.write(std::as_bytes(run)); });
  } else {
    file.write_shared(stream.bytes(), [&](SharedFile& shared, Index offset) {
      write_by([&](Index at, std::span<char> run) { shared.write(offset + at, run); });
    });
  }
  return stream.ranks.sum(total);
}

Checksum checksum_sites(const SiteStream& stream, const SiteEncoder& encode) {
  return stream.ranks.sum(for_each_chunk(
      stream, "computing the checksum", [&](const Chunk& chunk) { return chunk.convert(encode); }));
}

}  // namespace wcg::io
