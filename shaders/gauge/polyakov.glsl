// On the first time slice, the trace of the product of the time links; elsewhere zero.
//   writes `addends`

#include "gauge/links.glsl"
#include "gauge/su3.glsl"

// A driver would unroll a loop of known length, which takes long to compile.
uniform real steps_in_time;

Matrix two_steps(Site x) {
  return times(link(links_here, x.half_index, time_direction),
               link(links_there, neighbour(x, time_direction, 1).half_index, time_direction));
}

void kernel(ivec2 texel, int slice) {
  Site x = site_at(texel);
  real4 sums = real4(0);
  if (x.x.w == 0) {
    Matrix line = two_steps(x);
    for (int t = 2; t < int(steps_in_time); t += 2) {
      x = neighbour(x, time_direction, 2);
      line = times(line, two_steps(x));
    }
    sums.xy = trace(line);
  }
  WRITE_REALS(addends, 0, sums);
}
