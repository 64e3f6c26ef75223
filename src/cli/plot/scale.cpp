#include "cli/plot/scale.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>

namespace wcg::cli {
namespace {

constexpr double most_tick_intervals = 8;
constexpr double axis_padding = 0.04;

/// The least of 1, 2 and 5 times a power of ten that divides `span` into few enough parts.
double round_step(double span) {
  const double least = span / most_tick_intervals;
  const double power = std::pow(10, std::floor(std::log10(least)));
  for (const double factor : {1, 2, 5}) {
    if (factor * power >= least) return factor * power;
  }
  return 10 * power;
}

std::string power_of_ten(int exponent) {
  if (exponent == 0 || exponent == 1) return exponent == 0 ? "1" : "10";
  constexpr std::array raised{"⁰", "¹", "²", "³", "⁴", "⁵", "⁶", "⁷", "⁸", "⁹"};
  std::string text = "10";
  for (const char c : std::to_string(exponent)) text += c == '-' ? "⁻" : raised[c - '0'];
  return text;
}

}  // namespace

PlotScale::PlotScale(const PlotAxis& axis, const std::vector<double>& values, double from,
                     double to)
    : logarithmic_(axis.logarithmic),
      least_(std::numeric_limits<double>::infinity()),
      most_(-least_),
      from_(from),
      to_(to) {
  for (const double value : values) {
    if (!can_show(value)) continue;
    least_ = std::min(least_, linearised(value));
    most_ = std::max(most_, linearised(value));
    whole_ = whole_ && value == std::round(value);
  }
  if (least_ > most_) least_ = most_ = 0;
  const double padding = axis_padding * (most_ - least_);
  least_ = axis.least && can_show(*axis.least) ? linearised(*axis.least) : least_ - padding;
  most_ = axis.most && can_show(*axis.most) ? linearised(*axis.most) : most_ + padding;
  if (most_ - least_ <= 1e-9 * std::abs(least_)) {
    const double room = logarithmic_ || least_ == 0 ? 1 : std::abs(least_) / 10;
    most_ = least_ + room;
    least_ -= room;
  }
}

bool PlotScale::can_show(double value) const {
  // The bounds keep differences and steps finite and above zero.
  return std::abs(value) < 1e300 && (!logarithmic_ || value > 1e-300);
}

double PlotScale::pixel(double value) const {
  const double share =
      logarithmic_ && value <= 0 ? -10 : (linearised(value) - least_) / (most_ - least_);
  return from_ + std::clamp(share, -10.0, 10.0) * (to_ - from_);
}

std::vector<PlotTick> PlotScale::ticks() const {
  if (!logarithmic_) return even_ticks(least_, most_);
  const double decades = most_ - least_;
  if (decades < 1) return even_ticks(std::pow(10, least_), std::pow(10, most_));

  std::vector<PlotTick> ticks;
  const auto add = [&](double value, const std::string& label) {
    if (linearised(value) >= least_ && linearised(value) <= most_) ticks.push_back({value, label});
  };
  const auto stride = static_cast<int>(std::max(1.0, round_step(decades)));
  for (auto exponent = static_cast<int>(std::floor(least_)); exponent <= most_; ++exponent) {
    const double power = std::pow(10, exponent);
    if (decades < 2.5) {
      for (const double factor : {1, 2, 5})
        add(factor * power, fmt::format("{:g}", factor * power));
    } else if (exponent % stride == 0) {
      add(power, power_of_ten(exponent));
    }
  }
  return ticks;
}

double PlotScale::linearised(double value) const {
  return logarithmic_ ? std::log10(value) : value;
}

std::vector<PlotTick> PlotScale::even_ticks(double least, double most) const {
  const double step = std::max(round_step(most - least), whole_ && most - least > 1 ? 1 : 1e-300);
  const auto first = static_cast<long long>(std::ceil(least / step - 1e-9));
  const auto last = static_cast<long long>(std::floor(most / step + 1e-9));
  const int decimals = std::max(0, static_cast<int>(-std::floor(std::log10(step) + 1e-9)));
  const double size = std::max(std::abs(least), std::abs(most));
  std::vector<PlotTick> ticks;
  for (long long i = first; i <= last; ++i) {
    const double value = static_cast<double>(i) * step;
    ticks.push_back({value, size < 1e-3 || size >= 1e7 ? fmt::format("{:.11g}", value)
                                                       : fmt::format("{:.{}f}", value, decimals)});
  }
  return ticks;
}

}  // namespace wcg::cli
