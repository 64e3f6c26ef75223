#include "cli/command.h"
#include "cli/flags.h"
#include "cli/gauge_file_options.h"
#include "cli/link_options.h"
#include "cli/solver_options.h"
#include "core/log.h"
#include "io/encoding.h"

namespace wcg::cli {
namespace {

const char* byte_order_name(std::endian order) {
  return order == std::endian::big ? "big" : "little";
}

Json gauge_file_json(const std::string& path, const io::GaugeFile& file) {
  const GaugeObservables& measured = file.observables;
  return {{"file", path},
          {"format", name(file.format)},
          {"lattice", file.field.geometry().lattice()},
          {"precision", io::bits_of(file.precision)},
          {"byte_order", byte_order_name(file.byte_order)},
          {"rows", file.rows},
          {"checksum", name(file.checksum)},
          {"boundary", name(file.boundary)},
          {"action", file.action.empty() ? Json() : Json(file.action)},
          {"plaquette", measured.plaquette.mean()},
          {"plaquette_spatial", measured.plaquette.spatial},
          {"plaquette_temporal", measured.plaquette.temporal},
          {"link_trace", measured.link_trace},
          {"polyakov", {measured.polyakov_loop.real(), measured.polyakov_loop.imag()}},
          {"unitarity", measured.unitarity_defect}};
}

void add_gauge_file_rows(Report& report, const std::string& path, const io::GaugeFile& file) {
  const GaugeObservables& measured = file.observables;
  report.row("file", "{}", path);
  report.row("format", "{}", name(file.format));
  report.row("lattice", "{}", to_string(file.field.geometry().lattice()));
  report.row("precision", "{} bits, {}-endian, {} rows", io::bits_of(file.precision),
             byte_order_name(file.byte_order), file.rows);
  report.row("checksum", "{}", name(file.checksum));
  report.row("boundary", "{}", name(file.boundary));
  if (!file.action.empty()) report.row("action", "{}", file.action);
  report.row("plaquette", "{:.15f}", measured.plaquette.mean());
  report.row("  spatial", "{:.15f}", measured.plaquette.spatial);
  report.row("  temporal", "{:.15f}", measured.plaquette.temporal);
  report.row("link trace", "{:.15f}", measured.link_trace);
  report.row("Polyakov loop", "{:.15f} {:+.15f}i", measured.polyakov_loop.real(),
             measured.polyakov_loop.imag());
  report.row("unitarity defect", "{:.1e}", measured.unitarity_defect);
}

class InfoCommand final : public Command {
 public:
  void declare(Options& options) override {
    options.arguments("FILE", paths_,
                      "Gauge files: NERSC, ILDG, SciDAC, MILC, openQCD, DDalphaAMG or NumPy");
    declare_read_options(options, read_options_);
    smearing_.declare(options);
    declare_context_options(options, context_options_);
  }

  bool can_use_ranks() const override { return true; }

  ExitStatus run(Report& report) override {
    if (paths_.empty()) throw InputError("name at least one gauge file: wilsoncg info FILE...");
    if (smearing_.given()) context_.emplace(context_options_);
    if (paths_.size() > 1) return describe_all(report);
    report.json().update(describe(paths_.front(), report));
    return ExitStatus::done;
  }

 private:
  Json describe(const std::string& path, Report& report) {
    io::GaugeFile file = io::read_gauge(path, read_options_);
    if (context_)
      file.observables = gauge_observables(GaugeField::of(*smearing_.apply(*context_, file.field)));
    add_gauge_file_rows(report, path, file);
    Json json = gauge_file_json(path, file);
    smearing_.describe(report, json);
    return json;
  }

  /// A file that cannot be read is reported in its place, and the rest go on.
  ExitStatus describe_all(Report& report) {
    ExitStatus status = ExitStatus::done;
    Json& files = report.json()["files"];
    for (const std::string& path : paths_) {
      const auto fail = [&](const Error& error, ExitStatus its_status) {
        log::error("{}", error.what());
        report.row("file", "{}", path);
        report.row("error", "{}", with_flags(error.what()));
        files.push_back({{"file", path}, {"error", with_flags(error.what())}});
        status = std::max(status, its_status);
      };
      if (!files.empty()) report.line("");
      try {
        files.push_back(describe(path, report));
      } catch (const InputError& error) {
        fail(error, ExitStatus::bad_input);
      } catch (const ResourceError& error) {
        fail(error, ExitStatus::no_resources);
      }
    }
    return status;
  }

  std::vector<std::string> paths_;
  io::ReadOptions read_options_;
  SmearingOptions smearing_;
  ContextOptions context_options_;
  std::optional<Context> context_;
};

}  // namespace

std::unique_ptr<Command> make_info_command() { return std::make_unique<InfoCommand>(); }

}  // namespace wcg::cli
