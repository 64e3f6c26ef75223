// Runs a kernel as a compute shader. Each plane of an output is a layer of an image.

// Arrays stay in registers only if every loop over them is unrolled.
#pragma optionNV(unroll all)

layout(local_size_x = GROUP_WIDTH, local_size_y = GROUP_HEIGHT, local_size_z = SLICES) in;

#define WRITE(target, plane, value) imageStore(target, own_place(plane, target##_planes), value)

uniform ivec2 launch_size;

// The third index of a work group counts vertical strips of the texture.
ivec2 own_texel() {
  uvec2 group = uvec2(gl_WorkGroupID.z * gl_NumWorkGroups.x + gl_WorkGroupID.x, gl_WorkGroupID.y);
  return ivec2(group * gl_WorkGroupSize.xy + gl_LocalInvocationID.xy);
}

int own_slice() { return SLICES == 1 ? 0 : int(gl_LocalInvocationID.z); }

ivec3 own_place(int plane, int planes) { return ivec3(own_texel(), own_slice() * planes + plane); }

void kernel(ivec2 texel, int slice);

void main() {
#ifdef WHOLE_GROUPS  // For kernels that call barrier(), which may not stand in a branch.
  kernel(own_texel(), own_slice());
#else
  if (all(lessThan(own_texel(), launch_size))) kernel(own_texel(), own_slice());
#endif
}
