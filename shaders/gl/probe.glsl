// The kernels of src/gl/probes.cpp.
//   reads `given`; writes `found`

vec4 given_at(ivec2 texel, int plane) { return texelFetch(given, ivec3(texel, plane), 0); }

#if defined(HALVE)  // Two planes, since a driver may treat a single render target apart.

void kernel(ivec2 texel, int slice) {
  for (int p = 0; p < 2; ++p) WRITE(found, p, 0.5 * given_at(texel, p));
}

#elif defined(HOP)  // As many fetches as a Wilson hopping term has.

void kernel(ivec2 texel, int slice) {
  ivec2 last = textureSize(given, 0).xy - 1;
  for (int p = 0; p < 6; ++p) {
    vec4 sum = vec4(0);
    for (int n = 0; n < 12; ++n) sum += given_at((texel + ivec2(n & 3, n >> 2) * 8) & last, p);
    WRITE(found, p, sum);
  }
}

#elif defined(CALCULATE)

uniform int turns;

void kernel(ivec2 texel, int slice) {
  NUMBERS a = NUMBERS(given_at(texel, 0));
  NUMBERS x = a;
  for (int n = 0; n < turns; ++n) x = ((x * a + a) * x + a) * a + a;
  WRITE(found, 0, vec4(x));
}

#endif
