#pragma once

#include <memory>
#include <string>

#include "lattice/dirac.h"
#include "lattice/dirac_data.h"
#include "lattice/host_field.h"

namespace wcg {

/// How an operator keeps its links.
struct Storage {
  Precision precision = Precision::double_;
  /// 18, or for SU(3) links also 12 or, below double precision, 8.
  int link_reals = 18;
  /// Of double precision with 18 reals: the links are single-precision numbers, and stay so.
  bool single_links = false;

  Precision link_precision() const { return single_links ? Precision::single : precision; }
  auto operator<=>(const Storage&) const = default;
};

/// A place where the fields of one lattice live and are computed with. Work may be queued and done
/// later; whatever hands numbers to the host waits as long as it must.
class Backend {
 public:
  virtual ~Backend() = default;

  /// "cpu", "fragment" or "compute".
  virtual std::string name() const = 0;
  virtual const Geometry& geometry() const = 0;
  virtual bool supports(const Storage& storage) const = 0;
  /// Whether it can work on a field that another back end made, without a transfer.
  virtual bool can_reach(const Field& field) const = 0;

  /// With undefined contents.
  virtual std::unique_ptr<Field> make_field(const FieldShape& shape) = 0;
  /// For fields of that precision with that many sources.
  virtual std::unique_ptr<Dirac> make_dirac(const DiracData& data, const Storage& storage,
                                            int sources) = 0;

  virtual void upload(const HostField& from, Field& to) = 0;
  virtual void download(const Field& from, HostField& to) = 0;

  virtual Sums apply(const Update& update) = 0;
  virtual SumValues values(Sums sums) = 0;

  /// Starts the work queued so far, so that values() of its sums need not wait for any later work.
  virtual void submit() = 0;
  virtual void finish() = 0;
};

}  // namespace wcg
