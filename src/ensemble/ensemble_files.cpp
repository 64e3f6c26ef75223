#include "ensemble/ensemble_files.h"

#include <cstdlib>
#include <filesystem>

#include "core/log.h"
#include "io/gauge_file.h"
#include "io/output_rules.h"

namespace wcg {
namespace {

namespace fs = std::filesystem;

bool is_number_between(std::string_view text, std::string_view prefix, std::string_view suffix) {
  if (!text.starts_with(prefix)) return false;
  text.remove_prefix(prefix.size());
  const std::size_t digits = text.find_first_not_of("0123456789");
  return digits > 0 && digits != std::string_view::npos && text.substr(digits) == suffix;
}

}  // namespace

EnsembleFiles::EnsembleFiles(const std::string& output, std::optional<io::GaugeFormat> format,
                             bool numbered)
    : output_(output),
      format_(format.value_or(io::format_from_extension(output).value_or(io::GaugeFormat::ildg))),
      numbered_(numbered),
      suffix_("." + name(format_)) {
  std::error_code ignored;
  if (!fs::path(output).has_filename() || fs::is_directory(output, ignored)) {
    output_ = fs::path(output) / ("conf" + suffix_);
  }
  fs::path stem = output_;
  if (io::format_from_extension(output_)) {
    suffix_ = stem.extension();
    stem.replace_extension();
  } else if (!format) {
    io::require_fitting_extension(output_, {}, "give a gauge format's ending, such as .ildg");
  }
  prefix_ = stem.string() + '.';
}

std::string EnsembleFiles::configuration(Index step) const {
  return numbered_ ? fmt::format("{}{:06}{}", prefix_, step, suffix_) : output_;
}

std::vector<std::string> EnsembleFiles::existing() const {
  std::vector<std::string> found;
  std::error_code ignored;
  if (fs::exists(checkpoint(), ignored)) found.push_back(checkpoint());
  if (!numbered_) {
    if (fs::exists(output_, ignored)) found.push_back(output_);
    return found;
  }
  const fs::path folder = fs::path(prefix_).parent_path();
  const std::string start = fs::path(prefix_).filename();
  for (const auto& entry : fs::directory_iterator(folder.empty() ? "." : folder, ignored)) {
    const std::string file = entry.path().filename();
    if (is_number_between(file, start, suffix_)) found.push_back(folder / file);
  }
  std::ranges::sort(found);
  return found;
}

Index EnsembleFiles::step_of(const std::string& path) const {
  if (!numbered_ || path == checkpoint()) return 0;
  const std::string file = fs::path(path).filename();
  return std::strtoll(&file[fs::path(prefix_).filename().string().size()], nullptr, 10);
}

std::optional<std::string> EnsembleFiles::first_after(Index step) const {
  for (const std::string& path : existing()) {
    if (step_of(path) > step) return path;
  }
  return std::nullopt;
}

void EnsembleFiles::set_aside(Index step, const Communicator& ranks) const {
  ranks.on_first([&] {
    const std::string path = configuration(step);
    std::error_code error;
    if (!fs::is_regular_file(path, error)) return;
    std::string kept = path + ".old";
    for (int number = 2; fs::exists(kept, error); ++number) {
      kept = fmt::format("{}.{}.old", path, number);
    }
    fs::rename(path, kept, error);
    if (error) {
      throw InputError("cannot rename '{}' to '{}': {}; move it away, and go on with `resume`",
                       path, kept, error.message());
    }
    log::warning("'{}' was there already, left by a kill or by another run; it is kept as '{}'",
                 path, kept);
  });
}

std::string EnsembleFiles::save(const GaugeField& links, Index step,
                                const std::string& action) const {
  io::WriteOptions options{.action = action};
  // Asked for, the rounding draws no warning for each file.
  if (format_ == io::GaugeFormat::milc) options.precision = Precision::single;
  std::string path = configuration(step);
  io::write_gauge(path, links, format_, options);
  return path;
}

}  // namespace wcg
