// Runs a kernel as a compute shader. Each plane of an output is a layer of an image.

// Arrays stay in registers only if every loop over them is unrolled.
#pragma optionNV(unroll all)

layout(local_size_x = GROUP_TEXELS, local_size_y = GROUP_SLICES, local_size_z = HELPERS) in;

#if GROUP_SLICES < SLICES
uniform int first_slice;
#else
const int first_slice = 0;
#endif

int own_slice() { return first_slice + (GROUP_SLICES == 1 ? 0 : int(gl_LocalInvocationID.y)); }

#define COMPUTE_STAGE
#define WRITE(target, plane, value) \
  imageStore(target, own_place(plane, target##_planes, target##_stratum_rows), value)
// The old value of a plane that this invocation writes, where the pass allows it.
#define READ_BACK(target, plane) \
  imageLoad(target, own_place(plane, target##_planes, target##_stratum_rows))
// Ends kernel() and leaves its outputs as they were.
#define SKIP return

const int warp_size = 32;
const ivec2 warp_shape = ivec2(WARP_WIDTH, warp_size / WARP_WIDTH);

uniform ivec2 launch_size;
// Base-2 logarithms of how many warps a work group has across and down. They are uniforms, so that
// every shape runs the very same code.
uniform ivec2 tiling;
uniform int backwards;

// Of an invocation of this work group.
ivec2 texel_of(int invocation) {
  uint n = uint(invocation) % warp_size;
  int warp = int(uint(invocation) / warp_size);
  ivec2 in_group = ivec2(warp & ((1 << tiling.x) - 1), warp >> tiling.x);
  uvec3 id = gl_WorkGroupID;
#ifdef LARGE_LAUNCH  // A small one would feel even this much more work before its first load.
  if (backwards != 0) id = gl_NumWorkGroups - 1 - id;
#endif
  // The third index of a work group counts vertical strips of the texture.
  ivec2 group = ivec2(id.z * gl_NumWorkGroups.x + id.x, id.y);
  return ((group << tiling) + in_group) * warp_shape + ivec2(n % WARP_WIDTH, n / WARP_WIDTH);
}

ivec2 own_texel() { return texel_of(int(gl_LocalInvocationID.x)); }

// Where a texel of a layer is stored; src/gl/texture.h describes the strata.
ivec3 place_in_strata(ivec2 texel, int layer, int rows) {
  if (rows == 0) return ivec3(texel, layer);
  uint y = uint(texel.y);
  return ivec3(texel.x, layer * rows + int(y % uint(rows)), y / uint(rows));
}

ivec3 place_of(ivec2 texel, int layer) { return place_in_strata(texel, layer, stratum_rows_read); }

ivec3 own_place(int plane, int planes, int stratum_rows) {
  return place_in_strata(own_texel(), own_slice() * planes + plane, stratum_rows);
}

void kernel(ivec2 texel, int slice);
// See gpu/long_sum.glsl.
void help(ivec2 texel);

void main() {
#if HELPERS > 1
  help(min(own_texel(), launch_size - 1));
  if (gl_LocalInvocationID.z > 0) return;
#endif
#ifdef WHOLE_GROUPS  // For kernels that call barrier(), which all of a group must reach.
  kernel(own_texel(), own_slice());
#else
  if (all(lessThan(own_texel(), launch_size))) kernel(own_texel(), own_slice());
#endif
}
