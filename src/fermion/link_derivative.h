#pragma once

#include <functional>

#include "fermion/resident_links.h"
#include "gauge/hisq_derivative.h"

namespace wcg {

/// Adds up the derivatives of several terms by whichever fields they see, and then pulls all back
/// to the links at once: from HISQ's links and the clover term to the stout links, and from those
/// to the gauge field.
class LinkDerivative {
 public:
  /// Every quark sees the links with that smearing, which is stout or none.
  LinkDerivative(std::shared_ptr<ResidentLinks> links, const LinkSmearing& smearing);

  /// Adds to `sum`, as gauge/moving_links.h defines it, all that `add_terms` gives to the fields
  /// below.
  void collect(Field& sum, const std::function<void()>& add_terms);

  Field& by_links() { return *sum_; }
  Field& by_smeared_links() { return smearing_.is_none() ? *sum_ : use(smeared_, sum_->type()); }
  HisqDerivatives by_hisq_links();
  /// As in fermion/clover_derivative.h.
  Field& by_clover_leaves();

 private:
  struct Part {
    std::unique_ptr<Field> field;
    bool is_used = false;
  };

  /// It is zero at its first use within collect().
  Field& use(Part& part, const FieldType& type);
  void pull_back();

  std::shared_ptr<ResidentLinks> links_;
  LinkSmearing smearing_;
  Field* sum_ = nullptr;
  Part smeared_;
  Part less_smeared_;
  std::array<Part, 3> hisq_;
  Part leaves_;
};

}  // namespace wcg
