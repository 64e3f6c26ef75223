// Adds up a number from every invocation of a dispatch, within that dispatch. Each warp's patch of
// texels is added up first, and the work group that finishes last adds up the patches. The order
// never depends on timing or on the shape of the groups.
//   writes texel `slot` of `totals` for later passes, and the same element of host_totals

#include "gpu/real.glsl"

#ifdef NORM2_ONLY
#define Addend real
Addend narrowed(real4 sums) { return sums.z; }
real4 widened(Addend norm2) { return real4(0, 0, norm2, 0); }
#else
#define Addend real4
Addend narrowed(real4 sums) { return sums; }
real4 widened(Addend sums) { return sums; }
#endif

const int invocations = GROUP_TEXELS * SLICES;
const int patches_in_group = GROUP_TEXELS / warp_size;
const int lanes = 256;

uniform int slot;

layout(std430, binding = 0) coherent buffer Partial {
  uint patches_done;
  Addend patch_sums[];
};

// What fits a float, then the rest.
layout(std430, binding = 1) writeonly buffer Host { vec4 host_totals[][2]; };

shared Addend addends_here[invocations > lanes ? invocations : lanes];
shared bool finished_last;

// Short runs keep the code short. At the end of a pass, no other work hides its cache misses.
const int run_length = 8;

Addend sum_of(int first, int count, int stride) {
  Addend sum = addends_here[first];
  for (int n = 1; n < count; ++n) sum += addends_here[first + n * stride];
  return sum;
}

// Of the first `count` addends, leaves the sum of each run in its first place. It takes an
// invocation for each run, and a barrier before the sums are read.
void add_up_runs(int count, int stride) {
  int first = int(gl_LocalInvocationIndex) * run_length * stride;
  barrier();
  if (first < count) addends_here[first] = sum_of(first, run_length, stride);
}

ivec2 patch_counts() { return (launch_size + warp_shape - 1) / warp_shape; }

void hand_in_patch(int n) {
  Addend sum = Addend(0);
  for (int slice = 0; slice < SLICES; ++slice) {
    sum += sum_of(slice * GROUP_TEXELS + n * warp_size, warp_size / run_length, run_length);
  }
  ivec2 place = texel_of(n * warp_size) / warp_shape;
  if (all(lessThan(place, patch_counts()))) patch_sums[place.x + patch_counts().x * place.y] = sum;
  memoryBarrierBuffer();
  uint groups = gl_NumWorkGroups.x * gl_NumWorkGroups.y * gl_NumWorkGroups.z;
  if (atomicAdd(patches_done, 1) == groups * patches_in_group - 1) finished_last = true;
}

Addend sum_of_lane(int lane) {
  int count = patch_counts().x * patch_counts().y;
  Addend sum = Addend(0);
  for (int first = lane; first < count; first += 8 * lanes) {
    // Eight loads at a time and in no branch, so that their latencies overlap.
    Addend loaded[8];
    for (int n = 0; n < 8; ++n) loaded[n] = patch_sums[min(first + n * lanes, count - 1)];
    for (int n = 0; n < 8; ++n) sum += first + n * lanes < count ? loaded[n] : Addend(0);
  }
  return sum;
}

#ifdef DOUBLE_MATH
// By its bits, since a compiler may drop a conversion to float and back.
real nearest_float(real x) {
  uvec2 bits = unpackDouble2x32(x);
  uint low_word = bits.x + (1u << 28);
  return packDouble2x32(uvec2(low_word & 0xE0000000u, bits.y + (low_word < bits.x ? 1u : 0u)));
}

real4 nearest_floats(real4 x) {
  return real4(nearest_float(x.x), nearest_float(x.y), nearest_float(x.z), nearest_float(x.w));
}
#else
#define nearest_floats
#endif

void publish(real4 total) {
  real4 rounded = nearest_floats(total);
  vec4 high = vec4(rounded);
  vec4 low = vec4(total - rounded);
  imageStore(totals, ivec3(slot, 0, 0), high);
  imageStore(totals, ivec3(slot, 0, 1), low);
  host_totals[slot][0] = high;
  host_totals[slot][1] = low;
}

// `sums` is (Re dot, Im dot, norm2, 0). Every invocation must call this once, and in no branch.
void add_to_total(real4 sums) {
  int i = int(gl_LocalInvocationIndex);
  addends_here[i] = narrowed(sums);
  if (i == 0) finished_last = false;
  add_up_runs(invocations, 1);
  barrier();
  if (i < patches_in_group) hand_in_patch(i);
  barrier();
  if (!finished_last) return;

  for (int lane = i; lane < lanes; lane += invocations) addends_here[lane] = sum_of_lane(lane);
  add_up_runs(lanes, 1);
  add_up_runs(lanes, run_length);
  barrier();
  if (i == 0) {
    publish(widened(sum_of(0, lanes / (run_length * run_length), run_length * run_length)));
    patches_done = 0;
  }
}
