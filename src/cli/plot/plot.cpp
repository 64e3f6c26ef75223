#include "cli/plot/plot.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "cli/plot/scale.h"
#include "core/atomic_file.h"
#include "core/text.h"

namespace wcg::cli {
namespace {

// In pixels. The legend lies between a panel's title and its frame, where it hides no data.
constexpr double frame_height = 300;
constexpr double left_margin = 84;
constexpr double right_margin = 24;
constexpr double bottom_margin = 58;
constexpr double line_height = 19;
constexpr double letter_width = 6.9;
constexpr double legend_key_width = 28;

/// Colours that stay distinct under the common kinds of colour blindness.
const char* palette_colour(int index) {
  constexpr std::array palette{"#0072b2", "#d55e00", "#009e73", "#cc79a7",
                               "#e69f00", "#56b4e9", "#332288", "#882255"};
  return index < 0 ? "#555555" : palette[index % palette.size()];
}

bool continues_letter(char byte) { return (byte & 0xc0) == 0x80; }

double text_width(std::string_view text) {
  return letter_width *
         static_cast<double>(std::ssize(text) - std::ranges::count_if(text, continues_letter));
}

std::string svg_text(double x, double y, std::string_view text, std::string_view attributes) {
  return fmt::format("<text x='{:.1f}' y='{:.1f}' {}>{}</text>\n", x, y, attributes,
                     xml_escape(text));
}

/// A point of a series, in pixels.
struct Spot {
  double x;
  double y;
  double top;
  double bottom;
};

std::string svg_markers(const std::vector<Spot>& spots, const char* colour, bool filled) {
  const double radius = spots.size() > 200 ? 1.5 : 3.2;
  std::string svg = fmt::format("<g stroke='{}' stroke-width='1.3' fill='{}'>\n", colour,
                                filled ? colour : "white");
  for (const Spot& spot : spots) {
    if (spot.bottom > spot.top) {
      svg += fmt::format("<path d='M{:.1f} {:.1f}h6m-3 0V{:.1f}m-3 0h6' fill='none'/>", spot.x - 3,
                         spot.top, spot.bottom);
    }
    svg += fmt::format("<circle cx='{:.1f}' cy='{:.1f}' r='{}'/>\n", spot.x, spot.y, radius);
  }
  return svg + "</g>\n";
}

std::string svg_series(const std::vector<Spot>& spots, PlotStyle style, const char* colour) {
  if (spots.empty()) return "";
  if (style == PlotStyle::dots || style == PlotStyle::rings) {
    return svg_markers(spots, colour, style == PlotStyle::dots);
  }
  std::string svg;
  if (style == PlotStyle::band) {
    svg += fmt::format("<polygon fill='{}' fill-opacity='0.22' points='", colour);
    for (const Spot& spot : spots) svg += fmt::format("{:.1f},{:.1f} ", spot.x, spot.top);
    for (const Spot& spot : std::vector<Spot>(spots.rbegin(), spots.rend())) {
      svg += fmt::format("{:.1f},{:.1f} ", spot.x, spot.bottom);
    }
    svg += "'/>\n";
  }
  svg += fmt::format(
      "<polyline fill='none' stroke='{}' stroke-width='1.5' stroke-linejoin='round'{} points='",
      colour, style == PlotStyle::dashes ? " stroke-dasharray='6 4'" : "");
  for (const Spot& spot : spots) svg += fmt::format("{:.1f},{:.1f} ", spot.x, spot.y);
  return svg + "'/>\n";
}

const char* series_colour(const PlotPanel& panel, const PlotSeries& series) {
  return palette_colour(series.colour.value_or(static_cast<int>(&series - panel.series.data())));
}

/// What stands above a panel's frame, with its top left corner at the origin.
struct PanelHeading {
  std::string svg;
  double height = 0;
};

PanelHeading panel_heading(const PlotPanel& panel, double width) {
  PanelHeading heading;
  if (!panel.title.empty()) {
    heading = {svg_text(0, 14, panel.title, "font-size='13' font-weight='bold'"), line_height + 2};
  }
  double x = 0;
  for (const PlotSeries& series : panel.series) {
    if (series.label.empty()) continue;
    const double entry_width = legend_key_width + text_width(series.label);
    if (x + entry_width > width) x = 0;
    if (x == 0) heading.height += line_height;
    const double y = heading.height - line_height / 2;
    const bool marker = series.style == PlotStyle::dots || series.style == PlotStyle::rings;
    const std::vector<Spot> key =
        marker ? std::vector<Spot>{{x + 14, y, y, y}}
               : std::vector<Spot>{{x, y, y - 5, y + 5}, {x + 22, y, y - 5, y + 5}};
    heading.svg += svg_series(key, series.style, series_colour(panel, series));
    heading.svg += svg_text(x + legend_key_width, y + 4, series.label, "");
    x += entry_width + 12;
  }
  return heading;
}

double usable_error(const PlotPoint& point) {
  return std::isfinite(point.error) ? std::abs(point.error) : 0;
}

std::string svg_axes(const PlotPanel& panel, const PlotScale& x, const PlotScale& y, double width) {
  std::string svg;
  for (const PlotTick& tick : x.ticks()) {
    const double at = x.pixel(tick.value);
    svg += fmt::format("<path d='M{:.1f} 0v{}' stroke='#e4e4e4'/>", at, frame_height);
    svg += svg_text(at, frame_height + 17, tick.label, "text-anchor='middle'");
  }
  for (const PlotTick& tick : y.ticks()) {
    const double at = y.pixel(tick.value);
    svg += fmt::format("<path d='M0 {:.1f}h{}' stroke='#e4e4e4'/>", at, width);
    svg += svg_text(-7, at + 4, tick.label, "text-anchor='end'");
  }
  svg +=
      svg_text(width / 2, frame_height + 38, panel.x.label, "text-anchor='middle' font-size='13'");
  svg += svg_text(-frame_height / 2, 20 - left_margin, panel.y.label,
                  "text-anchor='middle' font-size='13' transform='rotate(-90)'");
  return svg + fmt::format("<rect width='{}' height='{}' fill='none' stroke='#444'/>\n", width,
                           frame_height);
}

/// The frame and all that is in and around it, with its top left corner at the origin.
std::string svg_frame(const PlotPanel& panel, double width) {
  std::vector<double> xs;
  std::vector<double> ys;
  for (const PlotSeries& series : panel.series) {
    for (const PlotPoint& point : series.points) {
      if (!std::isfinite(point.x) || !std::isfinite(point.y)) continue;
      xs.push_back(point.x);
      ys.insert(ys.end(), {point.y - usable_error(point), point.y, point.y + usable_error(point)});
    }
  }
  const PlotScale x(panel.x, xs, 0, width);
  const PlotScale y(panel.y, ys, frame_height, 0);

  std::string svg = svg_axes(panel, x, y, width) + "<g clip-path='url(#frame)'>\n";
  for (const PlotSeries& series : panel.series) {
    std::vector<Spot> spots;
    for (const PlotPoint& point : series.points) {
      if (!x.can_show(point.x) || !y.can_show(point.y)) continue;
      spots.push_back({x.pixel(point.x), y.pixel(point.y), y.pixel(point.y + usable_error(point)),
                       y.pixel(point.y - usable_error(point))});
    }
    svg += svg_series(spots, series.style, series_colour(panel, series));
  }
  return svg + "</g>\n";
}

std::string svg_moved(double x, double y, const std::string& svg) {
  return fmt::format("<g transform='translate({} {})'>\n{}</g>\n", x, y, svg);
}

}  // namespace

std::string to_svg(const Plot& plot) {
  const int count = static_cast<int>(plot.panels.size());
  const int columns = std::max(1, std::min(plot.columns, count));
  const double frame_width = columns == 1 ? 640 : 440;
  const double panel_width = left_margin + frame_width + right_margin;
  const double width = columns * panel_width;

  // A long title shrinks to fit.
  const double title_size = std::min(15.0, 12 * (width - 24) / (text_width(plot.title) + 1));
  std::string body = svg_text(width / 2, 24, plot.title,
                              fmt::format("text-anchor='middle' font-size='{:.1f}'", title_size));
  double y = plot.title.empty() ? 10 : 40;
  for (int first = 0; first < count; first += columns) {
    std::vector<PanelHeading> headings;
    for (int i = first; i < std::min(first + columns, count); ++i) {
      headings.push_back(panel_heading(plot.panels[i], frame_width));
    }
    const double frame_top = y + std::ranges::max(headings, {}, &PanelHeading::height).height + 4;
    for (int column = 0; column < std::ssize(headings); ++column) {
      const double x = column * panel_width + left_margin;
      body += svg_moved(x, y, headings[column].svg);
      body += svg_moved(x, frame_top, svg_frame(plot.panels[first + column], frame_width));
    }
    y = frame_top + frame_height + bottom_margin;
  }
  return fmt::format(
      "<svg xmlns='http://www.w3.org/2000/svg' width='{0}' height='{1}' viewBox='0 0 {0} {1}' "
      "font-family='sans-serif' font-size='12' fill='#222'>\n"
      "<clipPath id='frame'><rect width='{2}' height='{3}'/></clipPath>\n"
      "<rect width='{0}' height='{1}' fill='white'/>\n{4}</svg>\n",
      width, y, frame_width, frame_height, body);
}

void write_plot(const std::string& path, const Plot& plot) {
  write_text_file(path, to_svg(plot), Communicator::world());
}

}  // namespace wcg::cli
