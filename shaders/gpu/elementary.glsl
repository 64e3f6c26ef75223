// Functions good to single precision. OpenGL 3.3 promises nothing of the built-in ones, and an
// error in them would bias a Markov chain.

const uint quarter_turn = 1u << 30;

// Angles are in units of 2^-32 turns, so that they wrap round exactly.
float cosine(uint angle) {
  // The sine of x, which lies within a quarter turn of zero, by its Taylor series.
  float x = (float(quarter_turn) - abs(float(int(angle)))) * (6.283185307 / 4294967296.0);
  float series = 1.0;
  for (int n = 12; n > 0; n -= 2) series = 1.0 - series * (x * x) * (1.0 / float(n * (n + 1)));
  return x * series;
}

float sine(uint angle) { return cosine(angle - quarter_turn); }

// For positive normal numbers.
float logarithm(float x) {
  // x = 2^exponent m with m between sqrt(1/2) and sqrt(2), and log m = 2 artanh z.
  int exponent = (floatBitsToInt(x) - floatBitsToInt(0.70710678)) >> 23;
  float m = intBitsToFloat(floatBitsToInt(x) - (exponent << 23));
  float z = (m - 1.0) / (m + 1.0);
  float series = 0.0;
  for (int n = 9; n > 0; n -= 2) series = 1.0 / float(n) + series * (z * z);
  return 0.69314718 * float(exponent) + 2.0 * z * series;
}
