// On the first time slice, the trace of the product of the time links; elsewhere zero.
//   writes `addends`

#include "update/hmc/links.glsl"
#include "update/su3.glsl"

// A driver would unroll a loop of known length, which takes long to compile.
uniform int steps_in_time;

void kernel(ivec2 texel, int slice) {
  Site x = site_at(texel);
  real4 sums = real4(0);
  if (x.x.w == 0) {
    Matrix line = corner(x, time_direction, time_direction);
    for (int t = 2; t < steps_in_time; t += 2) {
      x = neighbour(x, time_direction, 2);
      line = times(line, corner(x, time_direction, time_direction));
    }
    sums.xy = trace(line);
  }
  WRITE_REALS(addends, 0, sums);
}
