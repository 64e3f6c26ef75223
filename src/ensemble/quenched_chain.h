#pragma once

#include "ensemble/markov_chain.h"
#include "lattice/backend.h"

namespace wcg {

struct QuenchedOptions {
  double beta = 0;
  int overrelaxations = 3;
  RandomOptions random{};
  GaugeAction action = GaugeAction::wilson;
};

/// A gauge action without quarks. A step is one sweep of heat bath and several of
/// over-relaxation.
class QuenchedChain final : public MarkovChain {
 public:
  /// Throws an InputError for options that make no chain.
  QuenchedChain(Backend& backend, const QuenchedOptions& options);

  Parameters parameters() const override;
  std::string action() const override {
    return to_string(options_.action, options_.beta) + "; quenched";
  }
  Names observables() const override { return {"plaquette"}; }
  std::string backend() const override { return links_->backend().name(); }
  Precision precision() const override { return links_->type().precision(); }

  void set_links(const GaugeField& gauge) override { copy(gauge, *links_); }
  GaugeField links() const override { return GaugeField::of(*links_); }
  std::vector<double> advance(Index first, Index end) override;

 private:
  QuenchedOptions options_;
  std::unique_ptr<Field> links_;
};

}  // namespace wcg
