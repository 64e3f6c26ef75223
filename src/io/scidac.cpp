#include "io/scidac.h"

#include <algorithm>
#include <limits>
#include <utility>

#include "io/provenance.h"
#include "io/xml.h"

namespace wcg::io {
namespace {

constexpr std::string_view private_file_type = "scidac-private-file-xml";
constexpr std::string_view user_file_type = "scidac-file-xml";
constexpr std::string_view private_record_type = "scidac-private-record-xml";
constexpr std::string_view user_record_type = "scidac-record-xml";
constexpr std::string_view checksum_type = "scidac-checksum";

std::optional<Extents> scidac_extents(const std::string& xml) {
  const std::string volume_format = xml_value(xml, "volfmt");
  if (!volume_format.empty() && volume_format != "0") {
    throw InputError(
        "it is one part of a SciDAC file that was written in several; join the parts with QIO's "
        "qio-convert-mesh-singlefs");
  }
  if (xml_value(xml, "dims").empty()) return std::nullopt;
  return scidac_coordinates(xml, "dims", 1);
}

Checksum scidac_checksum(const std::string& xml) {
  return {ChecksumKind::scidac, parse_checksum_word(xml_value(xml, "suma")),
          parse_checksum_word(xml_value(xml, "sumb"))};
}

/// USQCD labels its sources. Pairs in tmLQCD's format may have no label but their order.
void mark_sources(std::vector<ScidacField>& fields, const std::string& file_xml,
                  const std::string& etmc_type) {
  const bool labelled = xml_value(file_xml, "type").find("Source") != std::string::npos;
  const bool alternate = trim(etmc_type).ends_with("Source_Sink_Pairs") &&
                         std::ranges::none_of(fields, &ScidacField::is_source);
  for (std::size_t i = 0; i < fields.size(); ++i) {
    const bool has_label = labelled && !xml_value(fields[i].user_xml, "usqcdSourceInfo").empty();
    if (has_label || (alternate && i % 2 == 0)) fields[i].is_source = true;
  }
}

void write_scidac_xml(AtomicFile& file, std::string_view type, MessagePart part,
                      std::string_view xml) {
  write_lime_text(file, type, part, fmt::format("{}{}", xml_declaration, xml));
}

}  // namespace

Coordinates scidac_coordinates(std::string_view xml, std::string_view tag, int least) {
  const std::string list = xml_value(xml, tag);
  const std::string what = fmt::format("each number in <{}>", tag);
  std::vector<int> x;
  for (const std::string_view word : split(list, " \t\r\n")) {
    if (word.empty()) continue;
    x.push_back(
        static_cast<int>(parse_integer(word, what, least, std::numeric_limits<int>::max())));
  }
  if (x.size() != dimensions) {
    throw InputError("its <{}> has {} dimensions, not {}", tag, x.size(), dimensions);
  }
  return {x[0], x[1], x[2], x[3]};
}

ScidacFile::ScidacFile(const InputFile& file) : records(scan_lime(file)) {
  // Descriptions come before their data, but for GPT's. A checksum follows them, or else precedes
  // the first.
  ScidacField next;
  for (const LimeRecord& record : records) {
    const auto text = [&] { return read_lime_text(file, record); };
    const std::string& type = record.type;
    if (type == private_file_type) {
      extents = scidac_extents(text());
    } else if (type == user_file_type) {
      user_xml = text();
    } else if (type == private_record_type) {
      next.description = text();
    } else if (type == user_record_type) {
      next.user_xml = text();
    } else if (type == "grid-format") {
      next.grid_format = text();
    } else if (type == "gpt-format") {
      (fields.empty() ? next : fields.back()).gpt_format = text();
    } else if (type == "etmc-source-format" || type == "etmc-propagator-format") {
      next.etmc_format = text();
      next.is_source = type == "etmc-source-format";
    } else if (type == scidac_data_type || type == ildg_data_type || type == gpt_data_type) {
      next.data = record;
      fields.push_back(std::exchange(next, {}));
      // One of tmLQCD's descriptions serves both flavours of a doublet.
      next.etmc_format = fields.back().etmc_format;
      next.is_source = fields.back().is_source;
    } else if (type == checksum_type) {
      (fields.empty() || fields.back().checksum ? next : fields.back()).checksum =
          scidac_checksum(text());
    }
  }
  const std::string ildg_format = text_record(file, ildg_format_type);
  for (ScidacField& field : fields) field.ildg_format = ildg_format;
  mark_sources(fields, user_xml, text_record(file, "propagator-type"));
}

std::string ScidacFile::text_record(const InputFile& file, std::string_view type) const {
  const auto found = std::ranges::find(records, type, &LimeRecord::type);
  return found == records.end() ? "" : read_lime_text(file, *found);
}

void write_scidac_head(AtomicFile& file, const Extents& extents, std::string_view user_xml) {
  std::string dims;
  for (const int extent : extents) dims += fmt::format("{} ", extent);
  const std::string content = xml_element("version", "1.1") + xml_element("spacetime", dimensions) +
                              xml_element("dims", dims) + xml_element("volfmt", 0);
  write_scidac_xml(file, private_file_type, MessagePart::first, xml_element("scidacFile", content));
  write_scidac_xml(file, user_file_type, MessagePart::last, user_xml);
}

void write_scidac_description(AtomicFile& file, const ScidacDatatype& datatype,
                              std::string_view user_xml) {
  std::string content = xml_element("version", "1.1");
  content += xml_element("date", time_stamp() + " UTC");
  content += xml_element("recordtype", 0);
  content += xml_element("datatype", datatype.name);
  content += xml_element("precision", datatype.encoding.bits() == 64 ? "D" : "F");
  content += xml_element("colors", colours);
  if (datatype.spins > 0) content += xml_element("spins", datatype.spins);
  content += xml_element("typesize", static_cast<int>(datatype.encoding.bytes(datatype.size)));
  content += xml_element("datacount", datatype.count);
  write_scidac_xml(file, private_record_type, MessagePart::first,
                   xml_element("scidacRecord", content));
  write_scidac_xml(file, user_record_type, MessagePart::middle, user_xml);
}

void write_scidac_data(AtomicFile& file, std::string_view type, const SiteStream& stream,
                       const SiteEncoder& encode) {
  const Checksum sum = write_lime_sites(file, type, stream, encode);
  const std::string content = xml_element("version", "1.0") +
                              xml_element("suma", fmt::format("{:x}", sum.a)) +
                              xml_element("sumb", fmt::format("{:x}", sum.b));
  write_scidac_xml(file, checksum_type, MessagePart::last, xml_element("scidacChecksum", content));
}

}  // namespace wcg::io
