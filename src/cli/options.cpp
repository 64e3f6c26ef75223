#include "cli/options.h"

#include <CLI/CLI.hpp>

namespace wcg::cli {

void Options::flag(const std::string& option, bool& target, const std::string& help) {
  app_.add_flag_callback(
      option, [&target] { target = true; }, help);
}

void Options::value(const std::string& option, const std::string& placeholder,
                    const std::string& help, const std::function<void(const std::string&)>& parse) {
  app_.add_option_function<std::string>(option, parse, help)
      ->type_name(placeholder)
      ->multi_option_policy(CLI::MultiOptionPolicy::TakeLast);
}

void Options::hide(const std::string& option) { app_.get_option(option)->group(""); }

void Options::show_only(const std::string& option, const Names& choices) {
  app_.get_option(option)->type_name(join(choices, "|"));
}

void Options::reword(const std::string& option, const std::string& help) {
  app_.get_option(option)->description(help);
}

void Options::argument(const std::string& placeholder, std::string& target,
                       const std::string& help) {
  app_.add_option(placeholder, target, help)->type_name("")->required();
}

void Options::arguments(const std::string& placeholder, std::vector<std::string>& target,
                        const std::string& help) {
  app_.add_option(placeholder, target, help)->type_name("");
}

void Options::reals(const std::string& option, std::vector<double>& target,
                    const std::string& help) {
  value(option, "X[,X...]", help, [&target, option](const std::string& given) {
    for (const std::string_view piece : split(given, ",")) {
      target.push_back(parse_real(piece, option));
    }
  });
}

}  // namespace wcg::cli
