#include "cli/outputs.h"

#include <filesystem>
#include <map>

#include "core/atomic_file.h"
#include "core/log.h"
#include "io/output_rules.h"

namespace wcg::cli {

void Outputs::require_distinct(const std::vector<Output>& outputs) {
  std::map<std::filesystem::path, const Output*> taken;
  for (const Output& output : outputs) {
    if (output.path.empty()) continue;
    std::error_code ignored;
    const auto [earlier, is_new] = taken.emplace(
        std::filesystem::weakly_canonical(std::filesystem::absolute(output.path), ignored),
        &output);
    if (is_new) continue;
    throw InputError("{} and {} both name '{}'; give each its own name", earlier->second->option,
                     output.option, output.path);
  }
}

void Outputs::declare(Options& options) {
  options.flag("--overwrite", overwrite_, "Let an output replace a gauge file or a checkpoint");
}

void Outputs::check(const Names& inputs, std::vector<Output> outputs) const {
  const Communicator ranks = Communicator::world();
  std::erase_if(outputs, [](const Output& output) { return output.path.empty(); });
  require_distinct(outputs);
  for (const Output& output : outputs) {
    ranks.on_first([&] {
      if (std::error_code absent; !std::filesystem::exists(output.path, absent)) return;
      for (const std::string& input : inputs) io::require_not_input(output.path, input);
    });
    if (!overwrite_ && !output.guards_itself)
      io::require_no_links_at(output.path, overwrite_remedy, ranks);
    if (output.check_name) output.check_name(output.path);
  }
  for (const Output& output : outputs) {
    AtomicFile trial(output.path, ranks);
    // In a folder of which each host has its own, only the first rank would find the file.
    if (output.shared && !ranks.is_alone()) trial.write_shared(0, [](SharedFile&, Index) {});
  }
}

ExitStatus save_or_log(const std::function<void()>& write) {
  try {
    write();
    return ExitStatus::done;
  } catch (const InputError& error) {
    log::error("{}", error.what());
    return ExitStatus::bad_input;
  }
}

}  // namespace wcg::cli
