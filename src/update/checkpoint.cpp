#include "update/checkpoint.h"

#include <zlib.h>

#include <utility>

#include "core/atomic_file.h"
#include "io/encoding.h"
#include "io/input_file.h"

namespace wcg::update {
namespace {

constexpr std::string_view signature = "wilsoncg checkpoint\n";
constexpr std::string_view header_end = "\n\n";
constexpr int checkpoint_version = 1;
constexpr Index longest_header = 4096;
constexpr std::endian byte_order = std::endian::little;

std::uint32_t extend_crc(std::uint32_t crc, std::string_view bytes) {
  return static_cast<std::uint32_t>(
      crc32_z(crc, reinterpret_cast<const Bytef*>(bytes.data()), bytes.size()));
}

/// The links pass through memory in pieces, each a run of complex numbers.
template <typename Element, typename Visit>
void for_each_piece(Element* first, const Geometry& geometry, const Visit& visit) {
  constexpr Index piece = 1 << 16;
  const Index count = geometry.volume() * dimensions * colours * colours;
  for (Index i = 0; i < count; i += piece) visit(std::span(first + i, std::min(piece, count - i)));
}

std::string header_text(const Checkpoint& checkpoint) {
  std::string text =
      fmt::format("{}version {}\nsteps {}\nbackend {}\nprecision {}", signature, checkpoint_version,
                  checkpoint.steps, checkpoint.backend, name(checkpoint.precision));
  for (const auto& [key, value] : checkpoint.parameters) text += fmt::format("\n{} {}", key, value);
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
    differences.push_back(
        fmt::format("{} {}, not {}", key, stored.empty() ? "unset" : stored, value));
  }
  if (differences.empty()) return;
  throw InputError("that run has {}; resume with its parameters, or choose another --output",
                   join(differences, ", and "));
}

Checkpoint read_checkpoint_file(const io::InputFile& file, const Parameters& expected,
                                const Geometry& geometry, Index observables) {
  const std::string head = file.head(longest_header);
  const std::size_t header_size = head.find(header_end);
  if (!head.starts_with(signature) || header_size == std::string::npos) {
    throw InputError("it is not a wilsoncg checkpoint");
  }
  Parameters header = parse_header(std::string_view(head).substr(0, header_size));
  require_same(header, expected);
  Checkpoint checkpoint{expected,
                        header["backend"],
                        parse_name<Precision>(header["precision"], "its precision"),
                        parse_integer(header["steps"], "its number of steps", 0, file.size()),
                        {},
                        GaugeField(geometry)};

  Index offset = 0;
  std::uint32_t crc = 0;
  const auto next = [&](Index count) {
    std::string bytes = file.read(std::exchange(offset, offset + count), count);
    crc = extend_crc(crc, bytes);
    return bytes;
  };
  next(static_cast<Index>(header_size + header_end.size()));
  const std::string history = next(checkpoint.steps * observables * Index{sizeof(double)});
  for (std::size_t i = 0; i < history.size(); i += sizeof(double)) {
    checkpoint.history.push_back(io::load<double>(&history[i], byte_order));
  }
  const io::Encoding encoding{checkpoint.precision, byte_order};
  for_each_piece(checkpoint.links.link(0, 0).data(), geometry, [&](std::span<Complex> values) {
    encoding.decode(next(encoding.bytes(std::ssize(values))).data(), values);
  });
  if (file.read(offset, sizeof crc) != io::to_bytes(crc, byte_order)) {
    throw InputError("its checksum is wrong, so it is damaged; restore it or start a new run");
  }
  return checkpoint;
}

}  // namespace

void write_checkpoint(const std::string& path, const Checkpoint& checkpoint) {
  AtomicFile file(path);
  std::uint32_t crc = 0;
  const auto append = [&](std::string_view bytes) {
    crc = extend_crc(crc, bytes);
    file.write(bytes);
  };
  std::string bytes = header_text(checkpoint);
  for (const double value : checkpoint.history) bytes += io::to_bytes(value, byte_order);
  append(bytes);

  const io::Encoding encoding{checkpoint.precision, byte_order};
  const GaugeField& links = checkpoint.links;
  for_each_piece(links.link(0, 0).data(), links.geometry(), [&](std::span<const Complex> values) {
    bytes.resize(encoding.bytes(std::ssize(values)));
    encoding.encode(values, bytes.data());
    append(bytes);
  });
  file.write(io::to_bytes(crc, byte_order));
  file.commit();
}

Checkpoint read_checkpoint(const std::string& path, const Parameters& expected,
                           const Geometry& geometry, Index observables) {
  try {
    return read_checkpoint_file(io::InputFile(path), expected, geometry, observables);
  } catch (const InputError& error) {
    throw InputError("cannot resume from '{}': {}", path, error.what());
  }
}

}  // namespace wcg::update
