#pragma once

#include "gauge/link_map.h"

// The links of highly improved staggered quarks (Follana and others, hep-lat/0610092).
namespace wcg {

/// The same links, as matrices that may leave SU(3).
class AsMatrices final : public LinkMap {
 public:
  void forward(const Field& from, Field& to) const override;
  void pull_back(const Field& from, const Field& by_to, Field& by_from) const override;
};

class Fat7 final : public LinkMap {
 public:
  /// The weights that differ between the two smearings: of the link, and of each Lepage path.
  struct Weights {
    double link;
    double lepage;
  };

  explicit Fat7(const Weights& weights) : weights_(weights) {}

  void forward(const Field& from, Field& to) const override;
  void pull_back(const Field& from, const Field& by_to, Field& by_from) const override;

 private:
  Weights weights_;
};

class ProjectionToU3 final : public LinkMap {
 public:
  void forward(const Field& from, Field& to) const override;
  void pull_back(const Field& from, const Field& by_to, Field& by_from) const override;
};

/// The products of three links in a row.
class NaikLinks final : public LinkMap {
 public:
  explicit NaikLinks(double weight) : weight_(weight) {}

  void forward(const Field& from, Field& to) const override;
  void pull_back(const Field& from, const Field& by_to, Field& by_from) const override;

 private:
  double weight_;
};

inline constexpr Fat7::Weights first_fat7{1.0 / 8, 0};
constexpr Fat7::Weights second_fat7(double epsilon) { return {1 + epsilon / 8, -1.0 / 8}; }
constexpr double naik_weight(double epsilon) { return -(1 + epsilon) / 24; }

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
Kernels hisq_derivative_kernels();

}  // namespace wcg
