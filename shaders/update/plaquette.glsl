// The sum of 1 - Re tr P / 3 over the six plaquettes of a site.
//   writes `addends`

#include "update/frame.glsl"
#include "update/su3.glsl"

real plaquette_action(Frame frame, Axis(mu), Axis(nu)) {
  int x = frame.origin;
  Matrix one_way = times(link(mu_here, x), link(nu_there, x + frame.forward[mu]));
  Matrix other_way = times(link(nu_here, x), link(mu_there, x + frame.forward[nu]));
  return one - overlap(one_way, other_way) / 3;
}

void kernel(ivec2 texel, int slice) {
  Frame frame = frame_at(site_at(texel));
  real sum = plaquette_action(frame, AXIS_0, AXIS_1) + plaquette_action(frame, AXIS_0, AXIS_2) +
             plaquette_action(frame, AXIS_1, AXIS_2) + plaquette_action(frame, AXIS_0, AXIS_3) +
             plaquette_action(frame, AXIS_1, AXIS_3) + plaquette_action(frame, AXIS_2, AXIS_3);
  WRITE(addends, 0, vec4(sum, 0, 0, 0));
}
