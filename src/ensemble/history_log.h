#pragma once

#include <fstream>
#include <span>
#include <string>

#include "core/communicator.h"
#include "core/names.h"

namespace wcg {

/// A CSV file with a row of observables for each step, which grows as a chain runs. A history holds
/// them one step after the other. Of several ranks, the first writes.
class HistoryLog {
 public:
  /// `columns` names the step and then the observables.
  HistoryLog(std::string path, const Names& columns, const Communicator& ranks);

  /// Throws an InputError if a file is there, unless a `resumed` run with this history began it.
  void require_free(bool resumed, std::span<const double> history) const;

  /// Replaces the file by the whole history.
  void start(std::span<const double> history);
  /// Adds the steps that are new. A checkpoint holds them too, so a failure only draws a warning.
  void extend(std::span<const double> history);

 private:
  bool began(std::string_view start, std::span<const double> history) const;
  std::string rows(std::span<const double> history, std::size_t first) const;

  std::string path_;
  std::string header_;
  std::size_t observables_;
  Communicator ranks_;
  std::size_t written_ = 0;
  std::ofstream file_;
};

}  // namespace wcg
