#include "cli/potential_report.h"

#include "cli/ensemble_report.h"
#include "cli/estimate_text.h"
#include "cli/result_files.h"

namespace wcg::cli {
namespace {

using EstimateTable = std::vector<std::vector<Estimate>>;

void put_table(Json& json, const std::string& key, const EstimateTable& table) {
  for (const std::vector<Estimate>& row : table) {
    Json both;
    put_estimates(both, "row", row);
    json[key].push_back(both["row"]);
    json[key + "_error"].push_back(both["row_error"]);
  }
}

std::vector<std::pair<std::string, Estimate>> named_parameters(const CornellFit& fit) {
  return {{"r0", fit.r0},
          {"string_tension", fit.tension},
          {"coulomb", fit.coulomb},
          {"offset", fit.offset}};
}

void add_loop_table(Report& report, std::string_view title, const EstimateTable& table) {
  if (table.empty()) return;
  // Further ones are in the JSON and the CSV.
  const std::size_t shown = std::min<std::size_t>(table.size(), 6);
  std::string heading = "  r";
  for (std::size_t t = 1; t <= shown; ++t)
    heading += fmt::format(" {:>15}", fmt::format("t = {}", t));
  report.line("\n{}\n{}", title, heading);
  for (std::size_t r = 0; r < table.size(); ++r) {
    std::string row = fmt::format("{:>3}", r + 1);
    for (std::size_t t = 0; t < shown; ++t) row += fmt::format(" {:>15}", with_error(table[r][t]));
    report.line("{}", row);
  }
}

}  // namespace

void PotentialResults::analyse(const std::vector<std::size_t>& order, const FitRange& times,
                               BinSize bin_size) {
  const auto in_order = [&](WilsonLoops FileLoops::*kind) {
    std::vector<WilsonLoops> ensemble(order.size());
    std::ranges::transform(order, ensemble.begin(), [&](std::size_t i) { return files[i].*kind; });
    return ensemble;
  };
  temporal = mean_loops(in_order(&FileLoops::temporal), bin_size);
  if (!files.front().spatial.empty()) spatial = mean_loops(in_order(&FileLoops::spatial), bin_size);
  potential = static_potential(in_order(&FileLoops::temporal), times, bin_size);
}

void report_potential(Report& report, const PotentialResults& results) {
  const StaticPotential& found = results.potential;
  const CornellFit& fit = found.fit;
  Json& json = report.json();
  json.update({{"size", results.temporal.size()},
               {"averaged", results.files.size()},
               {"autocorrelation_time", found.autocorrelation_time},
               {"fit_times", {found.times.first, found.times.last}},
               {"fit_distances", {fit.distances.first, fit.distances.last}}});
  put_table(json, "temporal", results.temporal);
  put_table(json, "spatial", results.spatial);
  put_table(json, "effective_potential", found.effective);
  put_estimates(json, "potential", found.potential);
  for (const auto& [key, estimate] : named_parameters(fit)) put_estimate(json, key, estimate);
  for (const FileLoops& file : results.files) {
    Json& entry = json["files"].emplace_back(
        Json{{"file", file.file}, {"reused", file.reused}, {"temporal", file.temporal}});
    if (!file.spatial.empty()) entry["spatial"] = file.spatial;
  }

  report.row("averaged", "{}{}", results.files.size(),
             autocorrelation_text(found.autocorrelation_time));
  add_loop_table(report, "Wilson loops", results.temporal);
  add_loop_table(report, "Wilson loops in space", results.spatial);
  report.line("\nPotential, from t = {} to {}", found.times.first, found.times.last);
  for (std::size_t r = 0; r < found.potential.size(); ++r)
    report.line("{:>3} {:>15}", r + 1, with_error_or_dash(found.potential[r]));
  if (fit.distances.size() < 3) {
    report.line(
        "\nr0 needs the potential at three distances; try --smear-spatial-links, more fields or a "
        "larger --size");
    return;
  }
  report.line("\nV(r) = offset - coulomb / r + string_tension r, from r = {} to {}",
              fit.distances.first, fit.distances.last);
  for (const auto& [key, estimate] : named_parameters(fit)) {
    const bool is_beyond = key == "r0" && std::isnan(estimate.value);
    report.row(key, "{}", is_beyond ? "not within those distances" : with_error_or_dash(estimate));
  }
}

std::string potential_csv(const PotentialResults& results, const Json& json) {
  std::string csv = "file,quantity,r,t,value,error";
  std::string parameters;
  for (const char* key : {"lattice", "seed", "smear_links", "smear_spatial_links", "fit_times",
                          "fit_distances", "bin"}) {
    csv += fmt::format(",{}", key);
    parameters += ',' + csv_cell(json.value(key, Json()));
  }
  csv += '\n';
  const auto add = [&](const std::string& file, std::string_view quantity, const std::string& place,
                       const Estimate& estimate) {
    csv += fmt::format("{},{},{},{},{}{}\n", file, quantity, place, csv_number(estimate.value),
                       csv_number(estimate.error), parameters);
  };
  const auto add_table = [&](const std::string& file, std::string_view quantity,
                             const auto& table) {
    for (std::size_t r = 0; r < table.size(); ++r) {
      for (std::size_t t = 0; t < table[r].size(); ++t) {
        Estimate estimate{0, std::nan("")};
        if constexpr (std::is_same_v<decltype(table), const WilsonLoops&>) {
          estimate.value = table[r][t];
        } else {
          estimate = table[r][t];
        }
        add(file, quantity, fmt::format("{},{}", r + 1, t + 1), estimate);
      }
    }
  };
  const StaticPotential& found = results.potential;
  add_table("", "temporal", results.temporal);
  add_table("", "spatial", results.spatial);
  add_table("", "effective_potential", found.effective);
  for (std::size_t r = 0; r < found.potential.size(); ++r)
    add("", "potential", fmt::format("{},", r + 1), found.potential[r]);
  for (const auto& [key, estimate] : named_parameters(found.fit)) add("", key, ",", estimate);
  for (const FileLoops& file : results.files) {
    add_table(csv_file_name(file.file), "temporal", file.temporal);
    add_table(csv_file_name(file.file), "spatial", file.spatial);
  }
  return csv;
}

Plot potential_plot(const std::string& title, const PotentialResults& results) {
  const StaticPotential& found = results.potential;
  const CornellFit& fit = found.fit;
  PlotPanel potential{std::isfinite(fit.r0.value) ? "r0 = " + with_error(fit.r0) : "Potential",
                      {"r"},
                      {"V(r) in lattice units"}};
  PlotSeries curve{"Cornell fit", PlotStyle::line, {}, plot_grey};
  for (int tenths = 10 * fit.distances.first; tenths <= 10 * fit.distances.last; ++tenths) {
    const double r = tenths / 10.0;
    curve.points.push_back({r, fit.offset.value - fit.coulomb.value / r + fit.tension.value * r});
  }
  PlotSeries dots{"V(r)", PlotStyle::dots, {}, 0};
  PlotPanel plateaus{
      "Effective potentials, r = 1 at the bottom", {"t"}, {"log[W(r, t) / W(r, t + 1)]"}};
  for (int r = 1; r <= std::ssize(found.potential); ++r) {
    const Estimate v = unless_noise(found.potential[r - 1]);
    dots.points.push_back({1.0 * r, v.value, v.error});
    const auto end = [&](int t) { return PlotPoint{1.0 * t, v.value, v.error}; };
    plateaus.series.push_back(
        {"", PlotStyle::band, {end(found.times.first), end(found.times.last)}, r - 1});
    PlotSeries& ratios = plateaus.series.emplace_back(PlotSeries{"", PlotStyle::dots, {}, r - 1});
    for (int t = 1; t <= std::ssize(found.effective[r - 1]); ++t) {
      const Estimate ratio = unless_noise(found.effective[r - 1][t - 1]);
      ratios.points.push_back({t + 0.5 + 0.03 * (r - 1), ratio.value, ratio.error});
    }
  }
  potential.series = {curve, dots};
  return {title, {potential, plateaus}};
}

}  // namespace wcg::cli
