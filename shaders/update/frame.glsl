// The links around a site, along four axes that the host chooses, so that one program serves every
// direction. Links have two rows, and a texture for each direction and parity.
//   reads `axis0_here` to `axis3_here` on this pass's parity, and `axis0_there` and so on

#include "gpu/link_storage.glsl"
#include "gpu/site.glsl"

// The direction of each axis.
uniform ivec4 directions;

// A site's number within its parity, and what a step along each axis adds to it. Steps along
// different axes add up.
struct Frame {
  int origin;
  ivec4 forward;
  ivec4 backward;
};

int pick(ivec4 v, int i) { return i < 2 ? (i == 0 ? v.x : v.y) : (i == 2 ? v.z : v.w); }

ivec4 steps_along_axes(Site site, int steps) {
  ivec4 by_direction, by_axis;
  for (int mu = 0; mu < 4; ++mu) by_direction[mu] = neighbour(site, mu, steps).half_index;
  for (int axis = 0; axis < 4; ++axis) by_axis[axis] = pick(by_direction, directions[axis]);
  return by_axis - site.half_index;
}

Frame frame_at(Site site) {
  return Frame(site.half_index, steps_along_axes(site, 1), steps_along_axes(site, -1));
}

Matrix link(RealSampler links, int half_index) {
  return load_link(links, 12, in_rows(half_index, ROW_LENGTH), 0);
}

// Samplers cannot be picked by a number, so an axis is passed to a function as three arguments.
#define AXIS_0 0, axis0_here, axis0_there
#define AXIS_1 1, axis1_here, axis1_there
#define AXIS_2 2, axis2_here, axis2_there
#define AXIS_3 3, axis3_here, axis3_there
#define Axis(name) int name, RealSampler name##_here, RealSampler name##_there
