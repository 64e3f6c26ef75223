#include "ensemble/chain_run.h"

#include <filesystem>

#include "core/atomic_file.h"
#include "core/log.h"
#include "core/progress.h"
#include "ensemble/checkpoint.h"
#include "gauge/gauge_transformation.h"
#include "io/gauge_file.h"
#include "io/output_rules.h"
#include "lattice/gauge_digest.h"
#include "lattice/gauge_observables.h"

namespace wcg {
namespace {

// Steps are queued in batches that grow to this length, so that a device rarely waits for the host.
constexpr double seconds_per_batch = 0.1;
constexpr double seconds_between_checkpoints = 300;
// In a checkpoint's header until the first field is saved.
constexpr const char* unsaved_key = "unsaved";
constexpr const char* saved_links_key = "saved_links";
constexpr const char* stream_seed_key = "stream_seed";

std::string digest_text(const GaugeField& links) {
  return fmt::format("{:016x}", portable_digest(links));
}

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
  result_.observables = chain.observables();
  if (saving_) require_start_file_kept();
  options.resume ? resume() : begin();
  if (stream_seed_) chain_.set_stream_seed(*stream_seed_);
  claim_log();
}

RunResult ChainRun::run(const std::function<bool()>& should_stop) {
  // From now on another run finds these names taken.
  if (saving_ && !options_.resume) save(false);
  if (log_) log_->start(history_);
  const Index first = step_;
  try {
    take_steps(should_stop);
    if (step_ < options_.end()) saving_ ? save(false) : save_unasked();
  } catch (const InputError& error) {
    result_.write_failure = error.what();
  }
  result_.interrupted =
      step_ < options_.end() && result_.failure.empty() && result_.write_failure.empty();
  result_.steps_taken = step_ - first;
  result_.history = to_columns(history_, result_.observables.size());
  return result_;
}

void ChainRun::take_steps(const std::function<bool()>& should_stop) {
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
    const WorkClock clock;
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
}

void ChainRun::begin() {
  if (saving_) claim_files();
  if (options_.load_start) {
    // With the seed alone, each job of a chain of jobs would draw the numbers of the one before.
    const GaugeField start = options_.load_start();
    stream_seed_ = seed_for_field(options_.seed, start);
    chain_.set_links(start);
  } else {
    chain_.set_links(options_.start == Start::hot ? GaugeField::random(geometry_, options_.seed)
                                                  : GaugeField::unit(geometry_));
  }
  if (options_.save_every > options_.steps) {
    log::warning("`save_every` is more than the whole run, so only a checkpoint will be saved");
  }
}

void ChainRun::resume() {
  const std::string path = files_.checkpoint();
  if (std::error_code ignored; !std::filesystem::exists(path, ignored)) {
    throw InputError("there is no '{}' to resume from; give that run's `output`, or drop `resume`",
                     path);
  }
  lock(files_.checkpoint());
  Checkpoint checkpoint = read_checkpoint(path, parameters(), geometry_, chain_.observables());
  if (checkpoint.steps > options_.end()) {
    throw InputError(
        "'{}' is already {} steps past thermalization, and {} were asked for; ask for more", path,
        checkpoint.steps - options_.thermalize, options_.steps);
  }
  if (checkpoint.backend != chain_.backend()) {
    log::warning("this run came from `backend {}`; on {} it is as valid, but rounds differently",
                 checkpoint.backend, chain_.backend());
  }
  chain_.recall(checkpoint.parameters);
  for (const auto& [option, value] : chain_.tuning()) {
    const std::string& stored = checkpoint.parameters[option];
    if (stored == value) continue;
    log::warning("this run had {}, and goes on with {}",
                 quoted_setting(option, stored.empty() ? "unset" : stored),
                 value.empty() ? "the default" : value);
  }
  chain_.set_links(checkpoint.links);
  step_ = checkpoint.steps;
  result_.observables = checkpoint.observables;
  history_ = std::move(checkpoint.history);
  const Parameters& header = checkpoint.parameters;
  if (header.contains(stream_seed_key)) {
    stream_seed_ = parse_integer(header.at(stream_seed_key), "the checkpoint's stream seed", 0);
  }
  if (header.contains(saved_links_key)) {
    saved_links_ = header.at(saved_links_key);
  } else if (!header.contains(unsaved_key)) {
    // A checkpoint of release 0.1 has no digest, but a finished run's has the links themselves.
    saved_links_ = digest_text(field_to_save(std::move(checkpoint.links)));
    predates_digests_ = true;
  }
  if (!options_.overwrite) require_free_names();
  result_.checkpoint = path;
  log::info("resuming from '{}' after step {} of {}", path, step_, options_.end());
}

void ChainRun::require_free_names() const {
  // The next field may be this run's own: a kill between a save and its checkpoint leaves it.
  if (const auto later = files_.first_after(next_save())) {
    throw InputError(
        "'{}' lies past the checkpoint at step {}, so it is from another run; move such files "
        "away, or add `overwrite` to replace them",
        *later, step_);
  }
  if (options_.save_every > 0 || step_ == options_.end() || output_is_own()) return;
  // A field that may well be this run's is set aside, and does not stop it.
  if (predates_digests_ && output_has_plaquette_of_a_step()) return;
  io::require_no_links_at(files_.output(),
                          "it is not the field that this run last saved, so move it away, or add "
                          "`overwrite` to replace it",
                          geometry_.ranks());
}

std::optional<GaugeField> ChainRun::read_output() const {
  try {
    const io::ReadOptions reading{.lattice = geometry_.lattice(),
                                  .split = {geometry_.ranks(), geometry_.grid()},
                                  .quiet = true};
    return io::read_gauge(files_.output(), reading).field;
  } catch (const InputError&) {
    return std::nullopt;
  }
}

bool ChainRun::output_is_own() const {
  const std::optional<GaugeField> field = saved_links_ ? read_output() : std::nullopt;
  return field && digest_text(*field) == saved_links_;
}

bool ChainRun::output_has_plaquette_of_a_step() const {
  const std::optional<GaugeField> field = read_output();
  if (!field) return false;
  const double found = plaquette(*field).mean();
  const double rounding = chain_.precision() == Precision::double_ ? 1e-8 : 3e-7;
  return std::ranges::any_of(to_columns(history_, result_.observables.size()).front(),
                             [&](double of_step) { return std::abs(of_step - found) < rounding; });
}

void ChainRun::require_start_file_kept() const {
  if (options_.start_file.empty()) return;
  if (options_.save_every == 0) return io::require_not_input(files_.output(), options_.start_file);
  for (const std::string& path : files_.existing()) {
    const Index counted = files_.step_of(path) - options_.thermalize;
    const bool is_written =
        counted > 0 && counted <= options_.steps && counted % options_.save_every == 0;
    if (is_written || path == files_.checkpoint()) io::require_not_input(path, options_.start_file);
  }
}

bool ChainRun::try_lock(const std::string& path) {
  require_writable(path, geometry_.ranks());
  return locks_.emplace_back(path, geometry_.ranks()).is_held();
}

void ChainRun::lock(const std::string& path) {
  if (try_lock(path)) return;
  throw InputError("another run is writing '{}' now; let it end, or choose another name", path);
}

void ChainRun::claim_files() {
  lock(files_.checkpoint());
  std::vector<std::string> taken = files_.existing();
  if (!taken.empty() && !options_.overwrite) {
    throw InputError(
        "'{}' is from another run; continue that with `resume`, replace it with `overwrite`, or "
        "choose another `output`",
        taken.front());
  }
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
  Names columns = result_.observables;
  columns.insert(columns.begin(), options_.step_name);
  io::require_not_input(result_.log, options_.start_file);
  lock(result_.log);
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
  const auto measured = std::ssize(values) / (end - step_);
  for (auto row = values.begin(); row != values.end(); row += measured) {
    history_.insert(history_.end(), row, row + measured);
    history_.resize(history_.size() + result_.observables.size() - measured, NAN);
  }
  step_ = end;
}

GaugeField ChainRun::field_to_save(GaugeField links) const {
  // If every step was rejected, a job that starts from these links would be rejected in the same
  // way, and so on for ever. A gauge transformation gives it new numbers and changes no physics.
  if (stream_seed_ && !chain_.has_moved(to_columns(history_, result_.observables.size()))) {
    links = GaugeTransformation(geometry_, *stream_seed_)(links);
  }
  parallel_for(std::ssize(links.links()), [&](Index i) { reunitarize(links.links()[i]); });
  return links;
}

// The field goes first, so that a kill in between leaves no gap in the resumed ensemble.
void ChainRun::save(bool with_configuration) {
  GaugeField links = chain_.links();
  require_unitary_result(links);
  if (with_configuration) save_configuration(links);
  Parameters header = parameters();
  header.merge(chain_.tuning());
  header.merge(chain_.learned());
  header[saved_links_ ? saved_links_key : unsaved_key] = saved_links_.value_or("yes");
  if (stream_seed_) header[stream_seed_key] = std::to_string(*stream_seed_);
  write_checkpoint(files_.checkpoint(), {header, chain_.backend(), chain_.precision(), step_,
                                         result_.observables, history_, std::move(links)});
  result_.checkpoint = files_.checkpoint();
}

void ChainRun::save_configuration(const GaugeField& links) {
  const bool may_replace = options_.overwrite || (options_.save_every == 0 && output_is_own());
  if (!may_replace) files_.set_aside(step_, geometry_.ranks());
  const GaugeField field = field_to_save(links);
  result_.saved.push_back(files_.save(field, step_, chain_.action()));
  saved_links_ = digest_text(field);
}

void ChainRun::save_unasked() {
  const auto is_free = [this] {
    return try_lock(files_.checkpoint()) &&
           (options_.overwrite || geometry_.ranks().all(files_.existing().empty()));
  };
  try {
    for (int number = 2; !is_free(); ++number) {
      result_.chosen_output = fmt::format("conf-{}.{}", number, name(files_.format()));
      files_ = EnsembleFiles(result_.chosen_output, files_.format(), false);
    }
    save(false);
  } catch (const InputError& error) {
    log::warning("the run is not saved: {}", error.what());
  }
}

}  // namespace wcg
