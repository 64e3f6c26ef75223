#pragma once

#include "gl/device.h"

// Small shaders that find out what a driver does not tell. Any driver compiles them quickly.
namespace wcg::gl {

/// Whether numbers of both signs come back from a texture of that format that a shader wrote.
bool passes_through(Device& device, Stage stage, Format format);

/// How many times longer fragment shaders take than compute shaders, for a hopping term's fetches.
double fragment_slowdown(Device& device);

/// The same for arithmetic in double precision against single.
double double_slowdown(Device& device);

}  // namespace wcg::gl
