// The twin of src/update/staples.h, for the link along axis 0.

#include "update/frame.glsl"

Matrix add_staples(Matrix sum, Frame frame, real time_weight, Axis(nu)) {
  real weight = directions[nu] == time_direction ? time_weight : one;
  int x = frame.origin;
  int ahead = x + frame.forward[0];
  int down = frame.backward[nu];
  Matrix over = times(link(nu_here, x), link(axis0_there, x + frame.forward[nu]));
  sum = add_times(sum, weight, times(link(nu_there, ahead), adjoint(over)));
  Matrix under = times(link(axis0_there, x + down), link(nu_here, ahead + down));
  return add_times(sum, weight, times(adjoint(under), link(nu_there, x + down)));
}

// The six paths that close the link to a plaquette, from its end back to its start. Those that step
// aside in time count `time_weight` times.
Matrix staple_sum(Frame frame, real time_weight) {
  Matrix sum;
  for (int i = 0; i < 9; ++i) sum.e[i] = complex(0);
  sum = add_staples(sum, frame, time_weight, AXIS_1);
  sum = add_staples(sum, frame, time_weight, AXIS_2);
  return add_staples(sum, frame, time_weight, AXIS_3);
}
