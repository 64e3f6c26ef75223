#include "io/lime_gauge.h"

#include <filesystem>

#include "io/provenance.h"
#include "io/scidac.h"
#include "io/xml.h"
#include "lattice/gauge_observables.h"

namespace wcg::io {
namespace {

constexpr std::string_view ildg_format_type = "ildg-format";
constexpr std::array<std::string_view, dimensions> ildg_extent_tags{"lx", "ly", "lz", "lt"};

/// The first record of a type, or nothing.
std::string text_record(const InputFile& file, const ScidacFile& lime, std::string_view type) {
  const auto found = std::ranges::find(lime.records, type, &LimeRecord::type);
  return found == lime.records.end() ? "" : read_lime_text(file, *found);
}

/// The ILDG data if there are any, or else the first field.
const ScidacField& link_field(const ScidacFile& lime) {
  if (lime.fields.empty()) {
    throw InputError("it is truncated or is no gauge file: it has no LIME record {} or {}",
                     ildg_data_type, scidac_data_type);
  }
  const auto is_ildg = [](const ScidacField& field) { return field.data.type == ildg_data_type; };
  const auto found = std::ranges::find_if(lime.fields, is_ildg);
  return found == lime.fields.end() ? lime.fields.front() : *found;
}

void require_su3_links(const std::string& ildg_format, const ScidacField& data) {
  const std::string field = lower_case(xml_value(ildg_format, "field"));
  if (!field.empty() && field != "su3gauge") {
    throw InputError("its field is {:.40}{}, but only SU(3) gauge fields can be read", field,
                     field == "su2gauge" ? ", an SU(2) field" : "");
  }
  const std::string datatype = xml_value(data.description, "datatype");
  for (const std::string_view quarks : {"Fermion", "Propagator", "ColorVector"}) {
    if (datatype.find(quarks) != std::string::npos) {
      throw InputError("it holds quark vectors ({:.40}), not a gauge field", datatype);
    }
  }
  const std::string colors = xml_value(data.description, "colors");
  if (!colors.empty() && parse_integer(colors, "<colors>", 0) != colours) {
    throw InputError("it holds an SU({}) field, but only SU(3) gauge fields can be read", colors);
  }
}

std::optional<Extents> ildg_extents(const std::string& ildg_format) {
  if (xml_value(ildg_format, ildg_extent_tags[0]).empty()) return std::nullopt;
  Extents extents{};
  for (int mu = 0; mu < dimensions; ++mu) {
    const std::string_view tag = ildg_extent_tags[mu];
    extents[mu] = parse_extent(xml_value(ildg_format, tag), fmt::format("<{}>", tag));
  }
  return extents;
}

std::optional<Extents> stated_extents(const std::string& ildg_format, const ScidacFile& lime) {
  const std::optional<Extents> extents = ildg_extents(ildg_format);
  if (extents && lime.extents && *extents != *lime.extents) {
    throw InputError("its records contradict each other: the lattice is both {} and {}",
                     to_string(*extents), to_string(*lime.extents));
  }
  return extents ? extents : lime.extents;
}

std::optional<Precision> stated_precision(const std::string& ildg_format, const ScidacField& data) {
  const std::string bits = xml_value(ildg_format, "precision");
  if (bits.empty()) return data.precision();
  if (bits == "32") return Precision::single;
  if (bits == "64") return Precision::double_;
  throw InputError("its <precision> must be 32 or 64, not '{:.40}'", bits);
}

/// tmLQCD and CL2QCD note a plaquette in free text, at times a stale one.
std::optional<Claim> xlf_plaquette(const std::string& xlf_info) {
  for (const std::string_view entry : split(xlf_info, ",\n")) {
    const std::vector<std::string_view> sides = split(entry, "=");
    if (sides.size() == 2 && trim(sides[0]) == "plaquette") return parse_claim(sides[1], false);
  }
  return parse_claim(xml_value(xlf_info, "plaquette"), false);
}

void require_record_fits(const GaugeHeader& header, Index bytes) {
  const LinkLayout& layout = header.layout;
  if (layout.bytes() == static_cast<double>(bytes)) return;
  if (header.size_from_user) {
    throw InputError("its {} bytes of links do not fit --lattice {} in 32 or in 64 bits", bytes,
                     to_string(layout.extents));
  }
  throw InputError("its record of links has a length of {} bytes, but a {} takes {:.0f}", bytes,
                   describe(layout), layout.bytes());
}

void write_ildg_records(AtomicFile& file, const LinkLayout& layout) {
  std::string content = xml_element("version", "1.0") + xml_element("field", "su3gauge") +
                        xml_element("precision", layout.encoding.bits());
  for (int mu = 0; mu < dimensions; ++mu) {
    content += xml_element(ildg_extent_tags[mu], layout.extents[mu]);
  }
  constexpr std::string_view schema =
      R"(xmlns="http://www.lqcd.org/ildg" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance" )"
      R"(xsi:schemaLocation="http://www.lqcd.org/ildg/filefmt.xsd")";
  write_lime_text(
      file, ildg_format_type, MessagePart::middle,
      fmt::format("{}<ildgFormat {}>{}</ildgFormat>", xml_declaration, schema, content));
  write_lime_text(file, "ildg-data-lfn", MessagePart::middle,
                  "lfn://" + std::filesystem::path(file.path()).filename().string());
}

}  // namespace

GaugeHeader read_lime_gauge_header(const InputFile& file, const ReadOptions& options) {
  const ScidacFile lime(file);
  const ScidacField& links = link_field(lime);
  const std::string ildg_format = text_record(file, lime, ildg_format_type);
  require_su3_links(ildg_format, links);

  const std::optional<Extents> extents = stated_extents(ildg_format, lime);
  if (!extents && options.tile) {
    throw InputError(
        "the file does not state its size, which --tile needs; convert it first, with its own "
        "--lattice");
  }
  if (!extents && !options.lattice) {
    throw InputError(
        "the file does not state its size; give it with --lattice. Its links fill {} sites in "
        "64 bits, or twice as many in 32",
        links.data.bytes / GaugeField::bytes_per_site);
  }
  GaugeHeader header{.offset = links.data.offset,
                     .checksum = links.checksum,
                     .plaquette = xlf_plaquette(text_record(file, lime, "xlf-info")),
                     .size_from_user = !extents};
  LinkLayout& layout = header.layout;
  layout.format = links.data.type == ildg_data_type ? GaugeFormat::ildg : GaugeFormat::scidac;
  layout.extents = extents ? *extents : *options.lattice;
  if (xml_value(ildg_format, "rows") == "2") layout.rows = 2;
  const bool fills_doubles = layout.bytes() == static_cast<double>(links.data.bytes);
  layout.encoding.precision = stated_precision(ildg_format, links)
                                  .value_or(fills_doubles ? Precision::double_ : Precision::single);
  require_record_fits(header, links.data.bytes);
  return header;
}

void write_lime_gauge(AtomicFile& file, const LinkLayout& layout, const GaugeField& field) {
  const bool ildg = layout.format == GaugeFormat::ildg;
  const std::string datatype =
      layout.encoding.bits() == 64 ? "QDP_D3_ColorMatrix" : "QDP_F3_ColorMatrix";
  const std::string info = xml_element("version", "1.0") +
                           xml_element("plaq", fmt::format("{}", plaquette(field).mean())) +
                           xml_element("linktr", fmt::format("{}", link_trace(field))) +
                           xml_element("info", creator());
  write_scidac_head(file, layout.extents, xml_element("title", "SU(3) gauge field"));
  write_scidac_description(file, {datatype, layout.encoding, 0, colours * colours, dimensions},
                           xml_element("usqcdInfo", info));
  if (ildg) write_ildg_records(file, layout);
  write_scidac_data(file, ildg ? ildg_data_type : scidac_data_type, layout.stream(field.geometry()),
                    link_encoder(layout, field));
}

}  // namespace wcg::io
