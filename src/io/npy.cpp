#include "io/npy.h"

#include <limits>

#include "io/quark_sites.h"

namespace wcg::io {
namespace {

constexpr std::string_view npy_magic = "\x93NUMPY";
constexpr int newest_npy_version = 3;
constexpr Index longest_npy_header = Index{1} << 20;
constexpr std::size_t npy_alignment = 64;

using Shape = std::vector<Index>;

Shape vector_shape(const Geometry& geometry, int spins) {
  const Extents& n = geometry.lattice();
  return {n[3], n[2], n[1], n[0], spins, colours};
}

std::string tuple_text(const Shape& shape) {
  std::vector<std::string> axes;
  for (const Index length : shape) axes.push_back(std::to_string(length));
  return '(' + join(axes, ", ") + ')';
}

/// The Python dictionary that describes the array.
class NpyHeader {
 public:
  explicit NpyHeader(const InputFile& file) {
    const Index length_offset = std::ssize(npy_magic) + 2;
    const int version = static_cast<unsigned char>(file.read(std::ssize(npy_magic), 2).front());
    if (version < 1 || version > newest_npy_version) {
      throw InputError("its .npy version is {}, but only 1 to {} are known", version,
                       newest_npy_version);
    }
    const Index length_bytes = version == 1 ? 2 : 4;
    const std::string padded = file.read(length_offset, length_bytes) + std::string(2, '\0');
    const Index length = load<std::uint32_t>(padded.data(), std::endian::little);
    if (length > longest_npy_header) {
      throw InputError("its .npy header has a length of {} bytes, above the limit of {}", length,
                       longest_npy_header);
    }
    text_ = file.read(length_offset + length_bytes, length);
    data_offset_ = length_offset + length_bytes + length;
  }

  Index data_offset() const { return data_offset_; }

  Encoding encoding() const {
    if (trim(split(after("fortran_order"), ",}").front()) != "False") {
      throw InputError("its array is in Fortran order; save numpy.ascontiguousarray(array)");
    }
    const std::string_view type = enclosed("descr", "'\"");
    const std::endian order = type.starts_with('>') ? std::endian::big : std::endian::little;
    if (type == "<c16" || type == ">c16") return {Precision::double_, order};
    if (type == "<c8" || type == ">c8") return {Precision::single, order};
    throw InputError("its dtype is {:.40}, not complex128 or complex64; save array.astype(complex)",
                     type);
  }

  Shape shape() const {
    Shape shape;
    for (const std::string_view length : split(enclosed("shape", "()"), ",")) {
      if (trim(length).empty()) continue;
      shape.push_back(parse_integer(length, "each axis", 1, std::numeric_limits<int>::max()));
    }
    return shape;
  }

 private:
  std::string_view after(std::string_view key) const {
    const std::size_t colon = text_.find(':', text_.find(key));
    if (colon == std::string::npos) throw InputError("its .npy header has no {}", key);
    return std::string_view(text_).substr(colon + 1);
  }

  /// The value of a key, from between two of `brackets`.
  std::string_view enclosed(std::string_view key, std::string_view brackets) const {
    const std::vector<std::string_view> pieces = split(after(key), brackets);
    if (pieces.size() < 3) throw InputError("the {} in its .npy header is malformed", key);
    return pieces[1];
  }

  std::string text_;
  Index data_offset_;
};

/// How many vectors an array holds. A single staggered one may leave out the axis of spin.
int count_vectors(const Shape& shape, const Geometry& geometry, int spins) {
  const Shape one = vector_shape(geometry, spins);
  Shape spinless = one;
  spinless.erase(spinless.begin() + dimensions);
  if (shape == one || (spins == 1 && shape == spinless)) return 1;
  if (!shape.empty() && Shape(shape.begin() + 1, shape.end()) == one) {
    return static_cast<int>(shape.front());
  }
  throw InputError(
      "its array has the shape {}, but this lattice and action need {}: t, z, y, x, spin, colour",
      tuple_text(shape), tuple_text(one));
}

SiteStream npy_stream(const Geometry& geometry, int spins, const Encoding& encoding) {
  return SiteStream{geometry.lattice_volume(), encoding.bytes(spins * colours)}.shared_like(
      geometry);
}

}  // namespace

bool is_npy(const InputFile& file) { return file.head(std::ssize(npy_magic)) == npy_magic; }

QuarkField read_npy(const InputFile& file, const Geometry& geometry, int spins) {
  const NpyHeader header(file);
  const Encoding encoding = header.encoding();
  const int vectors = count_vectors(header.shape(), geometry, spins);
  const SiteStream stream = npy_stream(geometry, spins, encoding);
  const Index available = file.size() - header.data_offset();
  if (available / vectors != stream.bytes() || available % vectors != 0) {
    throw InputError("the file is truncated or too long: it has {} bytes of data, not {} times {}",
                     available, vectors, stream.bytes());
  }
  QuarkField field(geometry, spins, vectors);
  for (int source = 0; source < vectors; ++source) {
    read_sites(file, header.data_offset() + source * stream.bytes(), stream,
               [&](Index site, const char* bytes) {
                 decode_vector(encoding, bytes, field, site, source);
               });
  }
  return field;
}

void write_npy(AtomicFile& file, const QuarkField& field) {
  Shape shape = vector_shape(field.geometry(), field.spins());
  if (field.sources() > 1) shape.insert(shape.begin(), field.sources());
  std::string text =
      fmt::format("{{'descr': '<c16', 'fortran_order': False, 'shape': {}, }}", tuple_text(shape));
  // Version 1.0 has two bytes each of version and length, and pads the header up to a newline.
  while ((npy_magic.size() + 4 + text.size() + 1) % npy_alignment != 0) text += ' ';
  text += '\n';
  const auto version_and_length = static_cast<std::uint32_t>(1 | text.size() << 16);
  file.write(std::string(npy_magic) + to_bytes(version_and_length, std::endian::little) + text);

  const Encoding encoding{Precision::double_, std::endian::little};
  for (int source = 0; source < field.sources(); ++source) {
    write_sites(file, npy_stream(field.geometry(), field.spins(), encoding),
                vector_encoder(encoding, field, source));
  }
}

}  // namespace wcg::io
