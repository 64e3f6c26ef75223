// Runs a kernel as a compute shader. Each plane of an output is a layer of an image.

// Arrays stay in registers only if every loop over them is unrolled.
#pragma optionNV(unroll all)

layout(local_size_x = GROUP_TEXELS, local_size_y = SLICES) in;

#define WRITE(target, plane, value) imageStore(target, own_place(plane, target##_planes), value)

uniform ivec2 launch_size;
// Base-2 logarithms of a warp's width and height, and of a work group's. They are uniforms, so that
// every shape runs the very same code.
uniform ivec4 tiling;

// The n-th place in rows that are 2^width_bits long.
ivec2 place_in_rows(int n, int width_bits) {
  return ivec2(n & ((1 << width_bits) - 1), n >> width_bits);
}

ivec2 own_texel() {
  int invocation = int(gl_LocalInvocationID.x);
  ivec2 in_warp = place_in_rows(invocation & 31, tiling.x);
  ivec2 warp = place_in_rows(invocation >> 5, tiling.z - tiling.x);
  // The third index of a work group counts vertical strips of the texture.
  ivec2 group = ivec2(gl_WorkGroupID.z * gl_NumWorkGroups.x + gl_WorkGroupID.x, gl_WorkGroupID.y);
  return (group << tiling.zw) + (warp << tiling.xy) + in_warp;
}

int own_slice() { return SLICES == 1 ? 0 : int(gl_LocalInvocationID.y); }

ivec3 own_place(int plane, int planes) { return ivec3(own_texel(), own_slice() * planes + plane); }

void kernel(ivec2 texel, int slice);

void main() {
#ifdef WHOLE_GROUPS  // For kernels that call barrier(), which may not stand in a branch.
  kernel(own_texel(), own_slice());
#else
  if (all(lessThan(own_texel(), launch_size))) kernel(own_texel(), own_slice());
#endif
}
