#include "ensemble/history_log.h"

#include <cmath>
#include <cstdlib>

#include "core/atomic_file.h"
#include "core/log.h"

namespace wcg {

namespace {

constexpr std::size_t longest_start = 4096;

/// Whatever line ends, quotes, separators and byte order mark an editor or a spreadsheet has used.
std::vector<std::string_view> cells_of(std::string_view text) {
  std::vector<std::string_view> cells = split(text, ",;\t\r\n\" \xef\xbb\xbf");
  std::erase(cells, "");
  return cells;
}

}  // namespace

HistoryLog::HistoryLog(std::string path, const Names& columns, const Communicator& ranks)
    : path_(std::move(path)),
      header_(join(columns, ",") + '\n'),
      observables_(columns.size() - 1),
      ranks_(ranks) {}

void HistoryLog::require_free(bool resumed, std::span<const double> history) const {
  ranks_.on_first([&] {
    std::ifstream file(path_, std::ios::binary);
    std::string start(longest_start, '\0');
    start.resize(file.read(start.data(), std::ssize(start)).gcount());
    if (start.empty() || (resumed && began(start, history))) return;
    throw InputError(
        "'{}' is from another run; replace it with `overwrite`, or choose another `csv`", path_);
  });
}

// The first columns and the first value tell one run from another; later ones follow the tuning. A
// spreadsheet keeps only some digits.
bool HistoryLog::began(std::string_view start, std::span<const double> history) const {
  std::vector<std::string_view> columns = cells_of(header_);
  columns.resize(std::min<std::size_t>(columns.size(), 8));
  std::string text(start);
  // Spreadsheets that part cells by semicolons write decimal commas.
  if (text.find(';') != std::string::npos) std::ranges::replace(text, ',', '.');
  const std::vector<std::string_view> cells = cells_of(text);
  if (std::ranges::mismatch(columns, cells).in1 != columns.end()) return false;
  const auto first_row = std::ranges::find(cells, "1");
  if (history.empty() || cells.end() - first_row < 2) return true;
  const std::string first_value(first_row[1]);
  return std::abs(std::strtod(first_value.c_str(), nullptr) - history.front()) < 1e-6;
}

void HistoryLog::start(std::span<const double> history) {
  write_text_file(path_, header_ + rows(history, 0), ranks_);
  written_ = history.size();
  if (ranks_.is_first()) file_.open(path_, std::ios::app | std::ios::binary);
}

void HistoryLog::extend(std::span<const double> history) {
  if (!file_.is_open()) return;
  file_ << rows(history, written_) << std::flush;
  written_ = history.size();
  if (file_) return;
  log::warning("cannot add to '{}', so it ends here; is the disk full?", path_);
  file_.close();
}

std::string HistoryLog::rows(std::span<const double> history, std::size_t first) const {
  std::string text;
  for (std::size_t i = first; i < history.size(); i += observables_) {
    text += std::to_string(i / observables_ + 1);
    for (const double value : history.subspan(i, observables_))
      text += std::isnan(value) ? "," : fmt::format(",{}", value);
    text += '\n';
  }
  return text;
}

}  // namespace wcg
