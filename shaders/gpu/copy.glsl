// The fastest copy of memory, as the yardstick of bandwidth.
//   reads `original`; writes `copy`

void kernel(ivec2 texel, int slice) {
  // All loads are under way before the first store.
  vec4 values[PLANES];
  for (int p = 0; p < PLANES; ++p) values[p] = texelFetch(original, ivec3(texel, p), 0);
  for (int p = 0; p < PLANES; ++p) WRITE(copy, p, values[p]);
}
