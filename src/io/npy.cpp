#include "io/npy.h"

#include <algorithm>
#include <limits>
#include <numeric>

namespace wcg::io {
namespace {

constexpr std::string_view npy_magic = "\x93NUMPY";
constexpr int newest_npy_version = 3;
constexpr Index longest_npy_header = Index{1} << 20;
constexpr std::size_t npy_alignment = 64;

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

  std::string_view type() const { return enclosed("descr", "'\""); }
  bool fortran_order() const { return trim(split(after("fortran_order"), ",}").front()) == "True"; }

  NpyShape shape() const {
    NpyShape shape;
    for (const std::string_view length : split(enclosed("shape", "()"), ",")) {
      if (trim(length).empty()) continue;
      shape.push_back(parse_integer(length, "each axis", 0, std::numeric_limits<int>::max()));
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

/// The position in C order of the element that has this position in Fortran order.
Index from_fortran_order(Index position, std::span<const Index> axes) {
  Index in_c_order = 0;
  for (const Index length : axes) {
    in_c_order = in_c_order * length + position % length;
    position /= length;
  }
  return in_c_order;
}

/// In Fortran order, t runs fastest among the sites.
SiteStream transposed_stream(const Geometry& geometry, Index site_bytes) {
  SiteStream stream = SiteStream{geometry.lattice_volume(), site_bytes}.shared_like(geometry);
  const NpyShape axes(geometry.lattice().begin(), geometry.lattice().end());
  for (Index& position : stream.share) position = from_fortran_order(position, axes);
  std::ranges::sort(stream.share);
  return stream;
}

}  // namespace

NpyShape npy_shape(const Extents& lattice, const NpyShape& site_axes) {
  NpyShape shape(lattice.rbegin(), lattice.rend());
  shape.insert(shape.end(), site_axes.begin(), site_axes.end());
  return shape;
}

std::string tuple_text(const NpyShape& shape) {
  std::vector<std::string> axes;
  for (const Index length : shape) axes.push_back(std::to_string(length));
  return '(' + join(axes, ", ") + ')';
}

bool is_npy(const InputFile& file) { return file.head(std::ssize(npy_magic)) == npy_magic; }

NpyShape read_npy_shape(const InputFile& file) { return NpyHeader(file).shape(); }

NpyArray::NpyArray(const InputFile& file) : file_(file) {
  const NpyHeader header(file);
  shape_ = header.shape();
  data_offset_ = header.data_offset();
  fortran_order_ = header.fortran_order();
  parse_type(header.type());
  if (std::ranges::count(shape_, 0) > 0) throw InputError("its array is empty");
  auto bytes = static_cast<double>(item_bytes_);
  for (const Index length : shape_) bytes *= static_cast<double>(length);
  if (bytes != static_cast<double>(file.size() - data_offset_)) {
    throw InputError("the file is truncated or too long: it has {} bytes of data, not {:.0f}",
                     file.size() - data_offset_, bytes);
  }
}

void NpyArray::parse_type(std::string_view type) {
  constexpr std::array known{"c16", "c8", "f8", "f4", "i8", "i4", "i2",
                             "i1",  "u8", "u4", "u2", "u1", "b1"};
  if (type.empty() || std::ranges::count(known, type.substr(1)) == 0) {
    throw InputError("its dtype {:.40} cannot be read; save array.astype(complex)", type);
  }
  order_ = type[0] == '>' ? std::endian::big : std::endian::little;
  kind_ = type[1];
  item_bytes_ = parse_integer(type.substr(2), "its dtype", 1);
}

Encoding NpyArray::encoding() const {
  const bool single = (kind_ == 'c' && item_bytes_ == 8) || (kind_ == 'f' && item_bytes_ == 4);
  return {single ? Precision::single : Precision::double_, order_};
}

Complex NpyArray::decode(const char* bytes) const {
  if (kind_ == 'c') {
    Complex value;
    encoding().decode(bytes, {&value, 1});
    return value;
  }
  if (kind_ == 'f') {
    return item_bytes_ == 4 ? load<float>(bytes, order_) : load<double>(bytes, order_);
  }
  const auto byte = [&](Index i) {
    return bytes[order_ == std::endian::big ? i : item_bytes_ - 1 - i];
  };
  const bool negative = kind_ == 'i' && (byte(0) & 0x80) != 0;
  std::uint64_t bits = negative ? ~std::uint64_t{0} : 0;
  for (Index i = 0; i < item_bytes_; ++i) bits = bits << 8 | static_cast<unsigned char>(byte(i));
  return negative ? -static_cast<double>(~bits + 1) : static_cast<double>(bits);
}

// C order has a whole lattice for each field, with a site's elements together. Fortran order has
// one for each element, with the fields together.
void NpyArray::read(const Geometry& geometry, bool has_field_axis, const Receiver& receive) const {
  const auto axes = std::span(shape_).subspan(has_field_axis ? 1 : 0);
  const auto site_axes = axes.subspan(dimensions);
  const auto fields = static_cast<int>(has_field_axis ? shape_.front() : 1);
  const auto elements = static_cast<int>(
      std::accumulate(site_axes.begin(), site_axes.end(), Index{1}, std::multiplies<>()));
  if (!fortran_order_) {
    const SiteStream stream =
        SiteStream{geometry.lattice_volume(), elements * item_bytes_}.shared_like(geometry);
    for (int field = 0; field < fields; ++field) {
      read_sites(file_, data_offset_ + field * stream.bytes(), stream,
                 [&](Index position, const char* bytes) {
                   const Site site = *geometry.find(position);
                   for (int i = 0; i < elements; ++i) {
                     receive(site, field, i, decode(bytes + i * item_bytes_));
                   }
                 });
    }
    return;
  }
  const SiteStream stream = transposed_stream(geometry, fields * item_bytes_);
  for (int stored = 0; stored < elements; ++stored) {
    const auto element = static_cast<int>(from_fortran_order(stored, site_axes));
    read_sites(file_, data_offset_ + stored * stream.bytes(), stream,
               [&](Index position, const char* bytes) {
                 const Site site =
                     *geometry.find(from_fortran_order(position, axes.first(dimensions)));
                 for (int field = 0; field < fields; ++field) {
                   receive(site, field, element, decode(bytes + field * item_bytes_));
                 }
               });
  }
}

void write_npy_header(AtomicFile& file, const NpyShape& shape, const Encoding& encoding) {
  std::string text = fmt::format("{{'descr': '<c{}', 'fortran_order': False, 'shape': {}, }}",
                                 encoding.bytes(1), tuple_text(shape));
  // Version 1.0 has two bytes each of version and length, and pads the header up to a newline.
  while ((npy_magic.size() + 4 + text.size() + 1) % npy_alignment != 0) text += ' ';
  text += '\n';
  const auto version_and_length = static_cast<std::uint32_t>(1 | text.size() << 16);
  file.write(std::string(npy_magic) + to_bytes(version_and_length, std::endian::little) + text);
}

}  // namespace wcg::io
