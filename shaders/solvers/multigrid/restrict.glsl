// The products of a fine vector with the basis on each aggregate. Under SQUARES its squared norm
// there takes their place. Under PROBE they are a column of a coarse operator: they cover only the
// sites that one step joins to a class of aggregates, and other aggregates are left alone.
//   reads `basis` and `fine`; writes `coarse`

#ifdef PROBE
#define SUM_PLANES 1
#else  // One for each source.
#define SUM_PLANES PLANES
#endif
#include "gpu/long_sum.glsl"
#include "solvers/multigrid/aggregates.glsl"

#ifdef PROBE
// 1 or -1 along the direction of the class, or 0.
uniform real side;
uniform real weight;
#endif

// Of a^dagger b, for two spins.
complex spin_product(real4 a, real4 b) { return complex(dot(a, b), dot(times_i(a), b)); }

// Always 0. A driver that cannot see so leaves the loop over a coarse site's many colours rolled up.
uniform int first_colour;

void add_site(ivec4 x, int odd, int plane, real share) {
  ivec2 site = site_texel(fine_lattice, x);
  ivec2 basis_site = site_texel(basis_lattice, x);
  for (int c = fine_lattice.is_wide ? first_colour : 0; c < fine_lattice.colours; ++c) {
#ifndef SQUARES
    real4 first = READ(basis, odd, basis_site, c, plane >> 1, plane & 1);
    real4 second = READ(basis, odd, basis_site, fine_lattice.colours + c, plane >> 1, plane & 1);
#endif
    for (int s = 0; s < SUM_PLANES; ++s) {
      real4 v = share * READ(fine, odd, site, s, c, plane & 1);
#ifdef SQUARES
      long_sum[s].xz += dot(v, v);
#else
      long_sum[s] += real4(spin_product(first, v), spin_product(second, v));
#endif
    }
  }
}

// Eight helpers take every second row along y, z and t.
#if HELPERS != 1 && HELPERS != 8
#error the rows are shared among 8 helpers or none
#endif
const int row_step = HELPERS == 8 ? 2 : 1;

void add_sites(ivec4 first, ivec4 end, int odd, int plane) {
  for (int t = first.w; t < end.w; t += row_step) {
    for (int y = first.y; y < end.y; y += row_step) {
      for (int z = first.z; z < end.z; z += row_step) {
        int start = first.x + ((first.x + y + z + t + odd) & 1);
        // Two at a time, so that more loads are in flight.
        for (int x = start; x < end.x; x += 4) {
          add_site(ivec4(x, y, z, t), odd, plane, one);
          bool has_second = x + 2 < end.x;
          add_site(ivec4(has_second ? x + 2 : x, y, z, t), odd, plane, has_second ? one : zero);
        }
      }
    }
  }
}

ivec4 aggregate_at(ivec2 texel) { return min(site_at(texel).x, AGGREGATES - 1); }

#ifdef PROBE
ivec4 probe_step() { return int(side) * ivec4(equal(ivec4(0, 1, 2, 3), ivec4(class_direction))); }
bool is_due(ivec2 texel) { return is_in_class(aggregate_at(texel) + probe_step()); }
#endif

void add_share(ivec2 texel, int helper) {
  ivec4 first = first_site(aggregate_at(texel), fine_lattice.own_extents);
  ivec4 end = first_site(aggregate_at(texel) + 1, fine_lattice.own_extents);
#ifdef PROBE
  ivec4 last = end - 1;
  end += (first - last) * max(-probe_step(), 0);
  first += (last - first) * max(probe_step(), 0);
  if (!is_due(texel)) end = first;
#endif
  first.yzw += (ivec3(helper) >> ivec3(0, 1, 2)) & 1;
  add_sites(first, end, 0, plane_at(texel));
  if (fine_lattice.parities == 2) add_sites(first, end, 1, plane_at(texel));
}

void kernel(ivec2 texel, int slice) {
  complete_long_sum(texel);
#ifdef PROBE
  long_sum[0] *= weight;
  if (!is_due(texel)) SKIP;
#endif
  for (int s = 0; s < SUM_PLANES; ++s) WRITE_FLOATS(coarse, s, long_sum[s]);
}
