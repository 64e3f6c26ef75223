#pragma once

#include "io/encoding.h"
#include "io/site_stream.h"
#include "lattice/quark_field.h"

// Every file keeps a site's vector with colour fastest, whereas a QuarkField has spin fastest.
namespace wcg::io {

/// Element `i` of the propagator that starts at `first_source`, where a site holds a whole matrix.
/// From slowest to fastest: the sink's spin, the source's spin, the sink's colour, the source's.
template <typename Quarks>
auto& matrix_element(Quarks& field, const Site& site, int i, int first_source) {
  const int spins = i / (colours * colours);
  const int source = first_source + spins % field.spins() * colours + i % colours;
  return field.at(site, spins / field.spins(), i / colours % colours, source);
}

/// Fills one vector of `field` at the site with that index in the whole lattice.
void decode_vector(const Encoding& encoding, const char* bytes, QuarkField& field, Index site,
                   int source);

/// For write_sites(): the vector `source` of `field`, to which it refers.
SiteEncoder vector_encoder(const Encoding& encoding, const QuarkField& field, int source);

}  // namespace wcg::io
