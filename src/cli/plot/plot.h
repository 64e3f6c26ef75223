#pragma once

#include <optional>
#include <string>
#include <vector>

// Plots as SVG. A point that is not finite, or not positive on a logarithmic axis, is skipped.
namespace wcg::cli {

struct PlotPoint {
  double x;
  double y;
  /// Half the height of an error bar or a band.
  double error = 0;
};

/// Dots and rings carry error bars. A band is a line, shaded from y - error to y + error.
enum class PlotStyle { line, dashes, dots, rings, band };

struct PlotSeries {
  /// For the legend, which leaves out a series without one.
  std::string label;
  PlotStyle style = PlotStyle::line;
  std::vector<PlotPoint> points{};
  /// An index into the palette, or `plot_grey`; by default the position in the panel.
  std::optional<int> colour{};
};

inline constexpr int plot_grey = -1;

struct PlotAxis {
  std::string label;
  bool logarithmic = false;
  /// By default the axis covers the data.
  std::optional<double> least{};
  std::optional<double> most{};
};

struct PlotPanel {
  std::string title;
  PlotAxis x;
  PlotAxis y;
  std::vector<PlotSeries> series{};
};

struct Plot {
  std::string title;
  /// Row by row.
  std::vector<PlotPanel> panels{};
  int columns = 2;
};

std::string to_svg(const Plot& plot);

/// The file appears only once it is whole. Throws an InputError if it cannot be written.
void write_plot(const std::string& path, const Plot& plot);

}  // namespace wcg::cli
