#pragma once

#include "solvers/eigen/lanczos.h"

namespace wcg {

/// The lowest modes of `precise`, a matrix in double precision. They are found with `rough`, the
/// same matrix in single precision, and then corrected by residuals from `precise`, so nearly all
/// the work is done where `rough` lives.
Modes refined_modes(const Eigenproblem& rough, const Eigenproblem& precise, const ModeGoal& goal);

}  // namespace wcg
