#pragma once

#include <nlohmann/json_fwd.hpp>

#include <string>

#include "lattice/gauge_field.h"

namespace wcg {

/// The size and a digest of every link, as part of a key.
std::string fingerprint(const GaugeField& gauge);

/// Finished measurements in a folder, one file each, under a key that must state all that they
/// depend on, and for this build alone. Nothing here throws: what cannot be read or written is a
/// warning, and is measured again.
class ResultStore {
 public:
  /// An empty `folder` stores nothing.
  explicit ResultStore(std::string folder);

  /// Only the first of the ranks reads and writes. Null if there is no such result.
  nlohmann::json find(const std::string& key, const Communicator& ranks = {}) const;
  void save(const std::string& key, const nlohmann::json& result, const Communicator& ranks = {});

 private:
  nlohmann::json read(const std::string& key) const;
  std::string path_of(const std::string& key) const;

  std::string folder_;
  bool warned_ = false;
};

}  // namespace wcg
