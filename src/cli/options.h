#pragma once

#include <array>
#include <functional>
#include <limits>
#include <optional>
#include <string>
#include <vector>

#include "core/names.h"
#include "core/text.h"

namespace CLI {
class App;
}

namespace wcg::cli {

/// Declares a subcommand's options. It keeps CLI11, which is slow to compile, out of the commands.
/// A target is a plain value or a std::optional of one, and must outlive the parsing.
class Options {
 public:
  explicit Options(CLI::App& app) : app_(app) {}

  void flag(const std::string& option, bool& target, const std::string& help);
  /// `parse` receives the text that the user gave, and throws an InputError if it is bad.
  /// An empty value is refused, and so is a second one that differs.
  void value(const std::string& option, const std::string& placeholder, const std::string& help,
             const std::function<void(const std::string&)>& parse);
  /// The same for an option that may be given several times. A repeated value counts once.
  void values(const std::string& option, const std::string& placeholder, const std::string& help,
              const std::function<void(const std::string&)>& parse);
  /// A required positional argument.
  void argument(const std::string& placeholder, std::string& target, const std::string& help);
  /// Any number of positional arguments.
  void arguments(const std::string& placeholder, std::vector<std::string>& target,
                 const std::string& help);

  template <typename Target>
  void text(const std::string& option, const std::string& placeholder, Target& target,
            const std::string& help) {
    value(option, placeholder, help, [&target](const std::string& given) { target = given; });
  }

  template <typename Target>
  void real(const std::string& option, Target& target, const std::string& help) {
    value(option, "X", help,
          [&target, option](const std::string& given) { target = parse_real(given, option); });
  }

  /// Numbers separated by commas.
  void reals(const std::string& option, std::vector<double>& target, const std::string& help);

  /// The same for whole numbers from `least` on.
  void integers(const std::string& option, std::vector<int>& target, int least,
                const std::string& help) {
    value(option, "N[,N...]", help, [&target, option, least](const std::string& given) {
      target.clear();
      for (const std::string_view word : split(given, ","))
        target.push_back(static_cast<int>(parse_integer(word, option, least, 1000)));
    });
  }

  template <typename Target>
  void integer(const std::string& option, Target& target, std::int64_t least,
               const std::string& help, std::int64_t most = std::numeric_limits<int>::max()) {
    value(option, "N", help, [&target, option, least, most](const std::string& given) {
      target = static_cast<Held<Target>>(parse_integer(given, option, least, most));
    });
  }

  /// One of the names of an enumeration.
  template <typename Target>
  void choice(const std::string& option, Target& target, const std::string& help) {
    value(option, join(names_of(Held<Target>{}), "|"), help,
          [&target, option](const std::string& given) {
            target = parse_name<Held<Target>>(given, option);
          });
  }

  /// The same, or "auto" for none.
  template <typename Enum>
  void choice_or_auto(const std::string& option, std::optional<Enum>& target,
                      const std::string& help) {
    Names names = names_of(Enum{});
    names.insert(names.begin(), "auto");
    value(option, join(names, "|"), help, [&target, option, names](const std::string& given) {
      const std::size_t index = index_of_name(given, names, option);
      target = index == 0 ? std::nullopt : std::optional(static_cast<Enum>(index - 1));
    });
  }

  /// Takes all but some choices of a declared option out of the help. The others are still parsed,
  /// so that the command can say why they are refused.
  void show_only(const std::string& option, const Names& choices);
  /// Replaces the help of a shared option that means something else to this command.
  void reword(const std::string& option, const std::string& help);

 private:
  template <typename Target>
  using Held = typename decltype(std::optional(std::declval<Target>()))::value_type;

  CLI::App& app_;
};

/// Reads "X,Y,Z".
std::array<double, 3> parse_three_reals(const std::string& text, const std::string& option);

/// A word of the command line, such that CLI11 does not read a name like [a,b] as a list of two.
std::string shielded(std::string word);

}  // namespace wcg::cli
