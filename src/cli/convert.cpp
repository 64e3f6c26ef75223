#include "cli/command.h"
#include "cli/gauge_file_options.h"
#include "cli/link_options.h"
#include "cli/outputs.h"
#include "cli/solver_options.h"
#include "io/encoding.h"
#include "io/link_checks.h"
#include "io/output_rules.h"

namespace wcg::cli {
namespace {

class ConvertCommand final : public Command {
 public:
  void declare(Options& options) override {
    options.argument("IN", input_, "The gauge file to read, in any format");
    options.argument("OUT", output_, "The file to write");
    options.choice("--format", format_, "Of OUT (default: from its extension)");
    options.value("--precision", "double|single", "Of OUT (default: double if the format has it)",
                  [this](const std::string& given) {
                    write_options_.precision = parse_name<Precision>(given, "--precision");
                  });
    options.integer("--rows", write_options_.rows, 2, "Rows of each link: 3, or 2 for nersc",
                    colours);
    declare_read_options(options, read_options_);
    options.flag("--tile", read_options_.tile, "Repeat the field periodically up to --lattice");
    smearing_.declare(options);
    fixing_.declare(options, "none");
    declare_context_options(options, context_options_);
    outputs_.declare(options);
  }

  bool can_use_ranks() const override { return true; }

  ExitStatus run(Report& report) override {
    if (output_.empty()) throw InputError("the name of the file to write is empty");
    if (read_options_.tile && !read_options_.lattice) {
      throw InputError("--tile needs --lattice, the size to fill");
    }
    const io::GaugeFormat format = io::choose_format(output_, format_);
    const int bits = io::bits_of(io::written_precision(format, write_options_));
    const GaugeFixing fixing = fixing_.fixing();
    outputs_.check({input_},
                   {{.option = "OUT", .path = output_, .shared = true, .guards_itself = true}});
    io::GaugeFile in = io::read_gauge(input_, read_options_);
    if (read_options_.tile)
      in.field = in.field.tiled(read_options_.split.block_of(*read_options_.lattice));
    const bool changes = smearing_.given() || fixing.condition != GaugeCondition::none;
    if (changes) smear_and_fix(in.field, fixing, report);
    if (!smearing_.given()) write_options_.action = in.action;
    const bool written = write_unless_there(in.field, format);

    const Extents& extents = in.field.geometry().lattice();
    const double mean_plaquette = (changes ? plaquette(in.field) : in.observables.plaquette).mean();
    report.json().update({{"input", input_},
                          {"input_format", name(in.format)},
                          {"output", output_},
                          {"format", name(format)},
                          {"lattice", extents},
                          {"precision", bits},
                          {"rows", write_options_.rows},
                          {"plaquette", mean_plaquette}});
    report.row("read", "{} ({}, {} bits)", input_, name(in.format), io::bits_of(in.precision));
    report.row(written ? "wrote" : "already there", "{} ({}, {} bits)", output_, name(format),
               bits);
    report.row("lattice", "{}", to_string(extents));
    report.row("plaquette", "{:.15f}", mean_plaquette);
    return ExitStatus::done;
  }

 private:
  void smear_and_fix(GaugeField& field, const GaugeFixing& fixing, Report& report) const {
    io::require_no_fixed_boundary(field);
    Context context(context_options_);
    const std::unique_ptr<Field> links = smearing_.apply(context, field);
    report_device(report, {&context, 1});
    smearing_.describe(report, report.json());
    if (fixing.condition != GaugeCondition::none) {
      const FixedGauge fixed = find_gauge(*links, fixing, context.rough(field.geometry()));
      transform_links(*fixed.transformation, *links);
      report.row("gauge", "{}, theta {:.2e} after {} sweeps, functional {:.12f}",
                 name(fixing.condition), fixed.theta, fixed.sweeps, fixed.functional);
      report.json()["gauge_fixing"] = {{"condition", name(fixing.condition)},
                                       {"tolerance", fixing.tolerance},
                                       {"theta", fixed.theta},
                                       {"functional", fixed.functional},
                                       {"sweeps", fixed.sweeps}};
    }
    const bool was_su3 = third_row_defect(field) < 1e-5;
    const bool open = has_open_boundary(field);
    copy(*links, field);
    if (was_su3 && !links->is_on_host()) require_unitary_result(field, open);
  }

  /// A command that is repeated finds its own result, and has nothing to replace.
  bool write_unless_there(const GaugeField& field, io::GaugeFormat format) const {
    if (!outputs_.overwrite()) {
      if (io::holds_gauge(output_, field, format, write_options_)) return false;
      io::require_no_links_at(output_, overwrite_remedy, field.geometry().ranks());
    }
    io::write_gauge(output_, field, format, write_options_);
    return true;
  }

  Outputs outputs_;
  std::string input_;
  std::string output_;
  std::optional<io::GaugeFormat> format_;
  io::ReadOptions read_options_;
  io::WriteOptions write_options_;
  SmearingOptions smearing_;
  GaugeFixingOptions fixing_;
  ContextOptions context_options_;
};

}  // namespace

std::unique_ptr<Command> make_convert_command() { return std::make_unique<ConvertCommand>(); }

}  // namespace wcg::cli
