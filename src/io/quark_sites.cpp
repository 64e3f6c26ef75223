#include "io/quark_sites.h"

namespace wcg::io {

void decode_vector(const Encoding& encoding, const char* bytes, QuarkField& field, Index site,
                   int source) {
  const Site place = *field.geometry().find(site);
  for (int i = 0; i < field.type().components(); ++i) {
    Complex& value = field.at(place, i / colours, i % colours, source);
    encoding.decode(bytes + encoding.bytes(i), {&value, 1});
  }
}

SiteEncoder vector_encoder(const Encoding& encoding, const QuarkField& field, int source) {
  return [encoding, &field, source](Index site, char* bytes) {
    const Site place = *field.geometry().find(site);
    for (int i = 0; i < field.type().components(); ++i) {
      const Complex& value = field.at(place, i / colours, i % colours, source);
      encoding.encode({&value, 1}, bytes + encoding.bytes(i));
    }
  };
}

}  // namespace wcg::io
