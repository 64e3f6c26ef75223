#pragma once

#include "cli/command.h"
#include "cli/correlators_job.h"
#include "fermion/propagator.h"

namespace wcg::cli {

/// Where --save-propagator puts that of one quark from one source on one gauge file.
class PropagatorFile {
 public:
  PropagatorFile(const CorrelatorJob& job, const std::string& gauge_file, const Action& action,
                 const Source& source);

  /// Empty if none is to be saved.
  const std::string& path() const { return path_; }
  /// Ties a stored result to the file that was written with it.
  std::string stamp() const;

  /// Throws an InputError if vectors that solve another equation lie there.
  void require_no_other(QuarkSolver& solver, const QuarkField& sources) const;
  ExitStatus save(const QuarkField& sources, const Propagator& propagator) const;

 private:
  const CorrelatorJob& job_;
  std::string path_;
  io::Metadata metadata_;
};

}  // namespace wcg::cli
