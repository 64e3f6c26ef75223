// A quark vector at one site. Its components run spin fastest, two to a plane: plane 2c of a Wilson
// vector holds the upper spins of colour c, and plane 2c + 1 the lower ones. A staggered vector has
// two planes, and leaves half of the second zero. In a pass that fuses sources, a Vector is several
// of them, one after the other, and a "source" counts such groups.

#include "gpu/planes.glsl"

#define EACH_PLANE for (int p = 0; p < PLANES; ++p)

struct Vector {
  real4 plane[PLANES];
};

// The vector scale * value. Users fold the scale into a factor that they apply anyway.
struct Scaled {
  Vector value;
  real scale;
};

Vector zero_vector() {
  Vector v;
  EACH_PLANE v.plane[p] = real4(0);
  return v;
}

Vector times(real a, Vector v) {
  EACH_PLANE v.plane[p] *= a;
  return v;
}

Vector times(complex a, Vector v) {
  EACH_PLANE v.plane[p] = times(a, v.plane[p]);
  return v;
}

Vector add_times(Vector sum, real a, Vector v) {
  EACH_PLANE sum.plane[p] += a * v.plane[p];
  return sum;
}

Vector add_times(Vector sum, complex a, Vector v) {
  EACH_PLANE sum.plane[p] = add_times(sum.plane[p], a, v.plane[p]);
  return sum;
}

Vector add_times(Vector sum, real a, Scaled v) { return add_times(sum, a * v.scale, v.value); }
Vector add_times(Vector sum, complex a, Scaled v) { return add_times(sum, a * v.scale, v.value); }
Vector unscaled(Scaled v) { return times(v.scale, v.value); }

// Of a^dagger b.
real real_dot(Vector a, Vector b) {
  real4 sum = real4(0);
  EACH_PLANE sum += a.plane[p] * b.plane[p];
  return (sum.x + sum.y) + (sum.z + sum.w);
}

real squared_norm(Scaled v) { return v.scale * v.scale * real_dot(v.value, v.value); }

complex complex_dot(Vector a, Vector b) {
  Vector ia;
  EACH_PLANE ia.plane[p] = times_i(a.plane[p]);
  return complex(real_dot(a, b), real_dot(ia, b));
}
