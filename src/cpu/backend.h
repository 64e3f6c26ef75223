#pragma once

#include <functional>

#include "cpu/hopping_code.h"
#include "lattice/backend.h"

namespace wcg::cpu {

/// Double precision on the host's threads. Its fields are HostFields, and any HostField will do.
class Backend : public wcg::Backend {
 public:
  explicit Backend(const Geometry& geometry, HoppingCode code = available_codes().back())
      : geometry_(geometry), code_(code) {}

  std::string name() const override { return "cpu"; }
  const Geometry& geometry() const override { return geometry_; }
  bool supports(const Storage& storage) const override {
    return storage.precision == Precision::double_ && storage.link_reals == 18;
  }
  bool can_reach(const Field& field) const override { return field.is_on_host(); }
  bool keeps_as(const Field& field, const FieldType& type) const override {
    return field.is_on_host() && field.type().precision() == type.precision();
  }
  std::unique_ptr<Field> make_field(const FieldType& type) override {
    return std::make_unique<HostField>(geometry_, type, this);
  }
  std::unique_ptr<wcg::Backend> for_wide_fields(const Geometry& geometry,
                                                int /*width*/) const override {
    auto wide = std::make_unique<Backend>(geometry, code_);
    wide->block_size_ = 2;
    return wide;
  }

  Sums apply(const Update& update) override { return sweep(update, nullptr); }
  Sums apply(const DiracTerms& terms, const Stencil& stencil, const Update& update) override;
  Sums apply(const CoarseStencil& stencil, const Update& update) override;
  Sums apply(const SliceStencil& stencil, const Update& update) override;
  Sums run(const Kernel& kernel, const Call& call) override;
  std::vector<Complex> sum_over_planes(const Field& vectors,
                                       const std::array<Complex, 2>& steps) override;

 private:
  /// Writes an operator's output for one block of sites of one part. `spare` is as long as `out`.
  using Producer =
      std::function<void(int part, Index begin, Index end, Complex* out, Complex* spare)>;

  Sums sweep(const Update& update, const Producer& produce);
  /// Over the own sites of `only` that parity, or of all that the call runs on.
  SumValues visit_sites(const Kernel& kernel, const Call& call, std::optional<Parity> only) const;

  Geometry geometry_;
  HoppingCode code_;
  /// The sites that a thread takes at a time. A coarse lattice has few, with much work at each.
  Index block_size_ = block_size;
};

}  // namespace wcg::cpu
