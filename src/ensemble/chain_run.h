#pragma once

#include <functional>
#include <list>
#include <optional>
#include <string>
#include <vector>

#include "core/file_lock.h"
#include "ensemble/ensemble_files.h"
#include "ensemble/history_log.h"
#include "ensemble/markov_chain.h"

namespace wcg {

/// Unit links, or Haar-distributed ones.
enum class Start { cold, hot };

inline Names names_of(Start /*tag*/) { return {"cold", "hot"}; }

struct RunOptions {
  Start start = Start::cold;
  /// If set, it gives the first links instead.
  std::function<GaugeField()> load_start{};
  /// Where they come from, which the run must not write to.
  std::string start_file{};
  std::uint64_t seed = 1;
  Index thermalize = 200;
  /// The steps that count, after those. A resumed run stops at the same total.
  Index steps = 1000;
  /// 0 saves only the last field, and only if there is an output.
  Index save_every = 0;
  std::string output{};
  std::optional<io::GaugeFormat> format{};
  bool resume = false;
  bool overwrite = false;
  /// The CSV file of the history. Under `always_log`, a run that saves has one beside its output.
  std::string log{};
  bool always_log = false;
  /// The name of that file's first column.
  std::string step_name = "step";

  Index end() const { return thermalize + steps; }
};

struct RunResult {
  /// Those of the chain, and then any that only an earlier part of the run measured.
  Names observables;
  /// For each, its value after every step since the start, or NaN.
  std::vector<std::vector<double>> history;
  bool interrupted = false;
  /// Why a step failed, which ended the run; empty if none did.
  std::string failure;
  /// Why a file could not be written, which ended the run too.
  std::string write_failure;
  /// What this call did: the time is that of the steps alone.
  Index steps_taken = 0;
  double seconds = 0;
  std::vector<std::string> saved;
  /// Empty if none was written.
  std::string checkpoint;
  std::string log;
  /// The output to resume with, if an interrupted run had none and the default name was taken.
  std::string chosen_output;
};

/// Runs a chain to its end, with progress, saved fields and checkpoints.
class ChainRun {
 public:
  /// Starts or resumes the chain. Throws an InputError if that would overwrite another run's files,
  /// if another run is writing them, or if the checkpoint does not fit.
  ChainRun(MarkovChain& chain, const Geometry& geometry, const RunOptions& options);

  /// `should_stop` is asked a few times a second, or after each step if steps take longer.
  RunResult run(const std::function<bool()>& should_stop);

 private:
  void begin();
  void resume();
  void claim_files();
  void claim_log();
  /// Returns false if a live run has that name.
  bool try_lock(const std::string& path);
  void lock(const std::string& path);
  void require_start_file_kept() const;
  void require_free_names() const;
  std::optional<GaugeField> read_output() const;
  bool output_is_own() const;
  bool output_has_plaquette_of_a_step() const;
  Parameters parameters() const;
  Index next_save() const;
  void advance_to(Index end);
  void take_steps(const std::function<bool()>& should_stop);
  GaugeField field_to_save(GaugeField links) const;
  void save(bool with_configuration);
  void save_configuration(const GaugeField& links);
  void save_unasked();

  MarkovChain& chain_;
  Geometry geometry_;
  RunOptions options_;
  EnsembleFiles files_;
  bool saving_;
  std::list<FileLock> locks_;
  /// Of a run from a file, whose random numbers depend on its first links.
  std::optional<std::uint64_t> stream_seed_;
  /// The digest of the last field that this call or an earlier part of the run has saved.
  std::optional<std::string> saved_links_;
  bool predates_digests_ = false;
  Index step_ = 0;
  std::vector<double> history_;
  std::optional<HistoryLog> log_;
  RunResult result_;
};

}  // namespace wcg
