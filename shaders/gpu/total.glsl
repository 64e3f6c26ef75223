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

// A gap after each warp's values puts those of the next in other banks.
int padded(int n) { return n + n / warp_size; }
const int shared_count = invocations > lanes ? invocations : lanes;
shared Addend addends_here[shared_count + shared_count / warp_size];
shared bool finished_last;

Addend sum_of_run(int first) {
  Addend sums[4] = Addend[4](Addend(0), Addend(0), Addend(0), Addend(0));
  for (int n = 0; n < warp_size; ++n) sums[n % 4] += addends_here[padded(first) + n];
  return (sums[0] + sums[1]) + (sums[2] + sums[3]);
}

ivec2 patch_counts() { return (launch_size + warp_shape - 1) / warp_shape; }

void hand_in_patch(int n) {
  Addend sum = Addend(0);
  for (int slice = 0; slice < SLICES; ++slice) sum += sum_of_run(slice * GROUP_TEXELS + n * warp_size);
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

void publish(real4 total) {
  vec4 high = vec4(total);
  vec4 low = vec4(total - real4(high));
  imageStore(totals, ivec3(slot, 0, 0), high);
  imageStore(totals, ivec3(slot, 0, 1), low);
  host_totals[slot][0] = high;
  host_totals[slot][1] = low;
}

// `sums` is (Re dot, Im dot, norm2, 0). Every invocation must call this once, and in no branch.
void add_to_total(real4 sums) {
  int i = int(gl_LocalInvocationIndex);
  addends_here[padded(i)] = narrowed(sums);
  if (i == 0) finished_last = false;
  barrier();
  if (i < patches_in_group) hand_in_patch(i);
  barrier();
  if (!finished_last) return;

  for (int lane = i; lane < lanes; lane += invocations) addends_here[padded(lane)] = sum_of_lane(lane);
  barrier();
  if (i < lanes / warp_size) addends_here[padded(i * warp_size)] = sum_of_run(i * warp_size);
  barrier();
  if (i == 0) {
    Addend total = Addend(0);
    for (int lane = 0; lane < lanes; lane += warp_size) total += addends_here[padded(lane)];
    publish(widened(total));
    patches_done = 0;
  }
}
