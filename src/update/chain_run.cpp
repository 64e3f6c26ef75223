#include "update/chain_run.h"

#include <filesystem>

#include "core/log.h"
#include "core/progress.h"
#include "update/checkpoint.h"

namespace wcg::update {
namespace {

// Steps are queued in batches that grow to this length, so that a device rarely waits for the host.
constexpr double seconds_per_batch = 0.1;
constexpr double seconds_between_checkpoints = 300;
// In a checkpoint's header until the first field is saved.
constexpr const char* unsaved_key = "unsaved";

std::vector<std::vector<double>> to_columns(const std::vector<double>& rows, std::size_t count) {
  std::vector<std::vector<double>> columns(count);
  for (std::size_t i = 0; i < rows.size(); ++i) columns[i % count].push_back(rows[i]);
  return columns;
}

}  // namespace

ChainRun::ChainRun(MarkovChain& chain, const Geometry& geometry, const RunOptions& options)
    : chain_(chain),
      geometry_(geometry),
      options_(options),
      files_(options.output, options.format, options.save_every > 0),
      saving_(!options.output.empty() || options.save_every > 0 || options.format ||
              options.resume) {
  options.resume ? resume() : begin();
  claim_log();
}

RunResult ChainRun::run(const std::function<bool()>& should_stop) {
  // From now on another run finds these names taken.
  if (saving_ && !options_.resume) save(false);
  if (log_) log_->start(history_);
  const Index first = step_;
  Progress progress("updating");
  Stopwatch since_checkpoint;
  Index batch = 1;
  // Clocks and signals differ among ranks, so they vote.
  const Communicator& ranks = geometry_.ranks();
  while (step_ < options_.end() && !ranks.any(should_stop())) {
    const Index save_at = next_save();
    const Index end = std::min({step_ + batch, save_at, options_.end()});
    const bool whole_batch = end == step_ + batch;
    const Stopwatch clock;
    try {
      advance_to(end);
    } catch (const StepFailure& failure) {
      result_.failure = failure.what();
      break;
    } catch (const StepAbandoned&) {
      break;
    }
    result_.seconds += clock.seconds();
    if (whole_batch && ranks.all(clock.seconds() < seconds_per_batch)) {
      batch = std::min(2 * batch, chain_.longest_batch());
    }
    if (log_) log_->extend(history_);

    if (saving_ && (step_ == save_at || step_ == options_.end() ||
                    ranks.any(since_checkpoint.seconds() > seconds_between_checkpoints))) {
      save(step_ == save_at);
      since_checkpoint = {};
    }
    progress.update(static_cast<double>(step_ - first) /
                    static_cast<double>(options_.end() - first));
  }
  result_.interrupted = step_ < options_.end() && result_.failure.empty();
  if (step_ < options_.end()) saving_ ? save(false) : save_unasked();
  result_.steps_taken = step_ - first;
  result_.history = to_columns(history_, chain_.observables().size());
  return result_;
}

void ChainRun::begin() {
  if (saving_) claim_files();
  if (options_.load_start) {
    chain_.set_links(options_.load_start());
  } else {
    chain_.set_links(options_.start == Start::hot ? GaugeField::random(geometry_, options_.seed)
                                                  : GaugeField::unit(geometry_));
  }
  if (options_.save_every > options_.steps) {
    log::warning("--save-every is more than the whole run, so only a checkpoint will be saved");
  }
}

void ChainRun::resume() {
  const std::string path = files_.checkpoint();
  if (std::error_code ignored; !std::filesystem::exists(path, ignored)) {
    throw InputError("there is no '{}' to resume from; give that run's --output, or drop --resume",
                     path);
  }
  Checkpoint checkpoint =
      read_checkpoint(path, parameters(), geometry_, std::ssize(chain_.observables()));
  if (checkpoint.steps > options_.end()) {
    throw InputError(
        "'{}' is already {} steps past thermalization, and {} were asked for; ask for more", path,
        checkpoint.steps - options_.thermalize, options_.steps);
  }
  if (checkpoint.backend != chain_.backend()) {
    log::warning("this run came from --backend {}; on {} it is as valid, but rounds differently",
                 checkpoint.backend, chain_.backend());
  }
  for (const auto& [option, value] : chain_.tuning()) {
    if (checkpoint.parameters[option] == value) continue;
    log::warning("this run had {} {}, and goes on with {}", option, checkpoint.parameters[option],
                 value);
  }
  files_.prepare(geometry_.ranks());
  chain_.set_links(checkpoint.links);
  step_ = checkpoint.steps;
  has_saved_ = !checkpoint.parameters.contains(unsaved_key);
  // The next field may be this run's own: a kill between a save and its checkpoint leaves it.
  if (const auto later = files_.first_after(next_save()); later && !options_.overwrite) {
    throw InputError(
        "'{}' lies past the checkpoint at step {}, so it is from another run; move such files "
        "away, or add --overwrite to replace them",
        *later, step_);
  }
  history_ = std::move(checkpoint.history);
  result_.checkpoint = path;
  log::info("resuming from '{}' after step {} of {}", path, step_, options_.end());
}

void ChainRun::claim_files() {
  std::vector<std::string> taken = files_.existing();
  if (!taken.empty() && !options_.overwrite) {
    throw InputError(
        "'{}' is from another run; continue that with --resume, replace it with --overwrite, or "
        "choose another --output",
        taken.front());
  }
  files_.prepare(geometry_.ranks());
  std::erase(taken, files_.checkpoint());
  const Index stride = options_.save_every > 0 ? options_.save_every : options_.steps;
  for (Index step = next_save(); step <= options_.end() && !taken.empty(); step += stride) {
    std::erase(taken, files_.configuration(step));
  }
  if (taken.empty()) return;
  log::warning("this run will not replace {} of the old one's files, such as '{}'; keep them apart",
               taken.size(), taken.front());
}

void ChainRun::claim_log() {
  const bool beside_output = options_.log.empty() && options_.always_log && saving_;
  result_.log = beside_output ? files_.log() : options_.log;
  if (result_.log.empty()) return;
  Names columns = chain_.observables();
  columns.insert(columns.begin(), options_.step_name);
  log_.emplace(result_.log, columns, geometry_.ranks());
  if (!options_.overwrite) log_->require_free(options_.resume, history_);
}

Parameters ChainRun::parameters() const {
  Parameters parameters = chain_.parameters();
  parameters.insert({{"--lattice", to_string(geometry_.lattice())},
                     {"--start", options_.load_start ? "from a file" : name(options_.start)},
                     {"--thermalize", std::to_string(options_.thermalize)},
                     {"--save-every", std::to_string(options_.save_every)},
                     {"--format", name(files_.format())}});
  return parameters;
}

Index ChainRun::next_save() const {
  if (options_.save_every == 0) return options_.end();
  const Index saves = std::max<Index>(step_ - options_.thermalize, 0) / options_.save_every;
  return options_.thermalize + (saves + 1) * options_.save_every;
}

void ChainRun::advance_to(Index end) {
  const std::vector<double> values = chain_.advance(step_, end);
  if (!std::ranges::all_of(values, [](double value) { return std::isfinite(value); })) {
    throw NumericalError("the links stopped being finite after step {}; run 'wilsoncg verify'",
                         step_);
  }
  history_.insert(history_.end(), values.begin(), values.end());
  step_ = end;
}

// The field goes first, so that a kill in between leaves no gap in the resumed ensemble.
void ChainRun::save(bool with_configuration) {
  GaugeField links = chain_.links();
  if (with_configuration) save_configuration(links);
  Parameters header = parameters();
  header.merge(chain_.tuning());
  if (!has_saved_) header[unsaved_key] = "yes";
  write_checkpoint(files_.checkpoint(), {header, chain_.backend(), chain_.precision(), step_,
                                         history_, std::move(links)});
  result_.checkpoint = files_.checkpoint();
}

void ChainRun::save_configuration(const GaugeField& links) {
  const bool replaces_own = options_.save_every == 0 && has_saved_;
  if (!replaces_own && !options_.overwrite) files_.set_aside(step_, geometry_.ranks());
  result_.saved.push_back(files_.save(links, step_));
  has_saved_ = true;
}

void ChainRun::save_unasked() {
  try {
    for (int number = 2; !options_.overwrite && geometry_.ranks().any(!files_.existing().empty());
         ++number) {
      result_.chosen_output = fmt::format("conf-{}.{}", number, name(files_.format()));
      files_ = EnsembleFiles(result_.chosen_output, files_.format(), false);
    }
    files_.prepare(geometry_.ranks());
    save(false);
  } catch (const InputError& error) {
    log::warning("the run is not saved: {}", error.what());
  }
}

}  // namespace wcg::update
