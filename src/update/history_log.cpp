#include "update/history_log.h"

#include "core/atomic_file.h"

namespace wcg::update {

HistoryLog::HistoryLog(std::string path, const Names& columns)
    : path_(std::move(path)),
      header_(join(columns, ",") + '\n'),
      observables_(columns.size() - 1) {}

bool HistoryLog::is_foreign(std::span<const double> history) const {
  const std::string expected =
      header_ + rows(history.first(std::min(history.size(), observables_)), 0);
  std::string found(expected.size(), '\0');
  std::ifstream file(path_, std::ios::binary);
  file.read(found.data(), std::ssize(found));
  found.resize(file.gcount());
  return !expected.starts_with(found);
}

void HistoryLog::start(std::span<const double> history) {
  write_text_file(path_, header_ + rows(history, 0));
  written_ = history.size();
  file_.open(path_, std::ios::app | std::ios::binary);
}

void HistoryLog::extend(std::span<const double> history) {
  file_ << rows(history, written_) << std::flush;
  written_ = history.size();
  if (!file_) throw InputError("cannot add to '{}'; is the disk full?", path_);
}

std::string HistoryLog::rows(std::span<const double> history, std::size_t first) const {
  std::string text;
  for (std::size_t i = first; i < history.size(); i += observables_) {
    text += std::to_string(i / observables_ + 1);
    for (const double value : history.subspan(i, observables_)) text += fmt::format(",{}", value);
    text += '\n';
  }
  return text;
}

}  // namespace wcg::update
