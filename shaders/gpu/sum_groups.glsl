// The compute stage's reduction, in one pass. Each work group adds up its share, and whichever
// finishes last adds up the groups, always in the same order.
//   writes texel `slot` of `sums` for later passes, and the same element of host_sums

#include "gpu/site_sums.glsl"

const uint group_size = GROUP_TEXELS;

uniform int slot;

layout(std430, binding = 0) coherent buffer Partial {
  uint groups_done;
  real4 group_sums[group_size];
};

// What fits a float, then the rest.
layout(std430, binding = 1) writeonly buffer Host { vec4 host_sums[][2]; };

shared real4 tree[group_size];
shared bool finished_last;

real4 sum_over_group(real4 value) {
  uint i = gl_LocalInvocationIndex;
  tree[i] = value;
  barrier();
  for (uint width = group_size / 4; width > 0; width /= 4) {
    if (i < width) tree[i] = (tree[i] + tree[i + width]) + (tree[i + 2 * width] + tree[i + 3 * width]);
    barrier();
  }
  return tree[0];
}

void kernel(ivec2 texel, int slice) {
  real4 sum = real4(0);
  for (int y = texel.y; y < addend_extent.y; y += 4 * launch_size.y) {
    for (int x = texel.x; x < addend_extent.x; x += launch_size.x) {
      // Four loads at a time, so that their latencies overlap.
      for (int i = 0; i < 4; ++i) sum += addend(ivec2(x, y + i * launch_size.y));
    }
  }
  sum = sum_over_group(sum);

  uint groups = gl_NumWorkGroups.x * gl_NumWorkGroups.y;
  uint i = gl_LocalInvocationIndex;
  if (i == 0) {
    group_sums[gl_WorkGroupID.x + gl_NumWorkGroups.x * gl_WorkGroupID.y] = sum;
    memoryBarrierBuffer();
    finished_last = atomicAdd(groups_done, 1) == groups - 1;
    memoryBarrierBuffer();
  }
  barrier();
  sum = sum_over_group(finished_last && i < groups ? group_sums[i] : real4(0));
  if (!finished_last || i != 0) return;

  groups_done = 0;
  vec4 high = vec4(sum);
  vec4 low = vec4(sum - real4(high));
  imageStore(sums, ivec3(slot, 0, 0), high);
  imageStore(sums, ivec3(slot, 0, 1), low);
  host_sums[slot][0] = high;
  host_sums[slot][1] = low;
}
