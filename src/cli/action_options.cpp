#include "cli/action_options.h"

#include "verify/verification.h"

namespace wcg::cli {

void ActionOptions::declare(Options& options) {
  options.choice("--action", kind_, "The Dirac operator (default: wilson)");
  options.reals("--kappa", kappas_, "The hopping parameter of Wilson types");
  options.reals("--mass", masses_, "The bare quark mass; for Wilson types 1 / (2 kappa) - 4");
  options.real("--csw", csw_, "The clover coefficient (default: 1 for clover, 0 for twisted)");
  options.real("--mu", mu_, "The twisted mass");
  options.real("--rho", rho_,
               fmt::format("Minus the mass of the overlap kernel, between 0 and 2 (default: {})",
                           usual_rho));
  options.choice("--boundary", boundary_, "Of quarks in time (default: antiperiodic)");
}

void ActionOptions::declare_single(Options& options) {
  declare(options);
  options.show_only("--kappa", {"X"});
  options.show_only("--mass", {"X"});
}

void ActionOptions::declare_plain(Options& options) {
  declare_single(options);
  Names plain;
  for (const auto& each : names_of(ActionKind{})) {
    if (Action{.kind = parse_name<ActionKind>(each, "--action")}.is_plain()) plain.push_back(each);
  }
  options.show_only("--action", plain);
  options.hide("--csw");
  options.hide("--mu");
}

std::vector<Action> ActionOptions::actions() const {
  Action base{
      .kind = kind_.value_or(ActionKind::wilson), .mu = mu_.value_or(0), .boundary = boundary_};
  base.csw = csw_.value_or(base.kind == ActionKind::clover ? 1 : 0);
  base.rho = rho_.value_or(base.is_overlap() ? usual_rho : 0);
  const ActionTraits& traits = base.traits();
  const auto refuse = [&](bool wrong, std::string_view option, std::string_view remedy) {
    if (wrong)
      throw InputError("{} does not belong to --action {}; {}", option, traits.name, remedy);
  };
  refuse(csw_ && !traits.takes_csw, "--csw", "it is for clover and twisted");
  refuse(mu_ && !traits.takes_mu, "--mu", "it is for twisted");
  refuse(rho_ && !base.is_overlap(), "--rho", "it is for overlap");
  refuse(!kappas_.empty() && !base.takes_kappa(), "--kappa", "give --mass");
  if (traits.takes_mu && !mu_) throw InputError("--action {} needs --mu", traits.name);
  if (!kappas_.empty() && !masses_.empty()) throw InputError("give --kappa or --mass, not both");
  if (kappas_.empty() && masses_.empty()) {
    throw InputError("give the quark's {}", !base.takes_kappa()
                                                ? "--mass, such as 0.05"
                                                : "--kappa, such as 0.13, or its --mass");
  }

  std::vector<Action> actions;
  for (const double kappa : kappas_) actions.emplace_back(base).kappa = kappa;
  for (const double mass : masses_) actions.push_back(base.with_mass(mass));
  for (const Action& action : actions) action.validate();
  return actions;
}

std::vector<Action> ActionOptions::actions_or_samples() const {
  const bool has_mass = !kappas_.empty() || !masses_.empty();
  std::vector<ActionKind> kinds{kind_.value_or(ActionKind::wilson)};
  if (!given()) {
    kinds.clear();
    for (const ActionTraits& traits : all_actions()) kinds.push_back(traits.kind);
  }
  std::vector<Action> chosen;
  for (const ActionKind kind : kinds) {
    const Action sample = sample_action(kind);
    ActionOptions completed = *this;
    completed.kind_ = kind;
    if (!has_mass && !sample.takes_kappa()) completed.masses_ = {sample.mass};
    if (!has_mass && sample.takes_kappa()) completed.kappas_ = {sample.kappa};
    if (!csw_ && sample.traits().takes_csw) completed.csw_ = sample.csw;
    if (!mu_ && sample.traits().takes_mu) completed.mu_ = sample.mu;
    for (const Action& action : completed.actions()) chosen.push_back(action);
  }
  return chosen;
}

std::vector<Action> ActionOptions::for_spectrum(bool kernel) const {
  ActionOptions completed = *this;
  if (kernel && (kind_.value_or(ActionKind::overlap) != ActionKind::overlap || !kappas_.empty())) {
    throw InputError(
        "--kernel is that of the overlap operator, so it takes --rho, and no other --action or "
        "--kappa");
  }
  if (kernel) completed.kind_ = ActionKind::overlap;
  if (completed.kind_ == ActionKind::overlap && masses_.empty()) completed.masses_ = {0};
  return completed.actions();
}

Json action_json(const Action& action) {
  Json json{{"action", name(action.kind)}};
  if (action.takes_kappa()) json["kappa"] = action.kappa;
  json["mass"] = action.takes_kappa() ? 1 / (2 * action.kappa) - 4 : action.mass;
  if (action.traits().takes_csw) json["csw"] = action.csw;
  if (action.traits().takes_mu) json["mu"] = action.mu;
  // Among correlators, `rho` is the meson.
  if (action.is_overlap()) json["overlap_rho"] = action.rho;
  json["boundary"] = name(action.boundary);
  return json;
}

std::string quark_label(const Action& action) {
  return !action.takes_kappa() ? fmt::format("mass {}", action.mass)
                               : fmt::format("kappa {}", action.kappa);
}

}  // namespace wcg::cli
