// The nucleon at one site, from the propagators `up` and `down`; docs/correlators.md has the formula.
// It works on 2x2 blocks of one chirality at each end. On those, C gamma5 and the transpose give the
// adjugate, and 1 + gamma_t adds the two chiralities of the sink.
//   writes `density`

#include "gpu/planes.glsl"

// The 36 terms of the two epsilons. A uniform, so that the loop is not unrolled.
uniform real colour_terms;

// Column by column.
struct Block {
  real4 left, right;
};

// A colour is that of the sink, then that of the source.
Block block_of(RealSampler quark, ivec2 texel, ivec2 colour, int sink_chirality, int source_chirality) {
  int plane = 6 * (6 * source_chirality + colour.y) + 2 * colour.x + sink_chirality;
  return Block(read_plane(quark, texel, plane), read_plane(quark, texel, plane + 18));
}

Block plus(Block a, Block b) { return Block(a.left + b.left, a.right + b.right); }
Block adjugate(Block a) { return Block(real4(a.right.zw, -a.left.zw), real4(-a.right.xy, a.left.xy)); }
complex trace(Block a) { return a.left.xy + a.right.zw; }

Block times(Block a, Block b) {
  return Block(add_times(times(b.left.xy, a.left), b.left.zw, a.right),
               add_times(times(b.right.xy, a.left), b.right.zw, a.right));
}

complex term(ivec2 texel, ivec2 a, ivec2 b, ivec2 c) {
  complex diquark_trace = complex(0), third_trace = complex(0), exchanged = complex(0);
  for (int h = 0; h < 2; ++h) {
    Block third = plus(block_of(up_here, texel, c, 0, h), block_of(up_here, texel, c, 1, h));
    third_trace += trace(third);
    for (int k = 0; k < 2; ++k) {
      Block d = adjugate(block_of(down_here, texel, b, k, h));
      Block same = block_of(up_here, texel, a, k, h);
      diquark_trace += trace(times(d, same));
      exchanged += trace(times(times(d, plus(same, block_of(up_here, texel, a, k, 1 - h))), third));
    }
  }
  return add_times(exchanged, diquark_trace, third_trace) / 2;
}

void kernel(ivec2 texel, int slice) {
  real4 sum = real4(0);
  for (int n = 0; n < int(colour_terms); ++n) {
    ivec2 c = ivec2(n % 3, n / 3 % 3);
    ivec2 turn = 1 + ivec2(n / 9 % 2, n / 18);
    sum.xy += (turn.x == turn.y ? one : -one) * term(texel, (c + turn) % 3, (c + 3 - turn) % 3, c);
  }
  real4 unused = real4(0);
  WRITE_REALS(density, 0, sum);
  WRITE_REALS(density, 1, unused);
}
