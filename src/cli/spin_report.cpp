#include "cli/spin_report.h"

#include "cli/estimate_text.h"
#include "spin/onsager.h"

namespace wcg::cli {
namespace {

using spin::Thermodynamics;

struct SpinObservable {
  const char* key;
  const char* title;
  Estimate Thermodynamics::*estimate;
  /// In the Ising model, where it is known.
  double (*exact)(double temperature) = nullptr;
};

constexpr std::array<SpinObservable, 5> spin_observables{{
    {"energy", "energy", &Thermodynamics::energy, spin::onsager_energy},
    {"magnetization", "magnetization", &Thermodynamics::magnetization, spin::onsager_magnetization},
    {"susceptibility", "susceptibility", &Thermodynamics::susceptibility},
    {"binder", "Binder cumulant", &Thermodynamics::binder},
    {"specific_heat", "specific heat", &Thermodynamics::specific_heat},
}};

PlotSeries onsager_series(double (*exact)(double), const std::vector<Thermodynamics>& results) {
  constexpr int pieces = 400;
  const auto [coldest, hottest] = std::ranges::minmax(results, {}, &Thermodynamics::temperature);
  PlotSeries series{"Onsager", PlotStyle::line, {}, plot_grey};
  for (int i = 0; i <= pieces; ++i) {
    const double temperature =
        std::lerp(0.97 * coldest.temperature, 1.03 * hottest.temperature, 1.0 * i / pieces);
    series.points.push_back({temperature, exact(temperature)});
  }
  return series;
}

}  // namespace

void report_thermodynamics(Report& report, const std::vector<Thermodynamics>& results) {
  std::string header = fmt::format("{:>7}", "T");
  for (const SpinObservable& observable : spin_observables) {
    header += fmt::format(" {:>15}", observable.title);
  }
  report.line("\n{} {:>7}", header, "tau");
  for (const Thermodynamics& result : results) {
    std::string line = fmt::format("{:>7.5g}", result.temperature);
    Json row{{"temperature", result.temperature}};
    for (const SpinObservable& observable : spin_observables) {
      const Estimate& estimate = result.*observable.estimate;
      line += fmt::format(" {:>15}", with_error(estimate));
      row[observable.key] = estimate.value;
      row[std::string(observable.key) + "_error"] = estimate.error;
    }
    row["autocorrelation_time"] = result.autocorrelation_time;
    row["long_enough"] = result.long_enough;
    report.line("{} {:>7.1f}{}", line, result.autocorrelation_time, result.long_enough ? "" : " *");
    if (results.size() == 1) report.json().update(row);
    report.json()["results"].push_back(row);
  }
  if (!std::ranges::all_of(results, &Thermodynamics::long_enough)) {
    report.line("* Too few --sweeps for this autocorrelation time: the errors are too small.");
  }
}

Plot spin_plot(const spin::Board& board, const std::vector<Thermodynamics>& results) {
  const bool ising = board.model() == spin::Model::ising;
  Plot plot{fmt::format("{0} model, {1}x{1}", ising ? "Ising" : "XY", board.size())};
  for (const SpinObservable& observable : std::span(spin_observables).first(4)) {
    PlotPanel panel{"", {"temperature"}, {observable.title}};
    const bool with_exact = ising && observable.exact != nullptr;
    if (with_exact) panel.series.push_back(onsager_series(observable.exact, results));
    PlotSeries measured{with_exact ? "measured" : "", PlotStyle::dots, {}, 0};
    for (const Thermodynamics& result : results) {
      const Estimate& estimate = result.*observable.estimate;
      measured.points.push_back({result.temperature, estimate.value, estimate.error});
    }
    panel.series.push_back(measured);
    plot.panels.push_back(panel);
  }
  return plot;
}

}  // namespace wcg::cli
