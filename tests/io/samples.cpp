#include "io/samples.h"

#include "core/atomic_file.h"
#include "io/encoding.h"

namespace wcg::io {

const GaugeField& sample_field() {
  static const GaugeField field = GaugeField::random(Geometry({4, 2, 6, 2}), 1);
  return field;
}

std::string gauge_bytes(GaugeFormat format, const WriteOptions& options, const GaugeField& field) {
  const test::ScratchFolder folder;
  test::log_of([&] { write_gauge(folder.file("sample"), field, format, options); });
  return test::read_file(folder.file("sample"));
}

GaugeFile read_gauge_bytes(const std::string& bytes, const ReadOptions& options) {
  const test::ScratchFolder folder;
  write_text_file(folder.file("sample"), bytes);
  return read_gauge(folder.file("sample"), options);
}

std::string refusal(const std::string& bytes, const ReadOptions& options) {
  return test::input_error_of([&] { read_gauge_bytes(bytes, options); });
}

double distance(const GaugeField& a, const GaugeField& b) {
  if (a.geometry() != b.geometry()) return INFINITY;
  constexpr Index elements = colours * colours;
  return parallel_max(elements * std::ssize(a.links()), [&](Index i) {
    return std::abs(a.links()[i / elements][i % elements] - b.links()[i / elements][i % elements]);
  });
}

std::string replaced(std::string text, const std::string& from, const std::string& to) {
  EXPECT_NE(text.find(from), std::string::npos) << from;
  for (auto at = text.find(from); at != std::string::npos; at = text.find(from, at + to.size())) {
    text.replace(at, from.size(), to);
  }
  return text;
}

Records unpack_lime(const std::string& bytes) {
  Records records;
  for (std::size_t at = 0; at < bytes.size();) {
    const auto length = load<std::uint64_t>(&bytes[at + 8], std::endian::big);
    records.push_back({&bytes[at + 16], bytes.substr(at + 144, length)});
    at += 144 + (length + 7) / 8 * 8;
  }
  return records;
}

std::string pack_lime(const Records& records) {
  std::string bytes;
  for (const Record& record : records) {
    std::string header = to_bytes(std::uint64_t{0x456789ab00010000}, std::endian::big) +
                         to_bytes<std::uint64_t>(record.payload.size(), std::endian::big) +
                         record.type;
    header.resize(144);
    bytes += header + record.payload;
    bytes.resize((bytes.size() + 7) / 8 * 8);
  }
  return bytes;
}

std::string& payload_of(Records& records, const std::string& type) {
  return records.at(std::ranges::find(records, type, &Record::type) - records.begin()).payload;
}

Records without(Records records, const std::vector<std::string>& types) {
  std::erase_if(records,
                [&](const Record& record) { return std::ranges::count(types, record.type) > 0; });
  return records;
}

}  // namespace wcg::io
