#pragma once

#include <memory>
#include <optional>

#include "gpu/link_field.h"

namespace wcg::gpu {

/// The links that an operator hops along. Operators that differ only in mass share them.
struct OperatorLinks {
  OperatorLinks(const Canvas& canvas, const DiracData& data, const Storage& storage);
  /// Links that are on the device already, which stand for those of `name`.
  OperatorLinks(const std::shared_ptr<const GaugeField>& name, LinkField field)
      : gauge(name), links(std::move(field)) {}

  bool serve(const DiracData& data, const Storage& storage) const;

  std::weak_ptr<const GaugeField> gauge;
  std::optional<LinkField> links;
  /// Of a smeared action.
  std::optional<LinkField> long_links;
};

}  // namespace wcg::gpu
