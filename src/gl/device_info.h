#pragma once

#include <optional>
#include <string>

namespace wcg::gl {

/// What a device is, and its limits.
struct DeviceInfo {
  int index = 0;
  /// "EGL" or "GLFW".
  std::string system;
  std::string renderer;
  std::string vendor;
  std::string version;
  bool software = false;
  /// Compute shaders, and with them double precision: OpenGL 4.3 with mappable buffers.
  bool has_compute = false;
  /// OpenGL 3.3 need not draw negative numbers to 16-bit textures. Known once the stage is checked.
  bool draws_half_precision = true;
  /// Tells the GPUs of a host apart: the driver's UUID, or else the index.
  std::string identity;
  int max_texture_size = 0;
  int max_texture_layers = 0;
  int max_draw_buffers = 0;
  int max_texture_units = 0;
  int max_group_invocations = 0;
  /// Unknown on drivers that do not tell.
  std::optional<double> free_bytes;
};

/// Asks the current context. `index` and `system` are left to the caller.
DeviceInfo query_device_info();

std::optional<double> query_free_bytes();

/// What a GPU can count on, from its own memory and the host's that it may use. An integrated one
/// has only a carve-out of its own, and is as fast in the rest.
double usable_bytes(double own_total, double own_free, double shared_free);

}  // namespace wcg::gl
