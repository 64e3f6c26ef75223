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
  real sum = plaquette_action(frame, AXIS(0), AXIS(1)) + plaquette_action(frame, AXIS(0), AXIS(2)) +
             plaquette_action(frame, AXIS(1), AXIS(2)) + plaquette_action(frame, AXIS(0), AXIS(3)) +
             plaquette_action(frame, AXIS(1), AXIS(3)) + plaquette_action(frame, AXIS(2), AXIS(3));
  WRITE(addends, 0, vec4(sum, 0, 0, 0));
}
