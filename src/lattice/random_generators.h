#pragma once

#include <array>
#include <cstdint>

#include "core/names.h"

// The three generators as functions of bits. shaders/gpu/random_generators.glsl has the same.
namespace wcg {

enum class Generator { philox, tea, lcg };

inline Names names_of(Generator /*tag*/) { return {"philox", "tea", "lcg"}; }

using TwoWords = std::array<std::uint32_t, 2>;
using FourWords = std::array<std::uint32_t, 4>;

/// Philox4x32-10.
FourWords philox(const FourWords& counter, const TwoWords& key);

inline constexpr FourWords tea_key{0xA341316C, 0xC8013EA4, 0xAD90777D, 0x7E95761E};

/// The Tiny Encryption Algorithm. A round changes both words.
TwoWords tea(TwoWords block, const FourWords& key, int rounds);

/// The number that follows `state` in the linear congruential generator.
constexpr std::uint32_t lcg(std::uint32_t state) { return 1664525 * state + 1013904223; }

}  // namespace wcg
