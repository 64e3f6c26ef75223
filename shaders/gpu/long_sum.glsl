// A sum of many terms at each texel. Few texels would leave a device waiting for one load after
// another, so in the compute stage each may have several HELPERS, which add up a share of the terms.
// Only the first goes on to kernel(). Helpers serve passes of one slice, and pool their shares in
// single precision. The including file defines SUM_PLANES and add_share().

#include "gpu/real.glsl"

real4 long_sum[SUM_PLANES];

void add_share(ivec2 texel, int helper);

void work_out_share(ivec2 texel, int helper) {
  for (int p = 0; p < SUM_PLANES; ++p) long_sum[p] = real4(0);
  add_share(texel, helper);
}

#if HELPERS > 1

const int shares_apart = GROUP_TEXELS * GROUP_SLICES;
shared vec4 shares[SUM_PLANES][HELPERS * shares_apart];

void help(ivec2 texel) {
  work_out_share(texel, int(gl_LocalInvocationID.z));
  for (int p = 0; p < SUM_PLANES; ++p) shares[p][gl_LocalInvocationIndex] = vec4(long_sum[p]);
  memoryBarrierShared();
  barrier();
}

void complete_long_sum(ivec2 texel) {
  for (int helper = 1; helper < HELPERS; ++helper) {
    for (int p = 0; p < SUM_PLANES; ++p) long_sum[p] += shares[p][gl_LocalInvocationIndex + helper * shares_apart];
  }
}

#else

void complete_long_sum(ivec2 texel) { work_out_share(texel, 0); }

#endif
