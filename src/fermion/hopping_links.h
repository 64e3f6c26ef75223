#pragma once

#include "gauge/hisq_links.h"
#include "lattice/derived_field.h"

namespace wcg {

class ResidentLinks;

/// The links that an operator hops along, as derived fields: smeared, then with phases and
/// anisotropy, then made into HISQ's, and last in the operator's storage.
class HoppingLinks {
 public:
  /// The links must outlive it.
  HoppingLinks(ResidentLinks& links, const Action& action) : links_(links), action_(action) {}

  /// Whether that action has the same.
  bool serves(const Action& action) const;
  void provide(DiracTerms& terms, Backend& backend);
  /// No element is larger, before HISQ's smearing.
  double bound() const;

 private:
  const Field& weighted();
  void update_hisq_links(const Field& thin);

  ResidentLinks& links_;
  Action action_;
  DerivedField weighted_;
  Copies copies_;
  HisqLinks hisq_;
  Index hisq_version_ = -1;
  Copies naik_copies_;
};

/// Of the links of an operator in that storage. `bound` is on their elements.
Storage hopping_storage(const Storage& storage, double bound = 1);

}  // namespace wcg
