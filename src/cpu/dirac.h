#pragma once

#include <utility>

#include "cpu/backend.h"
#include "cpu/twin.h"

namespace wcg::cpu {

/// Puts the parts of a Twin together into stencils.
class Dirac final : public wcg::Dirac {
 public:
  Dirac(Backend& backend, DiracData data, const Twin& twin)
      : backend_(backend), data_(std::move(data)), twin_(twin) {}

  Sums apply(const Stencil& stencil, const Update& update) override;

 private:
  Backend& backend_;
  DiracData data_;
  Twin twin_;
};

}  // namespace wcg::cpu
