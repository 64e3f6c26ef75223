#pragma once

#include <array>
#include <functional>
#include <map>

#include "cpu/kernels.h"
#include "lattice/backend.h"

namespace wcg::cpu {

/// Room for a block of Wilson vectors. An array of Complex would spend time on setting it to zero.
class BlockBuffer {
 public:
  Complex* data() { return reinterpret_cast<Complex*>(bytes_.data()); }

 private:
  alignas(64) std::array<std::byte, 12 * block_size * sizeof(Complex)> bytes_;
};

/// Double precision on the host's threads. Its fields are HostFields, and any HostField will do.
class Backend final : public wcg::Backend {
 public:
  /// Writes an operator's output for one block of sites of one source.
  using Producer = std::function<void(int source, Index begin, Index end, Complex* out)>;

  explicit Backend(const Geometry& geometry, Kernels kernels = available_kernels().back())
      : geometry_(geometry), kernels_(kernels) {}

  std::string name() const override { return "cpu"; }
  const Geometry& geometry() const override { return geometry_; }
  bool supports(const Storage& storage) const override {
    return storage.precision == Precision::double_ && storage.link_reals == 18;
  }
  bool can_reach(const Field& field) const override {
    return dynamic_cast<const HostField*>(&field) != nullptr;
  }

  std::unique_ptr<Field> make_field(const FieldShape& shape) override;
  std::unique_ptr<wcg::Dirac> make_dirac(const DiracData& data, const Storage& storage,
                                         int sources) override;
  void upload(const HostField& from, Field& to) override;
  void download(const Field& from, HostField& to) override;

  Sums apply(const Update& update) override { return apply(update, nullptr); }
  Sums apply(const Update& update, const Producer& produce);
  SumValues values(Sums sums) override { return sums_[sums.serial % Sums::lifetime]; }

  void submit() override {}
  void finish() override {}

 private:
  Complex evaluate(const Coefficient& coefficient);
  std::shared_ptr<const HostArray<SingleLink>> link_copy_of(const GaugeField& gauge);

  Geometry geometry_;
  Kernels kernels_;
  std::array<SumValues, Sums::lifetime> sums_{};
  Index next_serial_ = 0;
  /// Operators on one gauge field share its copy. They keep that field alive, and it must not
  /// change while they do.
  std::map<const GaugeField*, std::weak_ptr<const HostArray<SingleLink>>> link_copies_;
};

}  // namespace wcg::cpu
