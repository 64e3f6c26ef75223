#pragma once

#include <fstream>
#include <span>
#include <string>

#include "core/names.h"

namespace wcg::update {

/// A CSV file with a row of observables for each step, which grows as a chain runs.
class HistoryLog {
 public:
  /// `columns` names the step and then the observables.
  HistoryLog(std::string path, const Names& columns);

  /// Whether a file is there that this history did not begin.
  bool is_foreign(std::span<const double> history) const;

  /// Replaces the file by the whole history, one step after the other.
  void start(std::span<const double> history);
  /// Adds the steps that are new. Both throw an InputError if the file cannot be written.
  void extend(std::span<const double> history);

 private:
  std::string rows(std::span<const double> history, std::size_t first) const;

  std::string path_;
  std::string header_;
  std::size_t observables_;
  std::size_t written_ = 0;
  std::ofstream file_;
};

}  // namespace wcg::update
