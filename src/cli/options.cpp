#include "cli/options.h"

#include <CLI/CLI.hpp>

namespace wcg::cli {

namespace {

constexpr const char* list_placeholder = "X[,X...]";

// An unset variable in a script leaves one of these.
void require_value(const std::string& option, const std::string& given) {
  if (given.empty() || given.starts_with("--")) throw InputError("{} needs a value", option);
}

std::string as_typed(std::string word) {
  std::erase(word, '\0');
  return word;
}

}  // namespace

std::string shielded(std::string word) {
  if (word.starts_with('[') && word.ends_with(']')) word += '\0';
  return word;
}

void Options::flag(const std::string& option, bool& target, const std::string& help) {
  app_.add_flag_callback(
      option, [&target] { target = true; }, help);
}

void Options::value(const std::string& option, const std::string& placeholder,
                    const std::string& help, const std::function<void(const std::string&)>& parse) {
  const bool takes_list = placeholder == list_placeholder;
  const auto parse_all = [option, parse, takes_list](const CLI::results_t& given) {
    const std::string& first = given.front();
    require_value(option, first);
    for (const std::string& other : given) {
      if (other == first) continue;
      throw InputError("{} is given twice, as '{}' and as '{}'; give it once{}", option, first,
                       other, takes_list ? ", with commas between its values" : "");
    }
    parse(first);
    return true;
  };
  app_.add_option(option, parse_all, help)
      ->transform(as_typed)
      ->type_name(placeholder)
      ->multi_option_policy(CLI::MultiOptionPolicy::TakeAll);
}

void Options::values(const std::string& option, const std::string& placeholder,
                     const std::string& help,
                     const std::function<void(const std::string&)>& parse) {
  const auto parse_each = [option, parse](const CLI::results_t& given) {
    for (auto each = given.begin(); each != given.end(); ++each) {
      require_value(option, *each);
      if (std::find(given.begin(), each, *each) == each) parse(*each);
    }
    return true;
  };
  app_.add_option(option, parse_each, help)
      ->transform(as_typed)
      ->type_name(placeholder)
      ->multi_option_policy(CLI::MultiOptionPolicy::TakeAll);
}

void Options::show_only(const std::string& option, const Names& choices) {
  app_.get_option(option)->type_name(join(choices, "|"));
}

void Options::reword(const std::string& option, const std::string& help) {
  app_.get_option(option)->description(help);
}

void Options::argument(const std::string& placeholder, std::string& target,
                       const std::string& help) {
  app_.add_option(placeholder, target, help)->transform(as_typed)->type_name("")->required();
}

void Options::arguments(const std::string& placeholder, std::vector<std::string>& target,
                        const std::string& help) {
  const auto take = [&target](const CLI::results_t& given) {
    target.insert(target.end(), given.begin(), given.end());
    return true;
  };
  app_.add_option(placeholder, take, help)
      ->transform(as_typed)
      ->type_name("")
      ->expected(-1)
      ->allow_extra_args()
      ->multi_option_policy(CLI::MultiOptionPolicy::TakeAll);
}

void Options::reals(const std::string& option, std::vector<double>& target,
                    const std::string& help) {
  value(option, list_placeholder, help, [&target, option](const std::string& given) {
    for (const std::string_view piece : split(given, ",")) {
      target.push_back(parse_real(piece, option));
    }
  });
}

std::array<double, 3> parse_three_reals(const std::string& text, const std::string& option) {
  const auto pieces = split(text, ",");
  if (pieces.size() != 3)
    throw InputError("{} takes three numbers X,Y,Z, such as 1,0,0, not '{}'", option, text);
  return {parse_real(pieces[0], option), parse_real(pieces[1], option),
          parse_real(pieces[2], option)};
}

}  // namespace wcg::cli
