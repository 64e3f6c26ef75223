// Momenta with the weight exp(-tr P^dagger P / 2). A slice is a direction.
//   writes `momenta`

#include "gpu/gaussian.glsl"

void kernel(ivec2 texel, int mu) {
  Random random = random_at(texel);
  random.state = uint(2 * mu);
  vec4 first = gaussian_pair(random);
  vec4 second = gaussian_pair(random);
  float eighth = second.w * 0.57735027;
  WRITE(momenta, 0, first);
  WRITE(momenta, 1, vec4(second.xy, eighth + second.z, eighth - second.z));
}
