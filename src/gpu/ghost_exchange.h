#pragma once

#include <map>
#include <optional>

#include "gl/fetcher.h"
#include "gpu/device_field.h"
#include "lattice/halo.h"

namespace wcg::gpu {

/// Fills the ghosts of textures from other ranks: a shader packs a message, the host sends it, and
/// a shader unpacks what arrives. One exchange is under way at a time.
class GhostExchange {
 public:
  /// The ghosts of a vector mean nothing until they are filled, so even a const one has them
  /// filled.
  struct Vectors {
    const Field* field;
    /// Of a Wilson hopping term, 1 or for the adjoint -1, to send only the half that it uses. 0
    /// sends whole vectors.
    int dagger = 0;
  };

  /// Both must outlive it.
  GhostExchange(const Canvas& canvas, const Halo& halo);

  /// Queues the packing and the copy to the host. Work queued next overlaps with the rest.
  void start(const Vectors& vectors);
  void finish() {
    await_packing();
    transfer();
    unpack();
  }
  /// The parts of finish().
  void await_packing() { packed_ = messages_->fetcher.wait(); }
  void transfer();
  void unpack();
  /// What the last exchange sent.
  Index bytes() const;

  /// A whole exchange, bit for bit, of a field in single or double precision.
  void refresh(const Field& field, std::optional<int> only_slice = {});

 private:
  /// For one number of texels to a site.
  struct Messages {
    Messages(const Canvas& canvas, Index texels);

    gl::Texture sent;
    gl::Texture received;
    gl::Fetcher fetcher;
  };

  void pack(gl::Pass& pass, int site_texels, int slices, Subset subset);
  void unpack(gl::Pass& pass, int slices, std::optional<int> only_slice = {});
  void describe_message(gl::Pass& pass) const;
  Parity listed_parity() const { return subset_ == Subset::odd ? Parity::odd : Parity::even; }

  const Canvas& canvas_;
  const Halo& halo_;
  /// See shaders/gpu/halo. Each has a layer for each parity.
  gl::Texture originals_;
  gl::Texture places_;
  std::map<int, Messages> by_site_texels_;

  // Of the exchange under way.
  Vectors vectors_{};
  Messages* messages_ = nullptr;
  const void* packed_ = nullptr;
  Subset subset_ = Subset::even;
  int site_texels_ = 0;
  int slices_ = 1;
};

}  // namespace wcg::gpu
