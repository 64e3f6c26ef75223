#include "gpu/ghost_exchange.h"

#include <algorithm>

#include "gpu/real_uniforms.h"
#include "gpu/update_pass.h"

namespace wcg::gpu {
namespace {

constexpr int message_texel_bytes = 16;

/// Narrow, so that little of the last row is wasted, unless the rows would not fit.
int message_width(const Canvas& canvas) {
  return canvas.texels() < (1 << 16) ? 256 : canvas.device().info().max_texture_size / 4;
}

glm::ivec2 rows_for(const Canvas& canvas, Index texels) {
  const int width = message_width(canvas);
  return {width, (texels + width - 1) / width};
}

/// Both parities have equally many mirrors.
gl::Texture list_originals(const Canvas& canvas, const Halo& halo) {
  gl::Texture texture(gl::Format::rgba32ui,
                      rows_for(canvas, halo.sites(Parity::even) * canvas.site_texels()), 2);
  for (const Parity parity : both_parities) {
    std::vector<glm::uvec4> originals;
    for (const Halo::Route& route : halo.routes(parity)) {
      const auto* step = std::ranges::find_if(route.offset, [](int blocks) { return blocks != 0; });
      for (const Halo::Mirror& mirror : route.mirrors) {
        for (int n = 0; n < canvas.site_texels(); ++n) {
          originals.emplace_back(canvas.texel_of(mirror.original / 2, n),
                                 step - route.offset.begin(), *step > 0 ? 1 : 0);
        }
      }
    }
    originals.resize(Index{texture.size().x} * texture.size().y);
    texture.upload(0, texture.size().y, static_cast<int>(parity), 1, originals.data());
  }
  return texture;
}

gl::Texture map_places(const Canvas& canvas, const Halo& halo) {
  gl::Texture texture = canvas.make_layers(gl::Format::r32ui, 2);
  for (const Parity parity : both_parities) {
    std::vector<std::uint32_t> places(Index{canvas.size().x} * canvas.size().y);
    std::uint32_t place = 0;
    for (const Halo::Route& route : halo.routes(parity)) {
      for (const Halo::Mirror& mirror : route.mirrors) {
        for (int n = 0; n < canvas.site_texels(); ++n) {
          const glm::ivec2 texel = canvas.texel_of(mirror.ghost / 2, n);
          places[texel.x + Index{canvas.size().x} * texel.y] = ++place;
        }
      }
    }
    texture.upload(0, canvas.size().y, static_cast<int>(parity), 1, places.data());
  }
  return texture;
}

UpdatePass pass_for(const Canvas& canvas, const GhostExchange::Vectors& vectors) {
  const DeviceField& field = on_device(*vectors.field);
  UpdatePass pass(canvas, field.layout.planes_per_slice,
                  field.type().precision() == Precision::double_);
  if (vectors.dagger != 0) pass.pass().define("PROJECTED");
  return pass;
}

}  // namespace

GhostExchange::Messages::Messages(const Canvas& canvas, Index texels)
    : sent(gl::Format::rgba32ui, rows_for(canvas, texels), 1),
      received(gl::Format::rgba32ui, sent.size(), 1),
      fetcher(canvas.device().queue(), canvas.stage(), sent) {}

GhostExchange::GhostExchange(const Canvas& canvas, const Halo& halo)
    : canvas_(canvas),
      halo_(halo),
      originals_(list_originals(canvas, halo)),
      places_(map_places(canvas, halo)) {}

void GhostExchange::start(const Vectors& vectors) {
  vectors_ = vectors;
  const Layout& layout = on_device(*vectors.field).layout;
  UpdatePass packing = pass_for(canvas_, vectors);
  packing.read_as("field", *vectors.field);
  packing.pass().uniform("dagger", real_uniform(vectors.dagger, packing.double_math()));
  const int planes = layout.planes_per_slice / (vectors.dagger != 0 ? 2 : 1);
  pack(packing.pass(), layout.slices * planes * (packing.double_math() ? 2 : 1), layout.slices,
       vectors.field->type().subset);
}

void GhostExchange::transfer() {
  const glm::ivec2 size = messages_->received.size();
  halo_.exchange(listed_parity(),
                 std::size_t{message_texel_bytes} * site_texels_ * canvas_.site_texels(), packed_,
                 canvas_.device().uploader().room(
                     canvas_.stage(), std::size_t{message_texel_bytes} * size.x * size.y));
}

void GhostExchange::unpack() {
  UpdatePass unpacking = pass_for(canvas_, vectors_);
  unpacking.write_as("field", dynamic_cast<DeviceField&>(const_cast<Field&>(*vectors_.field)));
  unpack(unpacking.pass(), slices_);
}

Index GhostExchange::bytes() const {
  return halo_.sites(listed_parity()) * site_texels_ * message_texel_bytes;
}

void GhostExchange::refresh(const Field& field, std::optional<int> only_slice) {
  const Field* done = nullptr;
  for (const Parity parity : both_parities) {
    auto& part = const_cast<DeviceField&>(on_device(field.part(parity)));
    if (std::exchange(done, &part) == &part) continue;
    const int layers = part.planes.layers() / part.layout.slices;
    const int slices = only_slice ? 1 : part.layout.slices;
    pack(gl::Pass()
             .input("raw", part.planes)
             .uniform("first_layer", only_slice.value_or(0) * layers),
         slices * layers, slices, part.type().subset);
    await_packing();
    transfer();
    const bool is_double = part.type().precision() == Precision::double_;
    unpack(gl::Pass()
               .output("raw", part.planes)
               .define("RAW_TEXEL", is_double ? "uvec4" : "uintBitsToFloat"),
           part.layout.slices, only_slice);
  }
}

void GhostExchange::pack(gl::Pass& pass, int site_texels, int slices, Subset subset) {
  subset_ = subset;
  site_texels_ = site_texels;
  slices_ = slices;
  // Each texel of a wide site travels like a site of its own.
  const Index sites = halo_.sites(listed_parity()) * canvas_.site_texels();
  messages_ = &by_site_texels_.try_emplace(site_texels, canvas_, sites * site_texels).first->second;
  describe_message(pass);
  pass.include("gpu/halo/pack.glsl")
      .uniform("sites", static_cast<int>(sites))
      .table("originals", originals_)
      .output("message", messages_->sent);
  canvas_.device().queue().run(pass, {canvas_.stage(), messages_->sent.size()});
  messages_->fetcher.start();
}

void GhostExchange::unpack(gl::Pass& pass, int slices, std::optional<int> only_slice) {
  gl::Texture& received = messages_->received;
  canvas_.device().uploader().send(canvas_.stage(), received, 0, received.size().y, 0, 1);
  describe_message(pass);
  pass.include("gpu/halo/unpack.glsl").table("message", received).input("places", places_);
  canvas_.run(pass, slices, only_slice);
}

void GhostExchange::describe_message(gl::Pass& pass) const {
  pass.define("MESSAGE_WIDTH", message_width(canvas_))
      .define("SITE_TEXELS", site_texels_)
      .define("FIELD_SLICES", slices_)
      .uniform("field_parity", subset_ == Subset::whole ? -1 : static_cast<int>(subset_));
}

}  // namespace wcg::gpu
