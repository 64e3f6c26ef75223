#pragma once

#include "fermion/several_quarks.h"
#include "measure/quark_ends.h"

namespace wcg {

/// Hears of each step of a measurement as soon as it is done.
struct HadronListener {
  std::function<void(QuarkPair, const Hadrons&)> measured;
  /// Of a quark whose own hadrons are wanted.
  std::function<void(const Action&, QuarkSolver&, const QuarkField& sources)> before_solve{};
  std::function<void(const Action&, const QuarkField& sources, const Propagator&)> after_solve{};
};

/// The hadrons of some quarks on one gauge field.
class HadronMeasurement {
 public:
  /// Fixes the gauge, and throws a NumericalError if that fails. The context and the setup must
  /// outlive it.
  HadronMeasurement(Context& context, const SolveOptions& options, const Goal& goal,
                    const std::shared_ptr<const GaugeField>& gauge, std::vector<Action> quarks,
                    const HadronSetup& setup);

  /// Solves for each quark of those pairs once.
  void measure(const Source& source, const std::vector<QuarkPair>& pairs,
               const HadronListener& listener);

 private:
  struct Sources;
  struct Flavour;

  Flavour solve(const Action& action, const Sources& sources, const HadronListener* listener);
  Hadrons contract(const Flavour& quark, const Flavour& antiquark, const Source& source);

  const HadronSetup& setup_;
  Goal goal_;
  std::vector<Action> quarks_;
  std::uint64_t seed_;
  SeveralQuarks solvers_;
  QuarkEnds ends_;
};

}  // namespace wcg
