#pragma once

#include <memory>
#include <vector>

#include "fermion/clover_term.h"
#include "fermion/hopping_links.h"
#include "lattice/gauge_field.h"

namespace wcg {

/// What decides how links may be stored.
struct LinkFacts {
  /// How far they are from SU(3), as the largest error in an element.
  double su3_defect = 0;
  /// Whether single precision holds every one exactly, as it does those of many files.
  bool fit_single = false;
  bool is_open = false;

  static LinkFacts of(const GaugeField& gauge);
};

/// A gauge field in one place, the host or a device, and all that operators derive from it there.
/// That is built when it is first needed, and again once the links have changed.
class ResidentLinks {
 public:
  /// Derived fields are built on `backend`, in `precision`.
  ResidentLinks(Backend& backend, Precision precision, std::shared_ptr<const Field> links,
                const LinkFacts& facts = {})
      : backend_(backend), precision_(precision), links_(std::move(links)), facts_(facts) {}

  /// Uploads the links, unless the back end can reach them. The storage is that of the most precise
  /// operator that will use them.
  static std::shared_ptr<ResidentLinks> on(Backend& backend,
                                           const std::shared_ptr<const GaugeField>& gauge,
                                           const LinkFacts& facts, const Storage& finest = {});

  Backend& backend() const { return backend_; }
  Precision precision() const { return precision_; }
  const Field& field() const { return *links_; }
  const LinkFacts& facts() const { return facts_; }

  const Field& smeared(const LinkSmearing& smearing);
  /// One for all the operators that can share them, kept until others are wanted.
  std::shared_ptr<HoppingLinks> hopping_for(const Action& action);
  /// One for all the operators that can share it, for as long as any holds it.
  std::shared_ptr<CloverTerm> clover_for(const Action& action);

 private:
  struct Smeared {
    LinkSmearing how;
    DerivedField links;
  };

  Backend& backend_;
  Precision precision_;
  std::shared_ptr<const Field> links_;
  LinkFacts facts_;
  std::list<Smeared> smeared_;
  std::vector<std::shared_ptr<HoppingLinks>> hopping_links_;
  std::vector<std::weak_ptr<CloverTerm>> clover_terms_;
};

}  // namespace wcg
