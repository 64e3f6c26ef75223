#pragma once

#include "ensemble/markov_chain.h"
#include "hmc/condensate.h"
#include "hmc/hmc_options.h"
#include "hmc/step_tuner.h"

namespace wcg {

/// Means over the trajectories that a chain has run itself; NaN if there are none.
struct TrajectoryTimes {
  double seconds = NAN;
  double solver_seconds = NAN;
  /// By the name of a term: the time of its first force, times their number.
  std::map<std::string, double> force_seconds{};
};

/// Hybrid Monte Carlo. A step is one trajectory, with its accept step and its measurements.
class HmcChain final : public MarkovChain {
 public:
  HmcChain(Context& context, const Geometry& geometry, const HmcOptions& options);

  Parameters parameters() const override;
  Parameters tuning() const override;
  Parameters learned() const override;
  void recall(const Parameters& header) override;
  std::string action() const override { return action_text(options_); }
  Names observables() const override;
  std::string backend() const override { return space_.links().backend().name(); }
  Precision precision() const override { return space_.links().type().precision(); }
  Index longest_batch() const override { return 1; }
  void abandon_step_if(const std::function<bool()>& should_stop) override {
    should_stop_ = should_stop;
  }

  void set_links(const GaugeField& gauge) override { space_.set_links(gauge); }
  GaugeField links() const override { return GaugeField::of(space_.links()); }
  std::vector<double> advance(Index first, Index end) override;
  bool has_moved(const std::vector<std::vector<double>>& columns) const override;

  int steps() const { return scales_.front().steps; }
  bool uses_multigrid() const { return uses_multigrid_; }
  Names describe_terms() const;
  /// Without the first trajectory, which compiles shaders, unless it is the only one.
  TrajectoryTimes times() const;

 private:
  struct Proposal {
    GaugeMeasurement before;
    double dh;
    /// Whether dH stayed below 1 for each site, and no force blew up.
    bool stable;
  };

  /// Moves the links to the end of that trajectory, in `refinement` times the usual steps.
  Proposal propose(Index number, int refinement = 1);
  /// Halves the steps of an unstable trajectory, a few times at most. This breaks detailed balance.
  Proposal propose_stably(Index number);
  std::vector<double> trajectory(Index number);
  void note_verdict(Index number, double dh, bool accepted);
  void consider_multigrid();
  void tune(Index number, double dh);
  RandomStream stream(RandomUse use, Index trajectory, int part = 0) const;

  HmcOptions options_;
  PhaseSpace space_;
  QuarkContext context_;
  std::vector<TimeScale> scales_;
  /// Until the steps are held.
  std::optional<StepTuner> tuner_;
  /// Until the first trajectory.
  bool is_guess_ = !options_.steps;
  bool uses_multigrid_ = false;
  std::unique_ptr<Condensate> condensate_;
  std::vector<TrajectoryTimes> times_;
  std::function<bool()> should_stop_;
  Index rejections_in_a_row_ = 0;
};

}  // namespace wcg
