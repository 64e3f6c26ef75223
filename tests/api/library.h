#pragma once

#include <gmock/gmock.h>
#include <wilsoncg/wilsoncg.h>

// These tests link the shared library and see what its users see.
namespace wilsoncg {

inline constexpr Extents test_lattice{4, 4, 4, 8};
inline constexpr int test_volume = 512;

inline Options on(Backend backend) { return Options().with_backend(backend).with_tolerance(1e-12); }

/// Matches a function that throws an Error of that kind, with `text` in its message.
inline auto fails_with(Error::Kind kind, const std::string& text) {
  return testing::Throws<Error>(
      testing::AllOf(testing::Property(&Error::kind, kind),
                     testing::Property(&Error::what, testing::HasSubstr(text))));
}

inline auto is_refused(const std::string& text) { return fails_with(Error::Kind::input, text); }

}  // namespace wilsoncg
