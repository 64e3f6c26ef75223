#include "io/lime_layout.h"

#include <algorithm>
#include <vector>

#include "io/gauge_header.h"
#include "io/xml.h"

namespace wcg::io {
namespace {

constexpr Index most_per_site = 65536;

/// Each run of digits, for lists such as "[4, 4, 4, 8]" and "<elem>4</elem><elem>8</elem>".
std::vector<int> numbers_in(std::string text) {
  std::ranges::replace_if(
      text, [](char letter) { return letter < '0' || letter > '9'; }, ' ');
  std::vector<int> numbers;
  for (const std::string_view word : split(text, " ")) {
    if (word.empty()) continue;
    numbers.push_back(static_cast<int>(
        parse_integer(word, "each size in its records", 0, std::numeric_limits<int>::max())));
  }
  return numbers;
}

std::optional<Extents> listed_extents(const std::string& list, std::string_view record) {
  const std::vector<int> n = numbers_in(list);
  if (std::ranges::count(n, 0) == std::ssize(n)) return std::nullopt;
  if (n.size() != dimensions) {
    throw InputError("its {} record has {} dimensions, not {}", record, n.size(), dimensions);
  }
  if (std::ranges::count(n, 0) > 0) throw InputError("its {} record has an extent of 0", record);
  return Extents{n[0], n[1], n[2], n[3]};
}

std::optional<Extents> tagged_extents(const std::string& xml) {
  if (xml_value(xml, ildg_extent_tags[0]).empty()) return std::nullopt;
  Extents extents{};
  for (int mu = 0; mu < dimensions; ++mu) {
    const std::string_view tag = ildg_extent_tags[mu];
    extents[mu] = parse_extent(xml_value(xml, tag), fmt::format("<{}>", tag));
  }
  return extents;
}

/// tmLQCD writes a sink's lx in place of its lz, which then follows from the length.
std::optional<Extents> etmc_extents(const ScidacField& field, Precision precision) {
  std::optional<Extents> extents = tagged_extents(field.etmc_format);
  if (!extents || field.is_source || (*extents)[2] != (*extents)[0]) return extents;
  Index slices = field.data.bytes / Encoding{precision}.bytes(4 * colours);
  for (const int mu : {0, 1, time_direction}) slices /= (*extents)[mu];
  (*extents)[2] = parse_extent(std::to_string(slices), "the z extent that its length implies");
  return extents;
}

std::optional<Extents> agreed_extents(std::initializer_list<std::optional<Extents>> statements) {
  std::optional<Extents> agreed;
  for (const std::optional<Extents>& extents : statements) {
    if (agreed && extents && *agreed != *extents) {
      throw InputError("its records contradict each other: the lattice is both {} and {}",
                       to_string(*agreed), to_string(*extents));
    }
    if (extents) agreed = extents;
  }
  return agreed;
}

std::optional<Precision> stated_precision(const ScidacField& field) {
  for (const std::string* xml : {&field.ildg_format, &field.etmc_format}) {
    const std::string bits = xml_value(*xml, "precision");
    if (bits == "32") return Precision::single;
    if (bits == "64") return Precision::double_;
    if (!bits.empty()) throw InputError("its <precision> must be 32 or 64, not '{:.40}'", bits);
  }
  const std::string letter = lower_case(xml_value(field.description, "precision"));
  const std::string gpt_grid = xml_value(field.gpt_format, "grid");
  if (letter == "f" || gpt_grid.find("single") != std::string::npos) return Precision::single;
  if (letter == "d" || gpt_grid.find("double") != std::string::npos) return Precision::double_;
  return std::nullopt;
}

std::optional<Index> stated_number(const std::string& xml, std::string_view tag) {
  const std::string text = xml_value(xml, tag);
  if (text.empty() || text == "0") return std::nullopt;
  return parse_integer(text, fmt::format("its <{}>", tag), 1, most_per_site);
}

/// From a type such as "ot_vector_spin_color(4,3)", whose last number counts the colours.
void add_gpt_object(const std::string& gpt_format, StatedLayout& layout) {
  const std::string type = xml_value(gpt_format, "otype");
  const std::vector<int> axes = numbers_in(type);
  if (axes.empty() || axes.size() > 2 || std::ranges::max(axes) > 1024) return;
  const Index size = axes.size() == 1 ? axes[0] : axes[0] * axes[1];
  layout.colours = axes.back();
  layout.size = type.starts_with("ot_matrix") ? size * size : size;
  layout.count = stated_number(gpt_format, "n");
}

}  // namespace

StatedLayout stated_layout(const ScidacFile& lime, const ScidacField& field) {
  StatedLayout layout{.precision = stated_precision(field),
                      .colours = stated_number(field.description, "colors"),
                      .count = stated_number(field.description, "datacount")};
  const Precision precision = layout.precision.value_or(Precision::double_);
  const std::string gpt_grid(split(xml_value(field.gpt_format, "grid"), ";").front());
  layout.extents =
      agreed_extents({tagged_extents(field.ildg_format), lime.extents,
                      listed_extents(xml_value(field.grid_format, "dimension"), "grid-format"),
                      listed_extents(gpt_grid, "gpt-format"), etmc_extents(field, precision)});
  const std::optional<Index> type_bytes = stated_number(field.description, "typesize");
  if (type_bytes && layout.precision) layout.size = *type_bytes / Encoding{precision}.bytes(1);
  add_gpt_object(field.gpt_format, layout);
  layout.imaginary_first = !field.gpt_format.empty() && precision == Precision::single;
  return layout;
}

std::string datatype_of(const ScidacField& field) {
  for (const std::string& name :
       {xml_value(field.gpt_format, "otype"), xml_value(field.description, "datatype"),
        xml_value(field.etmc_format, "field")}) {
    if (!name.empty() && name != "0") return name;
  }
  return "";
}

bool is_quark_field(const ScidacField& field) {
  const std::string datatype = lower_case(datatype_of(field));
  constexpr std::array words{"fermion",     "propagator",   "spin",
                             "colorvector", "colourvector", "vector_color"};
  return std::ranges::any_of(
      words, [&](const char* word) { return datatype.find(word) != std::string::npos; });
}

bool is_global_data(const ScidacField& field) {
  return xml_value(field.description, "recordtype") == "1" ||
         xml_value(field.description, "globaldata") == "1";
}

}  // namespace wcg::io
