#pragma once

#include "cli/options.h"
#include "io/quark_file.h"

namespace wcg::cli {

inline void declare_npy_layout_option(Options& options, std::optional<io::NpyLayout>& layout) {
  options.choice("--npy-layout", layout,
                 "A .npy propagator as (12, t, z, y, x, 4, 3), or as (t, z, y, x, 4, 4, 3, 3)");
}

}  // namespace wcg::cli
