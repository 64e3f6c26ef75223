#pragma once

#include <functional>
#include <string>

namespace wcg::test {

/// The message of the InputError that `action` throws, or "no error".
std::string input_error_of(const std::function<void()>& action);

/// What `action` logs.
std::string log_of(const std::function<void()>& action);

int occurrences(const std::string& text, const std::string& part);

}  // namespace wcg::test
