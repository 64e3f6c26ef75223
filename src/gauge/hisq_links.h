#pragma once

#include "lattice/backend.h"

// The links of highly improved staggered quarks (Follana and others, hep-lat/0610092).
namespace wcg {

/// The weights that differ between the two smearings: of the link, and of each Lepage path.
struct Fat7 {
  double link;
  double lepage;
};
inline constexpr Fat7 first_fat7{1.0 / 8, 0};
constexpr Fat7 second_fat7(double epsilon) { return {1 + epsilon / 8, -1.0 / 8}; }
constexpr double naik_weight(double epsilon) { return -(1 + epsilon) / 24; }

void smear_fat7(const Field& from, Field& to, const Fat7& weights);
void project_to_u3(const Field& from, Field& to);
/// From the derivative by the projected links, as gauge/hisq_derivative.h defines it.
void pull_back_projection(const Field& from, const Field& derivative, Field& by_from);

struct HisqLinks {
  std::unique_ptr<Field> fat;
  /// With their weight of -(1 + epsilon) / 24.
  std::unique_ptr<Field> naik;
  /// Bounds on their elements.
  double fat_range = 0;
  double naik_range = 0;
};

/// Fat7 smearing, projection to U(3), and a second smearing with the Lepage and Naik terms.
HisqLinks build_hisq_links(Backend& backend, const Field& links, Precision precision,
                           double epsilon);

Kernels hisq_kernels();

}  // namespace wcg
