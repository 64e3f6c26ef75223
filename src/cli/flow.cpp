#include "cli/command.h"
#include "cli/ensemble_report.h"
#include "cli/flow_report.h"
#include "cli/gauge_options.h"
#include "cli/interrupt.h"
#include "cli/outputs.h"
#include "cli/plot_option.h"
#include "cli/solver_options.h"
#include "core/log.h"
#include "core/progress.h"

namespace wcg::cli {
namespace {

class FlowCommand final : public Command {
 public:
  void declare(Options& options) override {
    options.arguments("FILE", files_, "Gauge files of one size, or random or unit");
    options.value("--gauge", "FILE", "The same as FILE",
                  [this](const std::string& given) { files_.push_back(given); });
    options.real("--step", step_, fmt::format("Of the integrator (default: {})", step_));
    options.real("--time", time_, fmt::format("The flow time to reach (default: {})", time_));
    declare_bin_option(options, bin_size_);
    declare_plot_option(options, plot_, "Plot t^2 E and the topological charge");
    outputs_.declare(options);
    gauge_.declare_for_files(options);
    declare_context_options(options, context_options_);
  }

  bool can_use_ranks() const override { return true; }

  ExitStatus run(Report& report) override {
    results_.times = flow_times(step_, time_);
    if (files_.empty()) throw InputError("name at least one gauge file: wilsoncg flow FILE...");
    outputs_.check(files_, {{"--plot", plot_}});
    flow_each();

    results_.summary = summarize_in_chain_order(results_, bin_size_);
    warn_of_few_files(results_.flows.size(), results_.summary.autocorrelation_time, bin_size_);
    report_context(report, *context_, *geometry_);
    report.json().update({{"step", step_}, {"interrupted", interrupted_}});
    report_members(report, results_.members, skipped_);
    report_flow(report, results_);
    const ExitStatus plotted = save_or_log([&] {
      if (!plot_.empty()) write_plot(plot_, flow_plot(results_));
    });
    return std::max(status_, plotted);
  }

 private:
  /// A file that cannot be used is named and skipped, and an interruption keeps those that are
  /// done.
  void flow_each() {
    const Interrupt interrupt;
    Progress progress("flowing");
    for (std::size_t i = 0; i < files_.size() && !interrupted_; ++i) {
      const auto skip = [&](const Error& error, ExitStatus status) {
        log::error("skipping {}: {}", files_[i], error.what());
        skipped_.push_back({files_[i], error.what()});
        status_ = std::max(status_, status);
      };
      try {
        flow_file(files_[i], [&](double fraction) {
          Interrupt::stop_if_requested(Communicator::world());
          progress.update((static_cast<double>(i) + fraction) / static_cast<double>(files_.size()));
        });
      } catch (const InputError& error) {
        if (files_.size() == 1) throw;
        skip(error, ExitStatus::bad_input);
      } catch (const NumericalError& error) {
        if (files_.size() == 1) throw;
        skip(error, ExitStatus::failed);
      } catch (const Interrupt::Stop&) {
        if (results_.flows.empty()) throw Error("interrupted before a field was done");
        log::error("interrupted after {} of {} files", i, files_.size());
        interrupted_ = true;
        status_ = std::max(status_, ExitStatus::failed);
      }
    }
    if (results_.flows.empty())
      throw InputError("none of the {} files could be used", files_.size());
  }

  /// The first file that flows sets the lattice and the boundary.
  void flow_file(const std::string& file, const std::function<void(double)>& show_progress) {
    GaugeOptions options = gauge_;
    options.gauge = file;
    const Geometry geometry = options.geometry();
    if (geometry_) require_same_lattice(geometry.lattice(), geometry_->lattice());
    if (!context_) context_.emplace(context_options_).warn_if_software();
    const LoadedGauge gauge = options.load();
    const bool open = has_open_boundary(*gauge.field);
    if (geometry_) require_same_boundary(open, results_.open);
    results_.flows.push_back(
        wilson_flow(context_->backend(geometry), *gauge.field, results_.times, show_progress));
    results_.members.push_back({file, plaquette(*gauge.field).mean(), gauge.sites});
    results_.open = open;
    geometry_ = geometry;
  }

  Names files_;
  BinSize bin_size_;
  Outputs outputs_;
  std::optional<Context> context_;
  std::optional<Geometry> geometry_;
  FlowResults results_;
  std::vector<SkippedFile> skipped_;
  ExitStatus status_ = ExitStatus::done;
  bool interrupted_ = false;
  double step_ = 0.02;
  double time_ = 4;
  std::string plot_;
  GaugeOptions gauge_;
  ContextOptions context_options_;
};

}  // namespace

std::unique_ptr<Command> make_flow_command() { return std::make_unique<FlowCommand>(); }

}  // namespace wcg::cli
