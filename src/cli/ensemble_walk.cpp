#include "cli/ensemble_walk.h"

#include "cli/interrupt.h"
#include "cli/solver_options.h"
#include "core/log.h"
#include "core/progress.h"

namespace wcg::cli {

void EnsembleWalk::declare(Options& options) {
  options.arguments("FILE", files_, "Gauge files of one size, or random or unit");
  options.value("--gauge", "FILE", "The same as FILE",
                [this](const std::string& given) { files_.push_back(given); });
  gauge_.declare_for_files(options);
  declare_context_options(options, context_options_);
}

const Names& EnsembleWalk::files(std::string_view command) const {
  if (files_.empty())
    throw InputError("name at least one gauge file: wilsoncg {} FILE...", command);
  return files_;
}

void EnsembleWalk::run(const std::string& task, const Measure& measure) {
  const Interrupt interrupt;
  Progress progress(task);
  for (std::size_t i = 0; i < files_.size() && !interrupted_; ++i) {
    const auto skip = [&](const Error& error, ExitStatus status) {
      log::error("skipping {}: {}", files_[i], error.what());
      skipped_.push_back({files_[i], error.what()});
      status_ = std::max(status_, status);
    };
    try {
      take(files_[i], measure, [&](double fraction) {
        Interrupt::stop_if_requested(Communicator::world());
        progress.update((static_cast<double>(i) + fraction) / static_cast<double>(files_.size()));
      });
    } catch (const BadOptions&) {
      throw;
    } catch (const InputError& error) {
      if (files_.size() == 1) throw;
      skip(error, ExitStatus::bad_input);
    } catch (const NumericalError& error) {
      if (files_.size() == 1) throw;
      skip(error, ExitStatus::failed);
    } catch (const Interrupt::Stop&) {
      if (members_.empty()) throw Error("interrupted before a field was done");
      log::error("interrupted after {} of {} files", i, files_.size());
      interrupted_ = true;
      status_ = std::max(status_, ExitStatus::failed);
    }
  }
  if (members_.empty()) throw InputError("none of the {} files could be used", files_.size());
}

void EnsembleWalk::take(const std::string& file, const Measure& measure,
                        const ShowProgress& show_progress) {
  GaugeOptions options = gauge_;
  options.gauge = file;
  const Geometry geometry = options.geometry();
  if (geometry_) require_same_lattice(geometry.lattice(), geometry_->lattice());
  if (!context_) context_.emplace(context_options_).warn_if_software();
  const LoadedGauge gauge = options.load();
  const bool open = has_open_boundary(*gauge.field);
  if (geometry_) require_same_boundary(open, open_);
  measure(file, *gauge.field, *context_, show_progress);
  members_.push_back({file, plaquette(*gauge.field).mean(), gauge.sites});
  open_ = open;
  geometry_ = geometry;
}

void EnsembleWalk::describe(Report& report) const {
  report_context(report, *context_, *geometry_);
  if (std::ranges::count(files_, "random") > 0) report.json()["seed"] = gauge_.seed;
  report.json()["interrupted"] = interrupted_;
  report_members(report, members_, skipped_);
}

}  // namespace wcg::cli
