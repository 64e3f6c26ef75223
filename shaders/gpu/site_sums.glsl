// Reads what an update left for a reduction, or what an earlier pass of it did.
//   reads `addends`, with ADDEND_SLICES slices

#include "gpu/planes.glsl"

// Width and height of the texture, and how many of its texels count.
uniform ivec4 addend_extent;

// (Re dot, Im dot, norm2, 0) over the slices at a texel, or zero beyond the last site.
real4 addend(ivec2 texel) {
  // Loaded in no branch, so that the latencies of several calls overlap.
  real4 sum = real4(0);
  ivec2 nearest = min(texel, addend_extent.xy - 1);
  for (int slice = 0; slice < ADDEND_SLICES; ++slice) sum += read_plane(addends, nearest, slice);
  bool counts = texel.x < addend_extent.x && texel.x + addend_extent.x * texel.y < addend_extent.z;
#ifdef IS_BLOCK  // The host has included block.glsl.
  counts = counts && is_own(nearest);
#endif
  sum = counts ? sum : real4(0);
#ifdef NORM2_ONLY  // Stored in one channel, to save memory traffic.
  sum = real4(0, 0, sum.x, 0);
#endif
  return sum;
}
