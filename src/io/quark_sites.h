#pragma once

#include "io/encoding.h"
#include "io/site_stream.h"
#include "lattice/quark_field.h"

// Every file keeps a site's vector with colour fastest, whereas a QuarkField has spin fastest.
namespace wcg::io {

/// Fills one vector of `field` at the site with that index in the whole lattice.
void decode_vector(const Encoding& encoding, const char* bytes, QuarkField& field, Index site,
                   int source);

/// For write_sites(): the vector `source` of `field`, to which it refers.
SiteEncoder vector_encoder(const Encoding& encoding, const QuarkField& field, int source);

}  // namespace wcg::io
