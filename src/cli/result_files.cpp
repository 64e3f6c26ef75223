#include "cli/result_files.h"

#include <cmath>

#include "cli/plot_option.h"
#include "core/atomic_file.h"
#include "core/cache.h"
#include "io/output_rules.h"

namespace wcg::cli {
namespace {

std::string csv_text(const std::string& text) {
  if (text.find_first_of(",;\t\"\r\n") == std::string::npos) return text;
  return '"' + filled_in(text, "\"", "\"\"") + '"';
}

}  // namespace

void ResultFiles::declare(Options& options, const std::string& command,
                          const std::string& plot_help) {
  command_ = command;
  options.text("--output", "FILE", output_, "Save the results: JSON for .json, else CSV");
  declare_plot_option(options, plot_, plot_help);
  options.text(
      "--store", "FOLDER", store_,
      fmt::format("Where each file's results are kept (default: ~/.cache/wilsoncg/{})", command));
  options.flag("--no-store", no_store_, "Neither reuse nor keep the results of finished files");
}

std::vector<Output> ResultFiles::outputs() const {
  const auto check_name = [](const std::string& path) {
    io::require_fitting_extension(path, {"csv", "json", "txt"},
                                  "results are saved as .csv or .json");
  };
  return {{"--output", output_, check_name}, {"--plot", plot_}};
}

std::string ResultFiles::store_folder() const {
  if (no_store_) return "";
  return store_.empty() && !cache_folder().empty() ? cache_folder() + "/" + command_ : store_;
}

ExitStatus ResultFiles::write(const Report& report, const std::function<std::string()>& csv,
                              const std::function<Plot()>& plot) const {
  const ExitStatus written = save_or_log([&] {
    if (output_.empty()) return;
    write_text_file(output_, lower_case(output_).ends_with(".json") ? report.json_text() : csv(),
                    Communicator::world());
  });
  const ExitStatus drawn = save_or_log([&] {
    if (!plot_.empty()) write_plot(plot_, plot());
  });
  return std::max(written, drawn);
}

FitRange parse_fit_range(const std::string& text) {
  const auto ends = split(text, ":");
  if (ends.size() != 2) throw InputError("--fit takes T1:T2, such as 4:12, not '{}'", text);
  const auto end = [&](int i) {
    return static_cast<int>(
        parse_integer(ends[i], "a time of --fit", 0, std::numeric_limits<int>::max()));
  };
  const FitRange range{end(0), end(1)};
  if (range.first >= range.last) throw InputError("--fit T1:T2 needs T1 below T2, not '{}'", text);
  return range;
}

void put_estimate(Json& json, const std::string& key, const Estimate& estimate) {
  json[key] = estimate.value;
  json[key + "_error"] = estimate.error;
}

void put_estimates(Json& json, const std::string& key, const std::vector<Estimate>& estimates) {
  json[key] = Json::array();
  json[key + "_error"] = Json::array();
  for (const Estimate& estimate : estimates) {
    json[key].push_back(estimate.value);
    json[key + "_error"].push_back(estimate.error);
  }
}

std::string csv_number(double value) {
  return std::isfinite(value) ? fmt::format("{}", value) : "";
}

// A list has spaces between its numbers, so that no cell of a parameter needs quotes.
std::string csv_cell(const Json& value) {
  if (value.is_null()) return "";
  if (value.is_string()) return filled_in(value.get<std::string>(), ",", " ");
  if (!value.is_array()) return value.dump();
  std::string cell = value.dump();
  return filled_in(cell.substr(1, cell.size() - 2), ",", " ");
}

std::string csv_file_name(std::string text) {
  // A spreadsheet would take such a name for a formula or a number. This is the same file.
  if (text.find_first_of("=+-@ \t\r\n") == 0) text.insert(0, "./");
  return csv_text(text);
}

}  // namespace wcg::cli
