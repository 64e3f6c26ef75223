#pragma once

#include "cli/options.h"
#include "cli/report.h"
#include "gauge/gauge_fixing.h"
#include "lattice/gauge_field.h"
#include "lattice/link_smearing.h"
#include "runtime/context.h"

// The options that smear links and fix their gauge.
namespace wcg::cli {

void declare_link_smearing(Options& options, LinkSmearing& smearing, const std::string& help);
void declare_spatial_smearing(Options& options, LinkSmearing& smearing, const std::string& help);

class GaugeFixingOptions {
 public:
  void declare(Options& options, const std::string& usual);
  /// Throws an InputError for a tolerance or a limit with no gauge to fix.
  GaugeFixing fixing(GaugeCondition usual = GaugeCondition::none) const;

 private:
  std::optional<GaugeCondition> condition_;
  std::optional<double> tolerance_;
  std::optional<Index> sweeps_;
};

/// For a command whose subject is the smeared field itself.
struct SmearingOptions {
  LinkSmearing links;
  LinkSmearing spatial;

  void declare(Options& options);
  bool given() const { return !links.is_none() || !spatial.is_none(); }
  /// In double precision: smeared in four dimensions, and then in space.
  std::unique_ptr<Field> apply(Context& context, const GaugeField& gauge) const;
  /// The keys `smear_links` and `smear_spatial_links`, where those are given.
  void describe(Report& report, Json& json) const;
};

}  // namespace wcg::cli
