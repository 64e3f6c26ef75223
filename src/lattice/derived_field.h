#pragma once

#include <list>

#include "lattice/backend.h"

namespace wcg {

/// A field that is worked out from another when it is first needed, and again once that has
/// changed.
class DerivedField {
 public:
  /// Every call must name the same source, back end and type. build(field) fills it.
  template <typename Build>
  const Field& get(const Field& source, Backend& backend, const FieldType& type,
                   const Build& build) {
    if (!field_) field_ = backend.make_field(type);
    if (version_ != source.version()) build(*field_);
    version_ = source.version();
    return *field_;
  }

 private:
  std::unique_ptr<Field> field_;
  Index version_ = -1;
};

/// The copies of one field in other storages and on other back ends, kept up to date.
class Copies {
 public:
  /// The original itself, if that will do.
  const Field& of(const Field& original, Backend& backend, const Storage& storage) {
    const FieldType type = original.type().with(storage);
    if (backend.keeps_as(original, type)) return original;
    auto found = std::ranges::find_if(entries_, [&](const Entry& entry) {
      return entry.backend == &backend && entry.storage == storage;
    });
    if (found == entries_.end()) found = entries_.insert(found, {&backend, storage, {}});
    return found->field.get(original, backend, type, [&](Field& field) { copy(original, field); });
  }

 private:
  struct Entry {
    Backend* backend;
    Storage storage;
    DerivedField field;
  };
  std::list<Entry> entries_;
};

}  // namespace wcg
