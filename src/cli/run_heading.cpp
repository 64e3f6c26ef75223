#include "cli/run_heading.h"

#include "cli/action_options.h"
#include "cli/solver_options.h"
#include "core/version.h"

namespace wcg::cli {
namespace {

Names left_out_on(const Context& context) {
  if (context.emulates_doubles()) return {"double precision in shaders: this GPU only emulates it"};
  if (context.choice() != BackendChoice::fragment) return {};
  const gl::DeviceInfo& info = context.device()->info();
  Names left_out;
  if (!info.draws_half_precision)
    left_out.emplace_back("half precision in fragment shaders: the driver cannot draw to it");
  if (!info.has_compute) left_out.emplace_back("compute shaders: they need OpenGL 4.3");
  return left_out;
}

}  // namespace

void RunHeading::add_to(Report& report) const {
  Json& json = report.json();
  report.row("wilsoncg", "{}", version());
  report_context(report, contexts, geometry);
  const auto add = [&](const char* label, const char* key, const auto& value) {
    report.row(label, "{}", value);
    json[key] = value;
  };
  if (options.shaders) add("shaders from", "shaders", *options.shaders);
  add("CPU threads", "threads", thread_count());
  add("seed", "seed", seed);
  if (!field.empty()) add("gauge field", "gauge", field);
  for (const Action& action : actions) {
    report.row("quarks", "{}", to_string(action));
    json["actions"].push_back(action_json(action));
  }
  json["skipped"] = Json::array();
  for (const Context& context : contexts) {
    for (const std::string& reason : left_out_on(context)) {
      report.row("skipped", "{}", reason);
      json["skipped"].push_back(reason);
    }
  }
}

}  // namespace wcg::cli
