#pragma once

#include <map>
#include <memory>
#include <vector>

#include "gpu/canvas.h"
#include "lattice/backend.h"

namespace wcg::gpu {

class Dirac;
class GhostExchange;
class Updater;
struct OperatorLinks;

/// Fields in textures, and shaders of either stage.
class Backend final : public wcg::Backend {
 public:
  explicit Backend(Canvas canvas, bool may_tune = true);
  ~Backend() override;
  Backend(const Backend&) = delete;
  Backend& operator=(const Backend&) = delete;

  const Canvas& canvas() const { return canvas_; }
  /// While these links live, an operator on their gauge field and in their storage uses them, and
  /// so follows every change to their textures.
  void offer(const std::shared_ptr<const OperatorLinks>& links) { links_in_use_.push_back(links); }
  /// On several ranks, for the ghosts that hopping terms of that many steps need.
  GhostExchange& faces(int depth);

  std::string name() const override { return wcg::name(canvas_.stage()); }
  const Geometry& geometry() const override { return canvas_.geometry(); }
  bool supports(const Storage& storage) const override;
  bool can_reach(const Field& field) const override;

  std::unique_ptr<Field> make_field(const FieldShape& shape) override;
  std::unique_ptr<wcg::Dirac> make_dirac(const DiracData& data, const Storage& storage,
                                         int sources) override;
  void upload(const HostField& from, Field& to) override;
  void download(const Field& from, HostField& to) override;

  Sums apply(const Update& update) override;
  SumValues values(Sums sums) override;
  void submit() override;
  void finish() override;

 private:
  void tune(Dirac& dirac, const DiracData& data, const Storage& storage, int sources);
  std::shared_ptr<const OperatorLinks> links_for(const DiracData& data, const Storage& storage);

  Canvas canvas_;
  bool may_tune_;
  std::unique_ptr<Updater> updater_;
  std::map<int, std::unique_ptr<GhostExchange>> faces_;
  std::vector<std::weak_ptr<const OperatorLinks>> links_in_use_;
};

}  // namespace wcg::gpu
