#pragma once

#include <optional>
#include <string>

#include "lattice/gauge_field.h"
#include "measure/hadrons.h"

namespace wcg {

/// The size and a digest of every link, as part of a key.
std::string fingerprint(const GaugeField& gauge);

/// Finished measurements in a folder, one file each, under a key that must state all that they
/// depend on, and for this build alone. Nothing here throws: what cannot be read or written is a
/// warning, and is measured again.
class HadronStore {
 public:
  /// An empty `folder` stores nothing.
  explicit HadronStore(std::string folder);

  std::optional<Hadrons> find(const std::string& key) const;
  /// Keeps only a result that converged on every slice, which no later run could improve.
  void save(const std::string& key, const Hadrons& hadrons);

 private:
  std::string path_of(const std::string& key) const;

  std::string folder_;
  bool warned_ = false;
};

}  // namespace wcg
