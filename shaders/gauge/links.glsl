// The links around a site. Sites go by their number within their parity, to which steps along
// different directions add up. Directions may be variables.
//   reads `links_here` and `links_there`

#include "gpu/link_storage.glsl"
#include "gpu/site.glsl"

// That of the call.
uniform int direction;

// A bound that the compiler cannot know, so that it leaves a long loop rolled.
int unknown(int bound) { return bound + (direction >> 2); }

// The pass's own site, and what up to two steps either way add to its number, by direction.
Site centre;
ivec4 offsets[5];

// kernel() must call this first.
void look_around(ivec2 texel) {
  centre = site_at(texel);
  for (int steps = -2; steps <= 2; ++steps) {
    for (int mu = 0; mu < 4; ++mu) offsets[steps + 2][mu] = neighbour(centre, mu, steps).half_index - centre.half_index;
  }
}

// Indexing by a variable would take the offsets out of the registers.
int offset(int mu, int steps) {
  ivec4 each = offsets[steps + 2];
  return mu < 2 ? (mu == 0 ? each.x : each.y) : (mu == 2 ? each.z : each.w);
}

ivec2 texel_at(int number) { return in_rows(number, ROW_LENGTH); }

// `links` is links_here after an even number of steps, and else links_there.
Matrix link(LinkSampler links, int number, int mu) {
  return load_link(links, LINK_REALS, texel_at(number), mu);
}
