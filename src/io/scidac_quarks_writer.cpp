#include "io/provenance.h"
#include "io/quark_sites.h"
#include "io/scidac.h"
#include "io/scidac_quarks.h"
#include "io/xml.h"

namespace wcg::io {
namespace {

/// The names that USQCD gives to the parts of a file.
struct UsqcdNames {
  std::string object;
  std::string file;
  std::string solution;
};

UsqcdNames usqcd_names(const QuarkField& field) {
  if (field.spins() == 1) return {"ColorVector", "usqcdKSPropFile", "usqcdKSPropInfo"};
  return {"DiracFermion", "usqcdPropFile", "usqcdPropInfo"};
}

std::string parameters_xml(const QuarkField& field, const Metadata& metadata) {
  std::string content =
      xml_element("format", quark_file_version) + xml_element("creator", creator()) +
      xml_element("gammaBasis", "DeGrand-Rossi") + xml_element("vectors", field.sources());
  for (const auto& [key, value] : metadata) {
    content +=
        fmt::format(R"(<parameter name="{}">{}</parameter>)", xml_escape(key), xml_escape(value));
  }
  return xml_element("wilsoncg", content);
}

std::string usqcd_xml(std::string_view tag, std::string_view content, std::string_view info) {
  return xml_element(tag, fmt::format("{}{}{}", xml_element("version", "1.0"), content,
                                      xml_element("info", info)));
}

/// Records are labelled as in MILC's propagators, with spin fastest, and MILC insists on that
/// order. The vectors of a whole propagator, which run with colour fastest, are taken so as to
/// match.
void write_vector_record(AtomicFile& file, const QuarkField& field, int position,
                         std::string_view tag) {
  const Encoding encoding;
  const int components = field.type().components();
  const int spin = position % field.spins();
  const int colour = position / field.spins();
  const int source = field.sources() == components ? colours * spin + colour : position;
  const int spins = field.spins() == 1 ? 0 : field.spins();
  const std::string label =
      (spins > 0 ? xml_element("spin", spin) : "") + xml_element("color", colour);
  write_scidac_description(
      file, {"USQCD_D3_" + usqcd_names(field).object, encoding, spins, components, 1},
      usqcd_xml(tag, label, fmt::format("vector {} of {}", source + 1, field.sources())));
  const SiteStream stream{field.geometry().lattice_volume(), encoding.bytes(components),
                          ChecksumKind::scidac};
  write_scidac_data(file, scidac_data_type, stream.shared_like(field.geometry()),
                    vector_encoder(encoding, field, source));
}

}  // namespace

void write_scidac_quarks(AtomicFile& file, const QuarkField& field, const QuarkField* sources,
                         const Metadata& metadata) {
  const UsqcdNames names = usqcd_names(field);
  const std::string type =
      fmt::format("USQCD_{}_{}", names.object, sources != nullptr ? "Source_Sink_Pairs" : "Sink");
  write_scidac_head(
      file, field.geometry().lattice(),
      usqcd_xml(names.file, xml_element("type", type), parameters_xml(field, metadata)));
  for (int i = 0; i < field.sources(); ++i) {
    if (sources != nullptr) write_vector_record(file, *sources, i, "usqcdSourceInfo");
    write_vector_record(file, field, i, names.solution);
  }
}

}  // namespace wcg::io
