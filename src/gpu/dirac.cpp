#include "gpu/dirac.h"

#include <cstring>

#include "gpu/hisq_links.h"
#include "gpu/real_uniforms.h"

namespace wcg::gpu {

Dirac::Dirac(const Canvas& canvas, Updater& updater, DiracData data,
             std::shared_ptr<const OperatorLinks> links)
    : canvas_(canvas),
      updater_(updater),
      data_(std::move(data)),
      links_(std::move(links)),
      shader_(fmt::format("gpu/operators/{}.glsl", data_.action.traits().name)) {}

Sums Dirac::apply(const Stencil& stencil, const Update& update) {
  const int variant = 4 * static_cast<int>(stencil.form) + 2 * static_cast<int>(stencil.parity) +
                      (stencil.adjoint ? 1 : 0) + 16 * static_cast<int>(stencil.chirality) +
                      (stencil.hops ? 0 : 64);
  const Precision precision = links_->links->storage().precision;
  StencilPart part{
      .identity = {identity_, variant, DeviceField::identity_of(stencil.neighbours),
                   DeviceField::identity_of(stencil.local)},
      .double_math = precision == Precision::double_,
      .tiling = tiling_,
      .can_fold = precision == Precision::single && stencil.form != Stencil::Form::whole,
      .describe = [&](UpdatePass& fused) { describe(stencil, fused); }};
  if (exchange_ != nullptr) {
    const int dagger = stencil.adjoint ? -1 : 1;
    exchange_->start({stencil.neighbours, stencil.parity_of_neighbours(),
                      data_.action.is_staggered() ? 0 : dagger});
    part.halo_depth = data_.action.reach();
    part.await_ghosts = [this] { exchange_->finish(); };
  }
  return updater_.run(update, part);
}

void Dirac::describe(const Stencil& stencil, UpdatePass& fused) {
  const Action& action = data_.action;
  const LinkField& links = *links_->links;
  const bool solve = stencil.form == Stencil::Form::solve;
  const double hopping = stencil.hops ? action.hopping_factor() : 0;
  const auto real = [&fused](double value) { return real_uniform(value, fused.double_math()); };

  gl::Pass& pass = fused.pass();
  pass.include(shader_)
      .include("gpu/stencil.glsl")
      .define("LINK_REALS", links.storage().link_reals)
      .uniform("dagger", real(stencil.adjoint ? -1 : 1))
      .uniform("boundary_sign", real(action.boundary_sign()))
      .uniform("hopping_factor", real((solve ? -hopping : hopping) * links.range()));
  if (stencil.form == Stencil::Form::whole) {
    const auto [upper, lower] = weights_of(stencil.chirality);
    pass.define("WHOLE_LATTICE")
        .uniform("upper_weight", real(upper))
        .uniform("lower_weight", real(lower));
    fused.read_as("local", *stencil.neighbours);
  } else {
    pass.uniform("parity", static_cast<int>(stencil.parity));
  }
  if (solve) pass.define("SOLVE_ROW");
  if (links.storage().precision == Precision::half) pass.define("HALF_LINKS");
  if (links.storage().single_links) pass.define("SINGLE_LINKS");
  links.bind(pass, "links", stencil.parity);
  fused.read_as("neighbours", *stencil.neighbours);
  if (stencil.local != nullptr) fused.read_as("local", *stencil.local);

  if (action.is_staggered()) pass.uniform("mass", real(action.mass));
  if (action.traits().takes_mu) pass.uniform("twist", real(action.twist()));
  if (action.has_clover()) bind_clover(pass, stencil);
  if (links_->long_links) {
    links_->long_links->bind(pass, "long_links", stencil.parity);
    pass.uniform("long_link_weight", real(naik_weight / links.range()));
  }
}

// The shader names both textures; one that this stencil never reads can be the other.
void Dirac::bind_clover(gl::Pass& pass, const Stencil& stencil) {
  const bool solve = stencil.form == Stencil::Form::solve;
  const bool reads_term = !solve || data_.action.traits().takes_mu;
  pass.define("HAS_CLOVER")
      .input("clover_term", clover_texture(stencil.parity, !reads_term))
      .input("clover_inverse", clover_texture(stencil.parity, solve));
  if (stencil.form == Stencil::Form::whole) {
    pass.input("odd_clover_term", clover_texture(Parity::odd, false));
  }
}

const gl::Texture& Dirac::clover_texture(Parity parity, bool inverse) {
  std::optional<gl::Texture>& texture = clover_[static_cast<int>(parity)][inverse ? 1 : 0];
  if (!texture) {
    constexpr int planes = planes_for(sizeof(HermitianBlocks) / sizeof(double));
    const CloverField& clover = *data_.clover[static_cast<int>(parity)];
    const HostArray<HermitianBlocks>& blocks = inverse ? clover.inverse : clover.term;
    texture = canvas_.make_planes(arithmetic_for(links_->links->storage().precision), planes);
    canvas_.upload(*texture, 0, planes, [&](Index half_index, double* reals) {
      std::memcpy(reals, &blocks[half_index], sizeof(HermitianBlocks));
    });
  }
  return *texture;
}

}  // namespace wcg::gpu
