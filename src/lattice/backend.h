#pragma once

#include <functional>
#include <memory>
#include <string>

#include "lattice/coarse_stencil.h"
#include "lattice/dirac.h"
#include "lattice/kernel.h"
#include "lattice/slice_polynomial.h"

namespace wcg {

/// A place where the fields of one lattice live and are computed with. Work may be queued and done
/// later; whatever hands numbers to the host waits as long as it must.
class Backend {
 public:
  virtual ~Backend() = default;

  /// "cpu", "fragment" or "compute".
  virtual std::string name() const = 0;
  virtual const Geometry& geometry() const = 0;
  /// Whether an operator can run here in that storage.
  virtual bool supports(const Storage& storage) const = 0;
  /// Of single and double precision: the one asked for, or else the other.
  Precision nearest_to(Precision wanted) const {
    if (supports({wanted})) return wanted;
    return wanted == Precision::single ? Precision::double_ : Precision::single;
  }
  /// Whether it can work on that field without a transfer.
  virtual bool can_reach(const Field& field) const = 0;
  /// Whether that field is as good as one that it made of that type.
  virtual bool keeps_as(const Field& field, const FieldType& type) const = 0;

  /// With undefined contents. Throws a ResourceError, with the bytes, if there is no room.
  virtual std::unique_ptr<Field> make_field(const FieldType& type) = 0;
  /// One in the same place for the fields of multigrid: vectors of four spins and `width`
  /// colours, and columns of that length, on this lattice or a coarser one.
  virtual std::unique_ptr<Backend> for_wide_fields(const Geometry& geometry, int width) const = 0;

  virtual Sums apply(const Update& update) = 0;
  /// The same with the stencil's value as the operator's output. On several ranks it first fetches
  /// what it needs of the ghosts of the neighbours.
  virtual Sums apply(const DiracTerms& terms, const Stencil& stencil, const Update& update) = 0;
  virtual Sums apply(const CoarseStencil& stencil, const Update& update) = 0;
  virtual Sums apply(const SliceStencil& stencil, const Update& update) = 0;
  virtual Sums run(const Kernel& kernel, const Call& call) = 0;
  /// Sums each number of some vectors on the whole lattice over the rank's own x and y, weighted by
  /// steps[0]^x steps[1]^y. From fastest to slowest: component, source, z, t.
  virtual std::vector<Complex> sum_over_planes(const Field& vectors,
                                               const std::array<Complex, 2>& steps) = 0;

  /// Finds the fastest way to apply such an operator to that many vectors, if need be by timing
  /// `trial`.
  virtual void tune(const DiracTerms& /*terms*/, int /*vectors*/,
                    const std::function<void()>& /*trial*/) {}
  /// Lets a driver compile the stencils of `work` side by side. They are left out of it, so it must
  /// not look at a result, nor keep one.
  virtual void compile_ahead(const std::function<void()>& /*work*/) {}
  /// Starts the work queued so far, so that its sums need not wait for any later work.
  virtual void submit() {}
  virtual void finish() {}

 private:
  friend void copy(const Field& from, Field& to);
  /// For a back end whose fields are not on the host.
  virtual void transfer(const Field& /*from*/, Field& /*to*/) {}
};

}  // namespace wcg
