#include "cli/command.h"
#include "cli/flow_report.h"
#include "cli/gauge_options.h"
#include "cli/plot_option.h"
#include "cli/solver_options.h"
#include "core/atomic_file.h"
#include "core/log.h"
#include "core/memory.h"
#include "core/progress.h"

namespace wcg::cli {
namespace {

class FlowCommand final : public Command {
 public:
  void declare(Options& options) override {
    options.arguments("FILE", results_.files, "Gauge files of one size, or random or unit");
    options.value("--gauge", "FILE", "The same as FILE",
                  [this](const std::string& given) { results_.files.push_back(given); });
    options.real("--step", step_, fmt::format("Of the integrator (default: {})", step_));
    options.real("--time", time_, fmt::format("The flow time to reach (default: {})", time_));
    declare_plot_option(options, plot_, "Plot t^2 E and the topological charge");
    gauge_.declare_for_files(options);
    declare_processor_options(options, engine_options_);
  }

  bool can_use_ranks() const override { return true; }

  ExitStatus run(Report& report) override {
    results_.times = update::flow_times(step_, time_);
    const Geometry geometry = common_geometry();
    if (!plot_.empty()) require_writable(plot_, Communicator::world());
    const double copies = engine_options_.backend == BackendChoice::cpu ? 3 : 1;
    require_host_bytes(copies * GaugeField::bytes_per_site * static_cast<double>(geometry.volume()),
                       fmt::format("the flow of a {} field", to_string(geometry.lattice())));
    const Processor processor(engine_options_.backend, engine_options_.device);
    processor.warn_if_software();

    flow_each(processor.executor());
    report_processor(report, processor, geometry);
    report.json()["step"] = step_;
    report_flow(report, results_);
    if (!plot_.empty()) write_plot(plot_, flow_plot(results_));
    return ExitStatus::done;
  }

 private:
  GaugeOptions options_for(const std::string& file) const {
    GaugeOptions options = gauge_;
    options.gauge = file;
    return options;
  }

  Geometry common_geometry() const {
    const std::vector<std::string>& files = results_.files;
    if (files.empty()) throw InputError("name at least one gauge file: wilsoncg flow FILE...");
    const Geometry first = options_for(files.front()).geometry();
    for (const std::string& file : files) {
      const Geometry geometry = options_for(file).geometry();
      if (geometry == first) continue;
      throw InputError("'{}' is {} but '{}' is {}; flow each size on its own", file,
                       to_string(geometry.lattice()), files.front(), to_string(first.lattice()));
    }
    return first;
  }

  void flow_each(const gpu::Executor& executor) {
    Progress progress("flowing");
    const auto show_progress = [&](double fraction) {
      progress.update((static_cast<double>(results_.flows.size()) + fraction) /
                      static_cast<double>(results_.files.size()));
    };
    for (const std::string& file : results_.files) {
      const LoadedGauge gauge = options_for(file).load();
      if (has_open_boundary(*gauge.field)) {
        log::warning("'{}' has open boundaries, which get no special weights here", file);
      }
      results_.flows.push_back(
          update::wilson_flow(executor, *gauge.field, results_.times, show_progress));
    }
  }

  FlowResults results_;
  double step_ = 0.02;
  double time_ = 4;
  std::string plot_;
  GaugeOptions gauge_;
  EngineOptions engine_options_;
};

}  // namespace

std::unique_ptr<Command> make_flow_command() { return std::make_unique<FlowCommand>(); }

}  // namespace wcg::cli
