#include "gpu/operator_links.h"

#include "gpu/hisq_links.h"

namespace wcg::gpu {

OperatorLinks::OperatorLinks(const Canvas& canvas, const DiracData& data, const Storage& storage)
    : gauge(data.gauge) {
  if (data.action.traits().smeared) {
    HisqLinks hisq = build_hisq_links(canvas, *data.gauge, storage.precision);
    links = std::move(hisq.fat);
    long_links = std::move(hisq.naik);
  } else {
    // Only full links can be outside SU(3), and only fixed point cares how far.
    const bool fixed_point = storage == Storage{Precision::half, 18};
    links = LinkField::upload(canvas, *data.gauge, storage, fixed_point ? 1 + data.su3_defect : 1);
  }
}

bool OperatorLinks::serve(const DiracData& data, const Storage& storage) const {
  return gauge.lock() == data.gauge && links->storage() == storage &&
         long_links.has_value() == data.action.traits().smeared;
}

}  // namespace wcg::gpu
