#pragma once

#include "update/local_updater.h"
#include "update/markov_chain.h"

namespace wcg::update {

struct QuenchedOptions {
  double beta = 0;
  int overrelaxations = 3;
  RandomOptions random{};
};

/// The Wilson gauge action without quarks. A step is one sweep of heat bath and several of
/// over-relaxation.
class QuenchedChain final : public MarkovChain {
 public:
  /// Throws an InputError for options that make no chain.
  QuenchedChain(const gpu::Executor& executor, const Geometry& geometry,
                const QuenchedOptions& options);

  Parameters parameters() const override;
  Names observables() const override { return {"plaquette"}; }
  std::string backend() const override { return backend_; }
  Precision precision() const override { return updater_->precision(); }

  void set_links(const GaugeField& gauge) override { updater_->set_links(gauge); }
  GaugeField links() const override { return updater_->links(); }
  std::vector<double> advance(Index first, Index end) override;

 private:
  QuenchedOptions options_;
  std::string backend_;
  std::unique_ptr<LocalUpdater> updater_;
};

}  // namespace wcg::update
