#include <CLI/CLI.hpp>

#include <algorithm>
#include <csignal>
#include <filesystem>
#include <new>

#include "cli/command.h"
#include "cli/flags.h"
#include "core/communicator.h"
#include "core/error.h"
#include "core/log.h"
#include "core/parallel.h"
#include "core/session.h"
#include "core/version.h"

namespace wcg::cli {
namespace {

constexpr int most_threads = 1024;

/// The options that every subcommand takes.
struct CommonOptions {
  bool json = false;
  bool quiet = false;
  bool verbose = false;
  std::optional<int> threads;

  void declare(Options& options) {
    options.integer("--threads", threads, 1,
                    "CPU threads (default: all cores, shared among MPI ranks)", most_threads);
    options.flag("--json", json, "Print the results as one JSON object");
    options.flag("--quiet", quiet, "Log only warnings and errors");
    options.flag("--verbose", verbose, "Log details");
  }

  void apply() const {
    if (threads) {
      set_thread_count(*threads);
    } else {
      share_cores(Communicator::world().ranks_on_host());
    }
    if (!Communicator::world().is_first()) return;
    if (quiet) log::set_level(log::Level::warning);
    if (verbose) log::set_level(log::Level::debug);
  }
};

/// The arguments, last first as CLI11 wants them, with `solve` put in where no command is named.
std::vector<std::string> command_line(std::vector<std::string> words) {
  if (words.empty()) words.emplace_back("--help");
  const std::string& first = words.front();
  if (first.starts_with('-') && first != "--help" && first != "-h" && first != "--version") {
    words.insert(words.begin(), "solve");
  }
  std::ranges::transform(words, words.begin(), shielded);
  std::ranges::reverse(words);
  return words;
}

/// Names the first word that no command or option took, and what the user may have meant.
std::string unexpected_word(const CLI::App& app) {
  std::vector<std::string> words = app.remaining(true);
  std::erase(words, "--");
  const std::string word = words.empty() ? "--" : words.front();
  const std::vector<CLI::App*> named = app.get_subcommands();
  const std::string command = named.empty() ? "solve" : named.front()->get_name();
  std::error_code absent;
  if (std::filesystem::is_regular_file(word, absent) &&
      app.get_subcommand(command)->get_option_no_throw("--gauge") != nullptr) {
    return fmt::format("{} does not take '{}' by itself; name one gauge file with --gauge", command,
                       word);
  }
  if (named.empty()) return fmt::format("'{}' is not a subcommand; see 'wilsoncg --help'", word);
  return fmt::format("{0} does not take '{1}'; see 'wilsoncg {0} --help'", command, word);
}

ExitStatus parse_and_run(const std::vector<std::string>& arguments) {
  const std::string version_line = fmt::format("wilsoncg {}", version());
  CLI::App app("Lattice QCD on any GPU with an OpenGL driver.", "wilsoncg");
  app.footer(
      "Options without a subcommand mean solve: wilsoncg --lattice 16x16x16x32 --kappa 0.13\n"
      "'wilsoncg SUBCOMMAND --help' lists the options.");
  app.set_version_flag("--version", version_line);
  app.require_subcommand(0, 1);
  app.get_formatter()->column_width(34);

  CommonOptions common;
  std::vector<std::unique_ptr<Command>> commands;
  Command* chosen = nullptr;
  for (const CommandEntry& entry : all_commands()) {
    Command* command = commands.emplace_back(entry.make()).get();
    CLI::App* subcommand = app.add_subcommand(entry.name, entry.summary)->footer("");
    subcommand->callback([&chosen, command] { chosen = command; });
    Options options(*subcommand);
    command->declare(options);
    common.declare(options);
    subcommand->set_version_flag("--version", version_line);
  }

  try {
    app.parse(command_line(arguments));
  } catch (const CLI::Success& help_or_version) {
    if (Communicator::world().is_first()) app.exit(help_or_version);
    return ExitStatus::done;
  } catch (const CLI::ExtrasError&) {
    throw InputError("{}", unexpected_word(app));
  } catch (const CLI::ParseError& error) {
    throw InputError("{}; see --help", error.what());
  }
  if (chosen == nullptr) throw InputError("name a subcommand; see --help");

  common.apply();
  const Communicator world = Communicator::world();
  if (!world.is_alone() && !chosen->can_use_ranks()) {
    throw InputError("{} runs on one rank; start it without mpirun",
                     app.get_subcommands().front()->get_name());
  }
  Report report;
  const ExitStatus status = std::ranges::max(world.gather(chosen->run(report)));
  world.on_first([&] { report.print(common.json); });
  return status;
}

ExitStatus run_and_report_errors(const std::vector<std::string>& arguments) {
  log::set_wording(with_flags);
  std::unique_ptr<Session> session;
  const auto fail = [&session](ExitStatus status, const char* message) {
    if (session) {
      session->fail({static_cast<int>(status), message});
    } else {
      log::write(log::Level::error, message);
    }
    return status;
  };
  try {
    session = Session::join();
    log::set_level(Communicator::world().is_first() ? log::Level::info : log::Level::off);
    return parse_and_run(arguments);
  } catch (const PeerFailure& peer) {
    return fail(static_cast<ExitStatus>(peer.failure.status), peer.what());
  } catch (const InputError& error) {
    return fail(ExitStatus::bad_input, error.what());
  } catch (const ResourceError& error) {
    return fail(ExitStatus::no_resources, error.what());
  } catch (const std::bad_alloc&) {
    return fail(ExitStatus::no_resources, "out of host memory; use a smaller lattice");
  } catch (const std::exception& error) {
    return fail(ExitStatus::failed, error.what());
  }
}

}  // namespace
}  // namespace wcg::cli

int main(int argc, char** argv) {
  // A file-size limit or a closed pipe should fail the write, instead of killing the process with
  // its work unsaved.
  std::signal(SIGXFSZ, SIG_IGN);
  std::signal(SIGPIPE, SIG_IGN);
  return static_cast<int>(wcg::cli::run_and_report_errors({argv + 1, argv + argc}));
}
