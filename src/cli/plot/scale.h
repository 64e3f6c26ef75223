#pragma once

#include <string>
#include <vector>

#include "cli/plot/plot.h"

namespace wcg::cli {

struct PlotTick {
  double value;
  std::string label;
};

/// Maps the values of one axis to pixels, and chooses round ones to label.
class PlotScale {
 public:
  /// Covers those of `values` that it can show, with the least at pixel `from`.
  PlotScale(const PlotAxis& axis, const std::vector<double>& values, double from, double to);

  bool can_show(double value) const;
  /// Values far outside the axis, or not positive on a logarithmic one, land well off the panel.
  double pixel(double value) const;
  std::vector<PlotTick> ticks() const;

 private:
  double linearised(double value) const;
  std::vector<PlotTick> even_ticks(double least, double most) const;

  bool logarithmic_;
  /// Whether every value is a whole number, so that no tick should fall between two.
  bool whole_ = true;
  /// The ends, linearised.
  double least_;
  double most_;
  double from_;
  double to_;
};

}  // namespace wcg::cli
