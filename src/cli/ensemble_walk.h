#pragma once

#include "cli/command.h"
#include "cli/ensemble_report.h"
#include "cli/gauge_options.h"
#include "runtime/context.h"

namespace wcg::cli {

/// Takes a command through the gauge files of an ensemble. The first that works sets the lattice
/// and the boundary. One that cannot be used is named and skipped, and an interruption keeps those
/// that are done.
class EnsembleWalk {
 public:
  /// Ends the walk, since no file is to blame.
  struct BadOptions : InputError {
    using InputError::InputError;
  };
  /// Hears the fraction of a field that is done, and is where an interruption takes effect.
  using ShowProgress = std::function<void(double)>;
  using Measure = std::function<void(const std::string& file, const GaugeField& gauge,
                                     Context& context, const ShowProgress& show_progress)>;

  /// The files, how to read them, and where to work.
  void declare(Options& options);
  /// Throws an InputError, which names the command, if there are none.
  const Names& files(std::string_view command) const;

  void make_room_for(int steps) { gauge_.make_room_for(steps); }
  void run(const std::string& task, const Measure& measure);

  /// The device, the lattice, and what was skipped or stands out.
  void describe(Report& report) const;
  const std::vector<EnsembleMember>& members() const { return members_; }
  const Geometry& geometry() const { return *geometry_; }
  bool is_open() const { return open_; }
  ExitStatus status() const { return status_; }

 private:
  void take(const std::string& file, const Measure& measure, const ShowProgress& show_progress);

  Names files_;
  GaugeOptions gauge_;
  ContextOptions context_options_;
  std::optional<Context> context_;
  std::optional<Geometry> geometry_;
  bool open_ = false;
  std::vector<EnsembleMember> members_;
  std::vector<SkippedFile> skipped_;
  ExitStatus status_ = ExitStatus::done;
  bool interrupted_ = false;
};

}  // namespace wcg::cli
