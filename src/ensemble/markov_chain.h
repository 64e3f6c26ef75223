#pragma once

#include <functional>
#include <limits>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "core/names.h"
#include "gauge/gauge_action.h"
#include "lattice/gauge_field.h"
#include "lattice/random_stream.h"

namespace wcg {

/// Values by their keys in a checkpoint, such as "--beta". An empty one is not stored.
using Parameters = std::map<std::string, std::string>;
/// One of them, as a message quotes it.
std::string quoted_setting(std::string key, const std::string& value);

/// What every chain has. validate_chain() throws an InputError for values that make none.
void validate_chain(double beta, const RandomOptions& random);
Parameters chain_parameters(const std::string& command, GaugeAction action, double beta,
                            const RandomOptions& random);

/// A step could not be taken, and the chain has the links from before it.
class StepFailure : public NumericalError {
 public:
  using NumericalError::NumericalError;
};

/// A step was given up on request, and the chain has the links from before it.
class StepAbandoned : public std::exception {};

/// An algorithm that makes one gauge field from the last. Its whole state is the links, the
/// number of the step and learned(), which is all that ChainRun has to save.
class MarkovChain {
 public:
  virtual ~MarkovChain() = default;

  /// What a resumed run must share with the first, besides the lattice and the start.
  virtual Parameters parameters() const = 0;
  /// What else decides the sequence of fields, but not their distribution, and so may change.
  virtual Parameters tuning() const { return {}; }
  /// What it has learned of that by itself, and the reverse, from all lines of a checkpoint.
  virtual Parameters learned() const { return {}; }
  virtual void recall(const Parameters& /*header*/) {}
  /// For the headers of saved fields.
  virtual std::string action() const = 0;
  /// What is measured after each step.
  virtual Names observables() const = 0;
  virtual std::string backend() const = 0;
  virtual Precision precision() const = 0;
  /// The most steps for one advance(). It is 1 for a chain whose steps can fail or be abandoned.
  virtual Index longest_batch() const { return std::numeric_limits<Index>::max(); }
  /// A chain whose steps are long asks this within them, and throws a StepAbandoned once it holds.
  /// All ranks must get the same answer.
  virtual void abandon_step_if(const std::function<bool()>& /*should_stop*/) {}

  virtual void set_links(const GaugeField& gauge) = 0;
  /// What set_links() needs to restore every bit, even if rounded to precision() in between.
  virtual GaugeField links() const = 0;

  /// Takes the steps [first, end), and returns the observables of one after the other. The fields
  /// do not depend on how the steps are shared among calls.
  virtual std::vector<double> advance(Index first, Index end) = 0;
  /// Whether any of the steps changed the links, given the history of each of observables().
  virtual bool has_moved(const std::vector<std::vector<double>>& columns) const {
    return !columns.front().empty();
  }

  /// Takes the place of the seed in the options, which parameters() still gives.
  void set_stream_seed(std::uint64_t seed) { stream_seed_ = seed; }

 protected:
  RandomOptions with_stream_seed(RandomOptions random) const {
    random.seed = stream_seed_.value_or(random.seed);
    return random;
  }

 private:
  std::optional<std::uint64_t> stream_seed_;
};

}  // namespace wcg
