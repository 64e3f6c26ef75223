#include "api/wilsoncg_place.h"

#include <map>

#include "core/log.h"

namespace wilsoncg::detail {

std::shared_ptr<Place> Place::open(const wcg::ContextOptions& options) {
  if (options.backend == wcg::BackendChoice::cpu) return std::make_shared<Place>(options);
  const wcg::gl::ContextScope scope;
  static std::map<std::tuple<wcg::BackendChoice, std::optional<int>, wcg::CorrectionChoice, int>,
                  std::weak_ptr<Place>>
      opened;
  std::weak_ptr<Place>& known =
      opened[{options.backend, options.device, options.correction, options.slices}];
  std::shared_ptr<Place> place = known.lock();
  if (!place) known = place = std::make_shared<Place>(options);
  return place;
}

Place::~Place() {
  release([this] { context_.reset(); });
}

void Place::release(const std::function<void()>& destroy) noexcept {
  std::optional<wcg::gl::ContextScope> scope;
  try {
    if (context_->device()) {
      scope.emplace();
      context_->device()->make_current();
    }
  } catch (const std::exception& error) {
    // With no context current, deletions do nothing.
    wcg::log::write(wcg::log::Level::warning,
                    std::string("GPU memory is not freed: ") + error.what());
  }
  destroy();
}

Turn::Turn(Place& place) {
  if (!place.context().device()) return;
  scope_.emplace();
  place.context().device()->make_current();
}

}  // namespace wilsoncg::detail
