#include "cli/ensemble_walk.h"
#include "cli/link_options.h"
#include "cli/potential_report.h"
#include "cli/result_files.h"
#include "core/log.h"
#include "ensemble/result_store.h"

namespace wcg::cli {
namespace {

class PotentialCommand final : public Command {
 public:
  void declare(Options& options) override {
    walk_.declare(options);
    options.integer("--size", size_, 1,
                    "The longest side of a loop (default: half the shortest extent)");
    smearing_.declare(options);
    options.flag("--spatial-loops", spatial_, "Also measure the loops that lie in space");
    options.value("--fit", "T1:T2",
                  "The heights of the loops to fit (default: 3:5, or less on small ones)",
                  [this](const std::string& given) { times_ = parse_fit_range(given); });
    declare_bin_option(options, bin_size_);
    files_.declare(options, "potential", "Draw the potential and its plateaus");
    outputs_.declare(options);
  }

  bool can_use_ranks() const override { return true; }

  ExitStatus run(Report& report) override {
    outputs_.check(walk_.files("potential"), files_.outputs());
    if (size_) require_fit_inside(*size_);
    store_.emplace(files_.store_folder());
    walk_.run("measuring loops", std::bind_front(&PotentialCommand::measure, this));

    const int size = static_cast<int>(results_.files.front().temporal.size());
    results_.analyse(chain_order(walk_.members()), times_.value_or(usual_loop_times(size)),
                     bin_size_);
    warn_of_few_files(results_.files.size(), results_.potential.autocorrelation_time, bin_size_);
    walk_.describe(report);
    smearing_.describe(report, report.json());
    if (bin_size_) report.json()["bin"] = *bin_size_;
    report_potential(report, results_);
    const std::string title =
        fmt::format("Static potential on {} fields of {}", results_.files.size(),
                    to_string(walk_.geometry().lattice()));
    return std::max(walk_.status(),
                    files_.write(
                        report, [&] { return potential_csv(results_, report.json()); },
                        [&] { return potential_plot(title, results_); }));
  }

 private:
  void require_fit_inside(int size) const {
    if (times_ && (times_->first < 1 || times_->last > size)) {
      throw EnsembleWalk::BadOptions("--fit {}:{} must lie within the heights of the loops, 1:{}",
                                     times_->first, times_->last, size);
    }
  }

  int size_on(const Extents& lattice) const {
    const int shortest = std::ranges::min(lattice);
    const int size = size_.value_or(shortest / 2);
    if (size >= shortest) {
      throw EnsembleWalk::BadOptions("loops of --size {} wrap round the {} lattice; the most is {}",
                                     size, to_string(lattice), shortest - 1);
    }
    require_fit_inside(size);
    return size;
  }

  void measure(const std::string& file, const GaugeField& gauge, Context& context,
               const EnsembleWalk::ShowProgress& show_progress) {
    show_progress(0);
    const int size = size_on(gauge.geometry().lattice());
    const Communicator& ranks = gauge.geometry().ranks();
    const std::string key =
        fmt::format("{}; Wilson loops up to {}{}; smeared by {}, then {}; backend {}",
                    fingerprint(gauge), size, spatial_ ? ", also in space" : "",
                    to_string(smearing_.links), to_string(smearing_.spatial), context.name());
    nlohmann::json loops = store_->find(key, ranks);
    const bool reused = !loops.is_null();
    if (reused) {
      log::info("{}: taken from an earlier run", file);
    } else {
      const std::unique_ptr<Field> links = smearing_.apply(context, gauge);
      loops = {temporal_loops(*links, size, has_open_boundary(gauge)),
               spatial_ ? spatial_loops(*links, size) : WilsonLoops()};
      store_->save(key, loops, ranks);
    }
    results_.files.push_back({file, reused, loops.at(0), loops.at(1)});
  }

  EnsembleWalk walk_;
  std::optional<int> size_;
  SmearingOptions smearing_;
  bool spatial_ = false;
  std::optional<FitRange> times_;
  BinSize bin_size_;
  ResultFiles files_;
  Outputs outputs_;
  std::optional<ResultStore> store_;
  PotentialResults results_;
};

}  // namespace

std::unique_ptr<Command> make_potential_command() { return std::make_unique<PotentialCommand>(); }

}  // namespace wcg::cli
