#include "cli/command.h"
#include "gl/device.h"

namespace wcg::cli {
namespace {

Json device_json(const gl::DeviceInfo& info) {
  return {{"index", info.index},
          {"renderer", info.renderer},
          {"vendor", info.vendor},
          {"opengl", info.version},
          {"context", info.system},
          {"software", info.software},
          {"backends", info.has_compute ? Names{"fragment", "compute"} : Names{"fragment"}},
          {"max_texture_size", info.max_texture_size},
          {"max_texture_layers", info.max_texture_layers},
          {"max_draw_buffers", info.max_draw_buffers},
          {"max_texture_units", info.max_texture_units},
          {"max_group_invocations", info.max_group_invocations},
          {"free_bytes", info.free_bytes ? Json(*info.free_bytes) : Json()}};
}

void add_device_rows(Report& report, const gl::DeviceInfo& info) {
  report.row(fmt::format("device {}", info.index), "{}{}", info.renderer,
             info.software ? ", a software renderer" : "");
  report.row("  OpenGL", "{} from {}, through {}", info.version, info.vendor, info.system);
  report.row("  back ends", "{}", info.has_compute ? "fragment, compute" : "fragment");
  report.row("  textures", "{} texels a side, {} layers, {} units, {} render targets",
             info.max_texture_size, info.max_texture_layers, info.max_texture_units,
             info.max_draw_buffers);
  if (info.has_compute) report.row("  work groups", "{} invocations", info.max_group_invocations);
  if (info.free_bytes) report.row("  free memory", "{:.1f} GiB", *info.free_bytes / (1 << 30));
}

class DevicesCommand final : public Command {
 public:
  void declare(Options& /*options*/) override {}

  bool can_use_ranks() const override { return true; }

  ExitStatus run(Report& report) override {
    for (const gl::DeviceInfo& info : gl::Device::list()) {
      report.json()["devices"].push_back(device_json(info));
      add_device_rows(report, info);
    }
    return ExitStatus::done;
  }
};

}  // namespace

std::unique_ptr<Command> make_devices_command() { return std::make_unique<DevicesCommand>(); }

}  // namespace wcg::cli
