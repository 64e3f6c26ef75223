// Three generators as functions of bits: as in src/lattice/random_generators.h.

// The high and the low word of a b.
uvec2 wide_product(uint a, uint b) {
#if __VERSION__ >= 400
  uvec2 product;
  umulExtended(a, b, product.x, product.y);
  return product;
#else
  uint a_low = a & 0xFFFFu, a_high = a >> 16;
  uint b_low = b & 0xFFFFu, b_high = b >> 16;
  uint first = a_high * b_low + (a_low * b_low >> 16);
  uint second = a_low * b_high + (first & 0xFFFFu);
  return uvec2(a_high * b_high + (first >> 16) + (second >> 16), a * b);
#endif
}

// Philox4x32-10.
uvec4 philox(uvec4 counter, uvec2 key) {
  for (int n = 0; n < 10; ++n) {
    uvec2 p = wide_product(0xD2511F53u, counter.x);
    uvec2 q = wide_product(0xCD9E8D57u, counter.z);
    counter = uvec4(q.x ^ counter.y ^ key.x, q.y, p.x ^ counter.w ^ key.y, p.y);
    key += uvec2(0x9E3779B9u, 0xBB67AE85u);
  }
  return counter;
}

const uvec4 tea_key = uvec4(0xA341316Cu, 0xC8013EA4u, 0xAD90777Du, 0x7E95761Eu);

// The Tiny Encryption Algorithm.
uvec2 tea(uvec2 v, uvec4 key, int rounds) {
  uint sum = 0u;
  for (int n = 0; n < rounds; ++n) {
    sum += 0x9E3779B9u;
    v.x += ((v.y << 4) + key.x) ^ (v.y + sum) ^ ((v.y >> 5) + key.y);
    v.y += ((v.x << 4) + key.z) ^ (v.x + sum) ^ ((v.x >> 5) + key.w);
  }
  return v;
}

uint lcg(uint state) { return 1664525u * state + 1013904223u; }
