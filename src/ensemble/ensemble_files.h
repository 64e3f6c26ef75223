#pragma once

#include <optional>
#include <string>
#include <vector>

#include "io/gauge_format.h"
#include "lattice/gauge_field.h"

namespace wcg {

/// The names of a run's files. For the output "runs/b6.nersc" they are that file itself or, if they
/// are numbered, "runs/b6.000100.nersc" and so on; and "runs/b6.nersc.checkpoint".
class EnsembleFiles {
 public:
  /// An `output` that is empty or a folder stands for "conf.FORMAT" there. The format is by default
  /// the one that the extension names, or else ILDG; an InputError if it names another kind of
  /// file.
  EnsembleFiles(const std::string& output, std::optional<io::GaugeFormat> format, bool numbered);

  io::GaugeFormat format() const { return format_; }
  const std::string& output() const { return output_; }
  std::string checkpoint() const { return output_ + ".checkpoint"; }
  std::string log() const { return output_ + ".csv"; }
  std::string configuration(Index step) const;

  /// The files on the disk that a run with these names could write, in order.
  std::vector<std::string> existing() const;
  /// The number in the name of one of those, or 0 if it has none.
  Index step_of(const std::string& path) const;
  /// The first of the numbered files on the disk whose step is later than this one.
  std::optional<std::string> first_after(Index step) const;

  /// Gives any file in the place of this step's field a free name that ends in ".old", and warns.
  void set_aside(Index step, const Communicator& ranks) const;
  /// Returns the path.
  std::string save(const GaugeField& links, Index step, const std::string& action) const;

 private:
  std::string output_;
  io::GaugeFormat format_;
  bool numbered_;
  /// What stands before and after the number.
  std::string prefix_;
  std::string suffix_;
};

}  // namespace wcg
