#include "io/lime_gauge.h"

#include <filesystem>

#include "io/lime_layout.h"
#include "io/provenance.h"
#include "io/scidac.h"
#include "io/xml.h"
#include "lattice/gauge_observables.h"

namespace wcg::io {
namespace {

/// The ILDG data if there are any, or else the first field that is not known to be something else.
const ScidacField& link_field(const ScidacFile& lime) {
  if (lime.fields.empty()) {
    throw InputError("it is truncated or is no gauge file: it has no LIME record {}, {} or {}",
                     ildg_data_type, scidac_data_type, gpt_data_type);
  }
  return *std::ranges::min_element(lime.fields, {}, [](const ScidacField& field) {
    return std::pair(is_quark_field(field) || is_global_data(field),
                     field.data.type != ildg_data_type);
  });
}

void require_su3_links(const ScidacField& data, const StatedLayout& stated) {
  const std::string field = lower_case(xml_value(data.ildg_format, "field"));
  if (!field.empty() && field != "su3gauge") {
    throw InputError("its field is {:.40}{}, but only SU(3) gauge fields can be read", field,
                     field == "su2gauge" ? ", an SU(2) field" : "");
  }
  if (is_quark_field(data)) {
    throw InputError("it holds quark vectors ({:.40}), not a gauge field", datatype_of(data));
  }
  if (stated.colours.value_or(colours) != colours) {
    throw InputError("it holds an SU({}) field, but only SU(3) gauge fields can be read",
                     *stated.colours);
  }
}

/// Whether the first link has the third row of an SU(3) matrix when it is read as `encoding`.
bool starts_in_su3(const InputFile& file, Index offset, const Encoding& encoding) {
  Link link;
  encoding.decode(file.read(offset, encoding.bytes(std::ssize(link))).data(), link);
  Link rebuilt = link;
  rebuild_third_row(rebuilt);
  return std::ranges::equal(link, rebuilt,
                            [](Complex a, Complex b) { return std::abs(a - b) < unitarity_limit; });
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
    throw InputError("its {} bytes of links do not fit `lattice {}` in 32 or in 64 bits", bytes,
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
  const StatedLayout stated = stated_layout(lime, links);
  require_su3_links(links, stated);
  const std::optional<Extents>& extents = stated.extents;
  if (!extents && options.tile) {
    throw InputError(
        "the file does not state its size, which `tile` needs; convert it first, with its own "
        "`lattice`");
  }
  if (!extents && !options.lattice) {
    throw InputError(
        "the file does not state its size; give it with `lattice`. Its links fill {} sites in "
        "64 bits, or twice as many in 32",
        links.data.bytes / GaugeField::bytes_per_site);
  }
  GaugeHeader header{.offset = links.data.offset,
                     .checksum = links.checksum,
                     .plaquette = xlf_plaquette(lime.text_record(file, "xlf-info")),
                     .size_from_user = !extents,
                     .action = xml_value(links.user_xml, "wilsoncgAction")};
  LinkLayout& layout = header.layout;
  layout.format = links.data.type == ildg_data_type ? GaugeFormat::ildg : GaugeFormat::scidac;
  layout.extents = extents ? *extents : *options.lattice;
  if (xml_value(links.ildg_format, "rows") == "2") layout.rows = 2;
  const bool fills_doubles = layout.bytes() == static_cast<double>(links.data.bytes);
  layout.encoding.precision =
      stated.precision.value_or(fills_doubles ? Precision::double_ : Precision::single);
  require_record_fits(header, links.data.bytes);
  // Swapped links are still unitary and keep their plaquette, but their determinant gives them
  // away.
  layout.encoding.imaginary_first =
      stated.imaginary_first && !starts_in_su3(file, header.offset, layout.encoding);
  return header;
}

void write_lime_gauge(AtomicFile& file, const LinkLayout& layout, const GaugeField& field,
                      const std::string& action) {
  const bool ildg = layout.format == GaugeFormat::ildg;
  const std::string datatype =
      layout.encoding.bits() == 64 ? "QDP_D3_ColorMatrix" : "QDP_F3_ColorMatrix";
  const std::string info = xml_element("version", "1.0") +
                           xml_element("plaq", fmt::format("{}", plaquette(field).mean())) +
                           xml_element("linktr", fmt::format("{}", link_trace(field))) +
                           xml_element("info", creator()) +
                           (action.empty() ? "" : xml_element("wilsoncgAction", action));
  write_scidac_head(file, layout.extents, xml_element("title", "SU(3) gauge field"));
  write_scidac_description(file, {datatype, layout.encoding, 0, colours * colours, dimensions},
                           xml_element("usqcdInfo", info));
  if (ildg) write_ildg_records(file, layout);
  write_scidac_data(file, ildg ? ildg_data_type : scidac_data_type, layout.stream(field.geometry()),
                    link_encoder(layout, field));
}

}  // namespace wcg::io
