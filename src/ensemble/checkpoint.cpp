#include "ensemble/checkpoint.h"

#include <cmath>

#include "core/atomic_file.h"
#include "io/encoding.h"
#include "io/output_rules.h"
#include "io/site_stream.h"

namespace wcg {
namespace {

constexpr std::string_view header_end = "\n\n";
constexpr int checkpoint_version = 2;
constexpr Index longest_header = 16384;
constexpr std::endian byte_order = std::endian::little;
constexpr int numbers_per_site = dimensions * colours * colours;

io::SiteStream link_stream(const Geometry& geometry, const io::Encoding& encoding) {
  return io::SiteStream{geometry.lattice_volume(), encoding.bytes(numbers_per_site),
                        io::ChecksumKind::crc32}
      .shared_like(geometry);
}

template <typename Links>
auto numbers_at(Links& links, Index position) {
  return std::span(links.link(links.geometry().find(position)->index, 0).data(), numbers_per_site);
}

/// The end of the file: the CRC of `head` and the links after it.
std::string crc_bytes(std::string_view head, const io::SiteStream& links, const io::Checksum& sum) {
  return io::to_bytes((io::crc32_share(head, links.bytes()) + sum).a, byte_order);
}

std::string header_text(const Checkpoint& checkpoint) {
  std::string text = fmt::format("{}version {}\nsteps {}\nbackend {}\nprecision {}",
                                 io::checkpoint_signature, checkpoint_version, checkpoint.steps,
                                 checkpoint.backend, name(checkpoint.precision));
  text += "\nobservables " + join(checkpoint.observables, ",");
  for (const auto& [key, value] : checkpoint.parameters) {
    if (!value.empty()) text += fmt::format("\n{} {}", key, value);
  }
  return text.append(header_end);
}

Parameters parse_header(std::string_view text) {
  Parameters header;
  for (const std::string_view line : split(text, "\n")) {
    const std::size_t space = std::min(line.find(' '), line.size());
    header.emplace(line.substr(0, space), trim(line.substr(space)));
  }
  const Index version = parse_integer(header["version"], "its version", 1);
  if (version > checkpoint_version) {
    throw InputError("it is a checkpoint of version {}, and this program reads up to {}; upgrade",
                     version, checkpoint_version);
  }
  return header;
}

void require_same(Parameters& header, const Parameters& expected) {
  Names differences;
  for (const auto& [key, value] : expected) {
    const std::string& stored = header[key];
    if (stored == value) continue;
    differences.push_back(fmt::format("{}, not {}",
                                      quoted_setting(key, stored.empty() ? "unset" : stored),
                                      value.empty() ? "the default" : value));
  }
  if (differences.empty()) return;
  throw InputError("that run has {}; resume with its parameters, or choose another `output`",
                   join(differences, ", and "));
}

/// Version 1 does not name them.
Names stored_observables(Parameters& header) {
  if (header["version"] != "1") {
    const std::vector<std::string_view> names = split(header["observables"], ",");
    return {names.begin(), names.end()};
  }
  if (header["command"] != "hmc") return {"plaquette"};
  Names names{"plaquette",          "dh",        "exp_minus_dh", "acceptance", "polyakov",
              "polyakov_imaginary", "iterations"};
  if (header["--noise"] != "0") names.emplace_back("condensate");
  return names;
}

Checkpoint read_checkpoint_file(const io::InputFile& file, const Parameters& expected,
                                const Geometry& geometry, const Names& observables) {
  const std::string head = file.head(longest_header);
  const std::size_t header_size = head.find(header_end);
  if (!head.starts_with(io::checkpoint_signature) || header_size == std::string::npos) {
    throw InputError("it is not a wilsoncg checkpoint");
  }
  Parameters header = parse_header(std::string_view(head).substr(0, header_size));
  require_same(header, expected);
  Checkpoint checkpoint{header,
                        header["backend"],
                        parse_name<Precision>(header["precision"], "its precision"),
                        parse_integer(header["steps"], "its number of steps", 0, file.size()),
                        observables,
                        {},
                        GaugeField(geometry)};

  const std::size_t history_at = header_size + header_end.size();
  const Names stored = stored_observables(header);
  for (const std::string& name : stored) {
    if (std::ranges::count(observables, name) == 0) checkpoint.observables.push_back(name);
  }
  const std::size_t row_bytes = stored.size() * sizeof(double);
  const auto links_at = static_cast<Index>(history_at + checkpoint.steps * row_bytes);
  const std::string before_links = file.read(0, links_at);
  for (std::size_t row = history_at; row < before_links.size(); row += row_bytes) {
    for (const std::string& wanted : checkpoint.observables) {
      const std::size_t column = std::ranges::find(stored, wanted) - stored.begin();
      checkpoint.history.push_back(
          column < stored.size()
              ? io::load<double>(&before_links[row + column * sizeof(double)], byte_order)
              : NAN);
    }
  }
  const io::Encoding encoding{checkpoint.precision, byte_order};
  const io::SiteStream stream = link_stream(geometry, encoding);
  const io::Checksum sum =
      io::read_sites(file, links_at, stream, [&](Index position, const char* bytes) {
        encoding.decode(bytes, numbers_at(checkpoint.links, position));
      });
  checkpoint.links.refresh_ghosts();
  const std::string crc = crc_bytes(before_links, stream, sum);
  if (file.read(links_at + stream.bytes(), std::ssize(crc)) != crc) {
    throw InputError("its checksum is wrong, so it is damaged; restore it or start a new run");
  }
  return checkpoint;
}

}  // namespace

void write_checkpoint(const std::string& path, const Checkpoint& checkpoint) {
  const Geometry& geometry = checkpoint.links.geometry();
  AtomicFile file(path, geometry.ranks());
  std::string head = header_text(checkpoint);
  for (const double value : checkpoint.history) head += io::to_bytes(value, byte_order);
  file.write(head);

  const io::Encoding encoding{checkpoint.precision, byte_order};
  const io::SiteStream stream = link_stream(geometry, encoding);
  const io::Checksum sum = io::write_sites(file, stream, [&](Index position, char* bytes) {
    encoding.encode(numbers_at(checkpoint.links, position), bytes);
  });
  file.write(crc_bytes(head, stream, sum));
  file.commit();
}

Checkpoint read_checkpoint(const std::string& path, const Parameters& expected,
                           const Geometry& geometry, const Names& observables) {
  try {
    return read_checkpoint_file(io::InputFile(path), expected, geometry, observables);
  } catch (const InputError& error) {
    throw InputError("cannot resume from '{}': {}", path, error.what());
  }
}

}  // namespace wcg
