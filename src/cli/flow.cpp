#include <filesystem>

#include "cli/ensemble_walk.h"
#include "cli/flow_report.h"
#include "cli/outputs.h"
#include "cli/plot_option.h"
#include "io/output_rules.h"

namespace wcg::cli {
namespace {

class FlowCommand final : public Command {
 public:
  void declare(Options& options) override {
    walk_.declare(options);
    options.choice("--gauge-action", action_,
                   "The action that the flow descends (default: wilson)");
    options.real("--step", step_, fmt::format("Of the integrator (default: {})", step_));
    options.real("--time", time_, fmt::format("The flow time to reach (default: {})", time_));
    declare_bin_option(options, bin_size_);
    declare_plot_option(options, plot_, "Plot t^2 E and the topological charge");
    options.text("--output", "PATTERN", pattern_,
                 "Save each flowed field; {file} in the name is filled in");
    options.choice("--format", format_, "Of those files (default: from their extension)");
    outputs_.declare(options);
  }

  bool can_use_ranks() const override { return true; }

  ExitStatus run(Report& report) override {
    results_.times = flow_times(step_, time_, action_);
    walk_.make_room_for(reach_of(action_));
    check_outputs(walk_.files("flow"));
    walk_.run("flowing", std::bind_front(&FlowCommand::flow_field, this));

    results_.members = walk_.members();
    results_.open = walk_.is_open();
    results_.summary = summarize_in_chain_order(results_, bin_size_);
    warn_of_few_files(results_.flows.size(), results_.summary.autocorrelation_time, bin_size_);
    walk_.describe(report);
    report.json().update({{"step", step_}, {"gauge_action", name(action_)}});
    if (action_ != GaugeAction::wilson) report.row("gauge action", "{}", name(action_));
    report_flow(report, results_);
    const ExitStatus plotted = save_or_log([&] {
      if (!plot_.empty()) write_plot(plot_, flow_plot(results_, action_));
    });
    return std::max({walk_.status(), saved_, plotted});
  }

 private:
  std::string output_for(const std::string& file) const {
    return filled_in(pattern_, "{file}", std::filesystem::path(file).filename());
  }

  void check_outputs(const Names& files) const {
    if (format_ && pattern_.empty()) throw InputError("--format is for the fields of --output");
    if (files.size() > 1 && !pattern_.empty() && output_for("a") == pattern_)
      throw InputError("--output needs {{file}} in its name, since there are several fields");
    std::vector<Output> outputs{{"--plot", plot_}};
    for (const std::string& file : files) {
      outputs.push_back({"--output", output_for(file),
                         [this](const std::string& path) { io::choose_format(path, format_); },
                         true});
    }
    outputs_.check(files, outputs);
  }

  void flow_field(const std::string& file, const GaugeField& gauge, Context& context,
                  const EnsembleWalk::ShowProgress& show_progress) {
    std::optional<GaugeField> flowed;
    if (!pattern_.empty()) {
      io::require_no_fixed_boundary(gauge);
      flowed.emplace(gauge.geometry());
    }
    results_.flows.push_back(wilson_flow(context.backend(gauge.geometry()), gauge, results_.times,
                                         show_progress, flowed ? &*flowed : nullptr, action_));
    if (!flowed) return;
    const std::string path = output_for(file);
    saved_ = std::max(saved_, save_or_log([&] {
                        io::write_gauge(path, *flowed, io::choose_format(path, format_));
                      }));
  }

  EnsembleWalk walk_;
  BinSize bin_size_;
  Outputs outputs_;
  FlowResults results_;
  GaugeAction action_ = GaugeAction::wilson;
  double step_ = 0.02;
  double time_ = 4;
  std::string plot_;
  std::string pattern_;
  std::optional<io::GaugeFormat> format_;
  ExitStatus saved_ = ExitStatus::done;
};

}  // namespace

std::unique_ptr<Command> make_flow_command() { return std::make_unique<FlowCommand>(); }

}  // namespace wcg::cli
