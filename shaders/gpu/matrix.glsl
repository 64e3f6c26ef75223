// 3x3 colour matrices, row by row.

#include "gpu/real.glsl"

struct Matrix {
  complex e[9];
};

Matrix zero_matrix() {
  Matrix u;
  for (int i = 0; i < 9; ++i) u.e[i] = complex(0);
  return u;
}

Matrix adjoint(Matrix u) {
  Matrix result;
  for (int i = 0; i < 9; ++i) result.e[i] = conjugate(u.e[3 * (i % 3) + i / 3]);
  return result;
}

Matrix times(real a, Matrix u) {
  for (int i = 0; i < 9; ++i) u.e[i] *= a;
  return u;
}

Matrix add_times(Matrix sum, real a, Matrix u) {
  for (int i = 0; i < 9; ++i) sum.e[i] += a * u.e[i];
  return sum;
}

Matrix times(Matrix a, Matrix b) {
  Matrix result;
  for (int i = 0; i < 9; ++i) {
    int row = i - i % 3;
    int column = i % 3;
    result.e[i] = times(a.e[row], b.e[column]);
    result.e[i] = add_times(result.e[i], a.e[row + 1], b.e[column + 3]);
    result.e[i] = add_times(result.e[i], a.e[row + 2], b.e[column + 6]);
  }
  return result;
}

// In SU(3) the third row is the conjugate cross product of the first two.
void rebuild_third_row(inout Matrix u) {
  u.e[6] = conjugate(add_times(times(u.e[1], u.e[5]), -u.e[2], u.e[4]));
  u.e[7] = conjugate(add_times(times(u.e[2], u.e[3]), -u.e[0], u.e[5]));
  u.e[8] = conjugate(add_times(times(u.e[0], u.e[4]), -u.e[1], u.e[3]));
}
