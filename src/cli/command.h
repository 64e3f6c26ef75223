#pragma once

#include <memory>
#include <vector>

#include "cli/options.h"
#include "cli/report.h"

namespace wcg::cli {

enum class ExitStatus { done = 0, failed = 1, bad_input = 2, no_resources = 3 };

/// A subcommand: it declares its options, calls the library and fills a report.
class Command {
 public:
  virtual ~Command() = default;
  virtual void declare(Options& options) = 0;
  virtual ExitStatus run(Report& report) = 0;
  /// Whether it may run on several MPI ranks. Only the first one's report is printed.
  virtual bool can_use_ranks() const { return false; }
};

struct CommandEntry {
  const char* name;
  const char* summary;
  std::unique_ptr<Command> (*make)();
};

std::unique_ptr<Command> make_bench_command();
std::unique_ptr<Command> make_convert_command();
std::unique_ptr<Command> make_correlators_command();
std::unique_ptr<Command> make_devices_command();
std::unique_ptr<Command> make_flow_command();
std::unique_ptr<Command> make_generate_command();
std::unique_ptr<Command> make_hmc_command();
std::unique_ptr<Command> make_info_command();
std::unique_ptr<Command> make_potential_command();
std::unique_ptr<Command> make_solve_command();
std::unique_ptr<Command> make_spectrum_command();
std::unique_ptr<Command> make_spin_command();
std::unique_ptr<Command> make_verify_command();

/// Every subcommand, in the order of --help.
std::vector<CommandEntry> all_commands();

}  // namespace wcg::cli
