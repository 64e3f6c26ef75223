#include "spin/picture.h"

#include <zlib.h>

#include <cmath>

#include "core/atomic_file.h"
#include "io/encoding.h"

namespace wcg::spin {
namespace {

constexpr int palette_size = 256;

std::string png_word(std::size_t number) {
  return io::to_bytes(static_cast<std::uint32_t>(number), std::endian::big);
}

std::string png_chunk(const std::string& type, const std::string& data) {
  const std::string body = type + data;
  return png_word(data.size()) + body +
         png_word(crc32_z(0, reinterpret_cast<const Bytef*>(body.data()), body.size()));
}

std::string deflated(const std::string& bytes) {
  uLongf size = compressBound(bytes.size());
  std::string packed(size, '\0');
  if (compress(reinterpret_cast<Bytef*>(packed.data()), &size,
               reinterpret_cast<const Bytef*>(bytes.data()), bytes.size()) != Z_OK) {
    throw ResourceError("out of host memory for the picture; use a smaller `size`");
  }
  packed.resize(size);
  return packed;
}

std::string palette(Model model) {
  if (model == Model::ising) return "\x1d\x35\x57\xf4\xf1\xe8";
  // Red, green and blue are the spin's components along three directions.
  std::string colours;
  for (Spin shade = 0; shade < palette_size; ++shade) {
    for (Spin channel = 0; channel < 3; ++channel) {
      const double component = moment(model, (shade << 24) - channel * 0x55555555).x;
      colours += static_cast<char>(std::lround(145 + 105 * component));
    }
  }
  return colours;
}

}  // namespace

void write_picture(const std::string& path, const Board& board, const std::vector<Spin>& spins) {
  const int zoom = std::max(1, 512 / board.size());
  const int side = zoom * board.size();
  const int dropped_bits = board.model() == Model::ising ? 0 : 24;
  std::string rows;
  for (int y = 0; y < side; ++y) {
    rows += '\0';  // No filter.
    const Spin* row = &spins[Index{board.size()} * (y / zoom)];
    for (int x = 0; x < side; ++x) rows += static_cast<char>(row[x / zoom] >> dropped_bits);
  }
  const std::string bytes_into_palette{8, 3, 0, 0, 0};
  AtomicFile file(path);
  file.write("\x89PNG\r\n\x1a\n");
  file.write(png_chunk("IHDR", png_word(side) + png_word(side) + bytes_into_palette));
  file.write(png_chunk("PLTE", palette(board.model())));
  file.write(png_chunk("IDAT", deflated(rows)));
  file.write(png_chunk("IEND", ""));
  file.commit();
}

}  // namespace wcg::spin
