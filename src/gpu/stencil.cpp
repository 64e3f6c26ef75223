// Gives an action's shader the textures and uniforms that it needs.

#include <bit>

#include "gpu/backend.h"
#include "gpu/ghost_exchange.h"
#include "gpu/real_uniforms.h"
#include "gpu/updater.h"

namespace wcg::gpu {
namespace {

void bind_links(gl::Pass& pass, const std::string& name, const Field& links, Parity parity) {
  pass.input(name + "_here", on_device(links.part(parity)).planes)
      .input(name + "_there", on_device(links.part(opposite(parity))).planes);
}

// The shader names both textures; one that this stencil never reads can be the other.
void bind_clover(gl::Pass& pass, const DiracTerms& terms, const Stencil& stencil) {
  const Field* term = terms.clover[static_cast<int>(stencil.parity())];
  const Field* inverse = terms.clover_inverse;
  const auto bind = [&](const std::string& name, const Field& blocks) {
    pass.input(name, on_device(blocks).planes);
    if (terms.storage.precision == Precision::half)
      pass.uniform(name + "_range", static_cast<float>(blocks.type().storage.range));
  };
  pass.define("HAS_CLOVER");
  bind("clover_term", term != nullptr ? *term : *inverse);
  bind("clover_inverse", inverse != nullptr ? *inverse : *term);
  if (stencil.is_whole()) bind("odd_clover_term", *terms.clover[1]);
}

void describe_stencil(const DiracTerms& terms, const Stencil& stencil, UpdatePass& fused) {
  const Action& action = terms.action;
  const Storage& links = terms.links->type().storage;
  const bool solve = stencil.form == Stencil::Form::solve;
  const double hopping = stencil.hops ? action.hopping_factor() : 0;
  const auto real = [&fused](double value) { return real_uniform(value, fused.double_math()); };

  gl::Pass& pass = fused.pass();
  pass.include(action.traits().shader)
      .include("gpu/stencil.glsl")
      .define("LINK_REALS", links.link_reals)
      .uniform("dagger", real(stencil.adjoint ? -1 : 1))
      .uniform("boundary_sign", real(action.boundary_sign()))
      .uniform("hopping_factor", real((solve ? -hopping : hopping) * links.range));
  if (stencil.is_whole()) {
    const auto [upper, lower] = weights_of(stencil.chirality);
    pass.define("WHOLE_LATTICE")
        .uniform("upper_weight", real(upper))
        .uniform("lower_weight", real(lower));
    fused.read_as("local", *stencil.neighbours);
  } else {
    pass.uniform("parity", static_cast<int>(stencil.parity()));
  }
  if (solve) pass.define("SOLVE_ROW");
  if (links.precision == Precision::half) pass.define("HALF_LINKS");
  if (links.packed) pass.define("PACKED_LINKS");
  if (terms.storage.single_links) pass.define("SINGLE_LINKS");
  bind_links(pass, "links", *terms.links, stencil.parity());
  fused.read_anywhere_as("neighbours", *stencil.neighbours);
  if (stencil.local != nullptr) fused.read_as("local", *stencil.local);

  if (action.is_staggered()) pass.uniform("mass", real(action.mass));
  if (action.traits().takes_mu) pass.uniform("twist", real(action.twist()));
  if (action.has_clover()) bind_clover(pass, terms, stencil);
  if (terms.long_links != nullptr) {
    bind_links(pass, "long_links", *terms.long_links, stencil.parity());
    pass.uniform("long_link_weight", real(terms.long_links->type().storage.range / links.range));
  }
}

/// Everything that describe_stencil() and the launch depend on.
StencilPart::Identity identity_of(const DiracTerms& terms, const Stencil& stencil,
                                  const gl::Tiling& tiling, bool exchanges) {
  Index choices = 0;
  for (const int choice :
       {static_cast<int>(terms.action.kind), static_cast<int>(terms.action.boundary),
        static_cast<int>(stencil.form), static_cast<int>(stencil.chirality),
        static_cast<int>(stencil.adjoint), static_cast<int>(stencil.hops),
        static_cast<int>(exchanges), static_cast<int>(terms.storage.precision)}) {
    choices = 16 * choices + choice;
  }
  const auto id = DeviceField::identity_of;
  const auto bits = [](double value) { return std::bit_cast<Index>(value); };
  return {choices,
          (Index{tiling.strip} << 32) + (tiling.group.x << 16) + tiling.group.y,
          id(stencil.neighbours),
          id(stencil.local),
          id(terms.links),
          id(terms.clover[0]),
          id(terms.clover[1]),
          id(terms.clover_inverse),
          bits(terms.action.kappa),
          bits(terms.action.mass),
          bits(terms.action.mu)};
}

}  // namespace

Sums Backend::apply(const DiracTerms& terms, const Stencil& stencil, const Update& update) {
  const auto tuned = tilings_.find(kind_of(terms, stencil.neighbours->type().parts()));
  const gl::Tiling tiling = tuned != tilings_.end() ? tuned->second : gl::Tiling();
  sites_hopped_ += geometry().half_volume() * stencil.neighbours->type().parts();
  const bool exchanges = geometry().is_split() && !is_tuning_;
  StencilPart part{
      .identity = identity_of(terms, stencil, tiling, exchanges),
      .double_math = terms.storage.precision == Precision::double_,
      .tiling = tiling,
      .can_fuse_sources = terms.storage.precision == Precision::single && !stencil.is_whole(),
      .describe = [&](UpdatePass& fused) { describe_stencil(terms, stencil, fused); }};
  if (exchanges) {
    GhostExchange& faces = exchange(Halo::faces(geometry(), terms.action.reach()));
    const int dagger = stencil.adjoint ? -1 : 1;
    faces.start({stencil.neighbours, terms.action.is_staggered() ? 0 : dagger});
    part.halo_depth = terms.action.reach();
    part.await_ghosts = [&faces] { faces.finish(); };
  }
  return updater_->run(update, part);
}

}  // namespace wcg::gpu
