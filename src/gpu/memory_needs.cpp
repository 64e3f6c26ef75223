#include "gpu/memory_needs.h"

#include "gpu/device_field.h"
#include "gpu/link_field.h"

namespace wcg::gpu {

double operator_bytes(const Geometry& geometry, const Action& action, const Storage& storage) {
  constexpr int clover_planes = planes_for(sizeof(HermitianBlocks) / sizeof(double));
  const int link_fields = action.traits().smeared ? 2 : 1;
  const int clover_bytes =
      action.has_clover() ? clover_planes * plane_bytes(arithmetic_for(storage.precision)) : 0;
  return static_cast<double>(geometry.volume()) *
         (link_fields * LinkField::site_bytes(storage) + clover_bytes);
}

double building_bytes(const Geometry& geometry, const Action& action, Precision precision) {
  // Plain links arrive one parity at a time; smearing keeps five whole fields at its peak.
  const double link_fields = action.traits().smeared ? 5 : 0.5;
  return static_cast<double>(geometry.volume()) * link_fields *
         LinkField::site_bytes({arithmetic_for(precision), 18});
}

double field_bytes(const Geometry& geometry, const FieldShape& shape) {
  return static_cast<double>(geometry.half_volume()) * DeviceField::site_bytes(shape);
}

}  // namespace wcg::gpu
