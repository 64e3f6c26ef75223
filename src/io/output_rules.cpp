#include "io/output_rules.h"

#include <algorithm>
#include <filesystem>

#include "io/gauge_format.h"
#include "io/lime_layout.h"
#include "io/milc.h"
#include "io/nersc.h"
#include "io/npy_gauge.h"
#include "io/openqcd.h"

namespace wcg::io {
namespace {

Content lime_content(const InputFile& file) {
  const std::vector<ScidacField> fields = ScidacFile(file).fields;
  const auto is_no_gauge = [](const ScidacField& field) {
    return is_quark_field(field) || is_global_data(field);
  };
  return !fields.empty() && std::ranges::all_of(fields, is_no_gauge) ? Content::quark_vectors
                                                                     : Content::gauge_field;
}

Content npy_content(const InputFile& file) {
  const NpyShape shape = read_npy_shape(file);
  if (looks_like_links(shape)) return Content::gauge_field;
  const bool has_colour = shape.size() > dimensions && shape.back() == colours;
  return has_colour ? Content::quark_vectors : Content::other;
}

Content local_content(const std::string& path) {
  std::error_code absent;
  if (!std::filesystem::is_regular_file(path, absent) || std::filesystem::is_empty(path, absent)) {
    return Content::other;
  }
  try {
    const InputFile file(path);
    if (file.head(std::ssize(checkpoint_signature)) == checkpoint_signature) {
      return Content::checkpoint;
    }
    if (is_lime(file)) return lime_content(file);
    if (is_npy(file)) return npy_content(file);
    const bool has_links = is_nersc(file) || is_milc(file) || is_old_milc(file) || is_openqcd(file);
    return has_links ? Content::gauge_field : Content::other;
  } catch (const InputError&) {
    return Content::gauge_field;
  }
}

bool names_a_format(const std::string& extension) {
  constexpr std::array others{
      "bz2",    "checkpoint", "csv",  "gif",  "gz",   "h5",   "hdf", "hdf5", "html",    "jld2",
      "jpeg",   "jpg",        "json", "lime", "mat",  "nc",   "npz", "ods",  "parquet", "pdf",
      "pickle", "pkl",        "png",  "pt",   "root", "svg",  "tar", "tgz",  "toml",    "tsv",
      "txt",    "xls",        "xlsx", "xml",  "xz",   "yaml", "yml", "zip",  "zst"};
  return std::ranges::count(others, extension) > 0 ||
         std::ranges::count(names_of(GaugeFormat{}), extension) > 0;
}

}  // namespace

Content content_of(const std::string& path, const Communicator& ranks) {
  return ranks.first(ranks.is_first() ? local_content(path) : Content::other);
}

void require_no_links_at(const std::string& path, std::string_view remedy,
                         const Communicator& ranks) {
  const Content content = content_of(path, ranks);
  if (content != Content::gauge_field && content != Content::checkpoint) return;
  throw InputError("writing '{}' would destroy the {} of that name; {}", path,
                   content == Content::checkpoint ? "checkpoint" : "gauge file", remedy);
}

void require_not_input(const std::string& output, const std::string& input) {
  std::error_code absent;
  if (!std::filesystem::equivalent(output, input, absent)) return;
  throw InputError("writing '{}' would overwrite the input '{}'; choose another name", output,
                   input);
}

void require_fitting_extension(const std::string& path, const Names& fitting,
                               std::string_view remedy) {
  const std::string dotted = lower_case(std::filesystem::path(path).extension().string());
  const std::string extension = dotted.empty() ? "" : dotted.substr(1);
  if (!names_a_format(extension) || std::ranges::count(fitting, extension) > 0) return;
  throw InputError("'{}' would not be the {} file that its name promises: {}", path, dotted,
                   remedy);
}

}  // namespace wcg::io
