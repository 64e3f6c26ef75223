#include "gpu/backend.h"
#include "gpu/ghost_exchange.h"
#include "gpu/random.h"
#include "gpu/real_uniforms.h"
#include "gpu/updater.h"

namespace wcg::gpu {
namespace {

bool has_doubles(const Call& call) {
  const auto is_double = [](const Field* field) {
    return field->type().precision() == Precision::double_;
  };
  return call.in_double || std::ranges::any_of(call.inputs, is_double) ||
         std::ranges::any_of(call.outputs, is_double);
}

void bind_input(gl::Pass& pass, const std::string& name, const Field& field, Parity parity) {
  for (const auto& [side, sites] : {std::pair("_here", parity), {"_there", opposite(parity)}}) {
    if (!field.type().covers(sites)) continue;
    const DeviceField& part = on_device(field.part(sites));
    pass.input(name + side, part.planes)
        .uniform(name + side + "_slice", part.type().part(sites, 0));
  }
  if (name != "links") return;
  pass.define("LINK_REALS", field.type().storage.link_reals);
  if (field.type().precision() != Precision::double_) pass.define("SINGLE_LINKS");
}

/// For shaders/gpu/any_lattice.glsl. A parity that the field lacks is never read.
void bind_with_lattice(gl::Pass& pass, const std::string& name, const Field& field) {
  const Canvas& canvas = dynamic_cast<const Backend&>(field.backend()).canvas();
  const DeviceField& even = on_device(field.part(Parity::even));
  pass.table(name + "_even", even.planes)
      .table(name + "_odd", on_device(field.part(Parity::odd)).planes)
      .define(
          name + "_lattice",
          fmt::format("Lattice({}, {}, {}, {}, {}, {}, {})", literal(field.geometry().extents()),
                      literal(field.geometry().block()), canvas.size().x / canvas.site_shape().x,
                      field.type().colours, canvas.is_wide(), canvas.stratum_rows(),
                      field.type().subset == Subset::whole ? 2 : 1));
}

/// Of the first vector among the fields, if there is one.
void define_vector_size(gl::Pass& pass, const Call& call, int fused) {
  std::vector<const Field*> fields(call.outputs.begin(), call.outputs.end());
  fields.insert(fields.end(), call.inputs.begin(), call.inputs.end());
  for (const Field* field : fields) {
    if (field->type().kind != Kind::vector) continue;
    pass.define("PLANES", fused * on_device(field->part(Parity::even)).layout.planes_per_slice)
        .define("COMPONENTS", field->type().components());
    return;
  }
}

gl::Pass pass_with_inputs(const Canvas& canvas, const Kernel& kernel, const Call& call,
                          Parity parity, int fused) {
  const bool double_math = has_doubles(call);
  gl::Pass pass = canvas.make_pass(double_math);
  pass.include(kernel.shader)
      .uniform("parity", static_cast<int>(parity))
      .uniform("direction", call.direction);
  if (!kernel.variant.empty()) pass.define(kernel.variant);
  if (!kernel.table.empty()) pass.define("TABLE", kernel.table);
  if (call.random) bind_random(pass, *call.random);
  define_vector_size(pass, call, fused);
  for (std::size_t n = 0; n < kernel.parameters.size(); ++n) {
    pass.uniform(kernel.parameters[n].name, real_uniform(call.parameters.at(n), double_math));
  }
  for (std::size_t n = 0; n < kernel.inputs.size(); ++n) {
    if (call.aggregates) {
      bind_with_lattice(pass, kernel.inputs[n].name, *call.inputs.at(n));
    } else {
      bind_input(pass, kernel.inputs[n].name, *call.inputs.at(n), parity);
    }
  }
  if (call.aggregates) pass.define("AGGREGATES", literal(*call.aggregates));
  return pass;
}

}  // namespace

Sums Backend::run(const Kernel& kernel, const Call& call) {
  for (std::size_t n = 0; n < call.inputs.size() && geometry().is_split(); ++n) {
    if (kernel.inputs[n].read_at_neighbours)
      exchange(Halo::with_corners(geometry())).refresh(*call.inputs[n]);
  }
  Sums total;
  for (const Parity parity : both_parities) {
    if (call.runs_on(parity)) total = total + run(kernel, call, parity);
  }
  return total;
}

Sums Backend::run(const Kernel& kernel, const Call& call, Parity parity) {
  // Between two lattices, the sources of a vector share the loads of the basis.
  const int fused = call.aggregates && canvas_.stage() == gl::Stage::compute && !canvas_.is_wide()
                        ? call.outputs[0]->type().sources
                        : 1;
  gl::Pass pass = pass_with_inputs(canvas_, kernel, call, parity, fused);
  int slices = 1;
  std::vector<std::pair<DeviceField*, DeviceField*>> outputs_and_targets;
  for (std::size_t n = 0; n < kernel.outputs.size(); ++n) {
    DeviceField& output = on_device(call.outputs.at(n)->part(parity));
    const bool is_read = std::ranges::count(call.inputs, call.outputs[n]) > 0;
    DeviceField& target = is_read ? updater_->spare(output) : output;
    pass.output(kernel.outputs[n].name, target.planes);
    outputs_and_targets.emplace_back(&output, &target);
    slices = output.layout.slices / fused;
  }
  gl::Texture* addends = nullptr;
  if (kernel.has_sums) {
    addends = &updater_->site_sums(has_doubles(call), gl::Format::rgba32f, slices);
    pass.output("addends", *addends);
  }

  const auto only_slice =
      kernel.takes_one_direction() ? std::optional(call.direction) : std::nullopt;
  // These kernels need many registers, so small groups fill a device best.
  canvas_.run(pass, slices, only_slice, {.group = {slices == 1 || only_slice ? 8 : 4, 8}},
              kernel.helpers);

  for (const auto& [output, target] : outputs_and_targets) {
    if (target != output)
      only_slice ? convert(*target, *output, only_slice) : output->trade_textures(*target);
    output->note_change();
    if (geometry().is_split() && output->type().kind == Kind::links) {
      exchange(Halo::with_corners(geometry())).refresh(*output, only_slice);
    }
  }
  return addends != nullptr ? updater_->reducer().reduce(*addends, slices, false) : Sums();
}

}  // namespace wcg::gpu
