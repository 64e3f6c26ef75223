#include "update/history_log.h"

#include "core/atomic_file.h"
#include "core/log.h"

namespace wcg::update {

HistoryLog::HistoryLog(std::string path, const Names& columns, const Communicator& ranks)
    : path_(std::move(path)),
      header_(join(columns, ",") + '\n'),
      observables_(columns.size() - 1),
      ranks_(ranks) {
  require_writable(path_, ranks_);
}

void HistoryLog::require_free(bool resumed, std::span<const double> history) const {
  ranks_.on_first([&] {
    const std::string own =
        header_ + rows(history.first(std::min(history.size(), observables_)), 0);
    std::string found(own.size(), '\0');
    std::ifstream file(path_, std::ios::binary);
    file.read(found.data(), std::ssize(found));
    found.resize(file.gcount());
    if (found.empty() || (resumed && own.starts_with(found))) return;
    throw InputError(
        "'{}' is from another run; replace it with --overwrite, or choose another --csv", path_);
  });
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
    for (const double value : history.subspan(i, observables_)) text += fmt::format(",{}", value);
    text += '\n';
  }
  return text;
}

}  // namespace wcg::update
