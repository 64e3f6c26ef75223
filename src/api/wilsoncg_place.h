#pragma once

#include <atomic>
#include <list>
#include <memory>
#include <optional>

#include "fermion/solve_options.h"
#include "gl/context_scope.h"

// Where the library's fields live between calls.
namespace wilsoncg::detail {

/// A Context. All who ask for the same device and stage share one, and so can use each other's
/// fields.
class Place {
 public:
  static std::shared_ptr<Place> open(const wcg::ContextOptions& options);
  static std::shared_ptr<Place> host() { return open({wcg::BackendChoice::cpu}); }

  explicit Place(const wcg::ContextOptions& options) : context_(options) {}
  Place(const Place&) = delete;
  Place& operator=(const Place&) = delete;
  ~Place();

  wcg::Context& context() { return *context_; }
  /// Destroys what holds fields of this place.
  void release(const std::function<void()>& destroy) noexcept;

 private:
  std::optional<wcg::Context> context_;
};

/// All work on a Place happens within one. On the CPU there is nothing to wait for.
class Turn {
 public:
  explicit Turn(Place& place);

 private:
  std::optional<wcg::gl::ContextScope> scope_;
};

/// A field in double precision that never changes. It moves only when it is needed elsewhere, and
/// once.
template <typename Host>
class Stored {
 public:
  explicit Stored(Host field)
      : geometry_(field.geometry()),
        type_(field.type()),
        host_(std::make_shared<const Host>(std::move(field))),
        has_host_(true) {}

  /// Of a field from make_output(), within a Turn.
  Stored(const std::shared_ptr<Place>& place, std::shared_ptr<const wcg::Field> field)
      : geometry_(field->geometry()), type_(field->type()), has_host_(field->is_on_host()) {
    if (has_host_) {
      host_ = std::make_shared<const Host>(Host::of(*field));
    } else {
      maker_ = place;
      resident_.push_back({place, std::move(field)});
    }
  }

  Stored(const Stored&) = delete;
  Stored& operator=(const Stored&) = delete;
  ~Stored() {
    for (Resident& each : resident_) each.place->release([&] { each.field = nullptr; });
  }

  const wcg::Geometry& geometry() const { return geometry_; }
  const wcg::FieldType& type() const { return type_; }
  /// The device that computed it, or else null.
  const std::shared_ptr<Place>& maker() const { return maker_; }

  const std::shared_ptr<const Host>& host() const {
    if (has_host_) return host_;
    const Turn turn(*maker_);
    if (!has_host_) host_ = std::make_shared<const Host>(Host::of(*resident_.front().field));
    has_host_ = true;
    return host_;
  }

  /// Where that place's precise() back end can reach it, within a Turn.
  const wcg::Field& in(const std::shared_ptr<Place>& place) const {
    if (!place->context().has_doubles()) return *host();
    for (const Resident& each : resident_) {
      if (each.place == place) return *each.field;
    }
    resident_.push_back({place, copy_in(place)});
    return *resident_.back().field;
  }

  /// One to work on there, within a Turn.
  std::unique_ptr<wcg::Field> copy_in(const std::shared_ptr<Place>& place) const {
    wcg::Backend& backend = place->context().precise(geometry_);
    return place == maker_ ? copy_on(backend, *resident_.front().field) : copy_on(backend, *host());
  }

 private:
  struct Resident {
    std::shared_ptr<Place> place;
    std::shared_ptr<const wcg::Field> field;
  };

  wcg::Geometry geometry_;
  wcg::FieldType type_;
  std::shared_ptr<Place> maker_;
  // A Turn guards these two.
  mutable std::list<Resident> resident_;
  mutable std::shared_ptr<const Host> host_;
  mutable std::atomic<bool> has_host_;
};

}  // namespace wilsoncg::detail
