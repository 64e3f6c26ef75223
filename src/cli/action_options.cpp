#include "cli/action_options.h"

#include <fmt/ranges.h>

#include "cli/link_options.h"
#include "verify/verification.h"

namespace wcg::cli {

void ActionOptions::declare_basics(Options& options) {
  options.choice("--action", kind_, "The Dirac operator (default: wilson)");
  options.reals("--kappa", kappas_, "The hopping parameter of Wilson types");
  options.reals("--mass", masses_, "The bare quark mass; for Wilson types 1 / (2 kappa) - 4");
  options.real("--csw", csw_, "The clover coefficient (default: 1 for clover, 0 for twisted)");
  options.reals("--mu", mus_, "The twisted mass");
  options.real("--rho", rho_,
               fmt::format("Minus the mass of the overlap kernel, between 0 and 2 (default: {})",
                           usual_rho));
  options.choice("--boundary", boundary_, "Of quarks in time (default: antiperiodic)");
}

void ActionOptions::declare(Options& options) {
  declare_basics(options);
  const auto declare_theta = has_several_thetas_ ? &Options::values : &Options::value;
  (options.*declare_theta)(
      "--theta", "X,Y,Z", "Phases of quarks across the spatial boundaries, in units of pi",
      [this](const std::string& given) { thetas_.push_back(parse_three_reals(given, "--theta")); });
  options.real("--anisotropy", xi0_, "The bare anisotropy xi0, for Wilson types (default: 1)");
  options.real("--nu", nu_, "Spatial hops have the weight nu / xi0 (default: 1)");
  options.real("--csw-t", csw_t_,
               "The clover coefficient of the planes with time (default: --csw)");
  declare_naik_epsilon(options);
  const FifthDimension usual;
  options.real(
      "--m5", m5_,
      fmt::format("For mobius: minus the mass of the Wilson kernel, between 0 and 2 (default: {})",
                  usual.m5));
  options.integer("--ls", ls_, 2,
                  fmt::format("The even length of its fifth dimension (default: {})", usual.ls));
  options.real(
      "--b", b_,
      fmt::format("Its Moebius parameter b (default: {}); --b 1 --c 0 is Shamir's", usual.b));
  options.real("--c", c_, fmt::format("Its Moebius parameter c (default: {})", usual.c));
}

void ActionOptions::declare_smearing(Options& options) {
  declare_link_smearing(options, smearing_, "Smear the links that quarks see");
}

void ActionOptions::declare_single(Options& options) {
  declare(options);
  for (const char* option : {"--kappa", "--mass", "--mu", "--naik-epsilon"})
    options.show_only(option, {"X"});
}

void ActionOptions::declare_dynamical(Options& options) {
  declare_basics(options);
  declare_naik_epsilon(options);
  declare_smearing(options);
  options.show_only("--smear-links", {"stout:RHO[:STEPS]"});
  Names kinds = names_of(ActionKind{});
  std::erase(kinds, name(ActionKind::mobius));
  options.show_only("--action", kinds);
}

void ActionOptions::declare_naik_epsilon(Options& options) {
  options.reals("--naik-epsilon", epsilons_,
                "HISQ's correction: one, or one for each mass (default: 0)");
}

Action ActionOptions::common_part() const {
  Action base{.kind = kind_.value_or(ActionKind::wilson),
              .boundary = boundary_,
              .xi0 = xi0_.value_or(1),
              .nu = nu_.value_or(1),
              .csw_t = csw_t_,
              .smearing = smearing_};
  base.csw = csw_.value_or(base.kind == ActionKind::clover ? 1 : 0);
  base.rho = rho_.value_or(base.is_overlap() ? usual_rho : 0);
  const FifthDimension usual;
  base.fifth = {m5_.value_or(usual.m5), ls_.value_or(usual.ls), b_.value_or(usual.b),
                c_.value_or(usual.c)};
  const ActionTraits& traits = base.traits();
  const auto refuse = [&](bool wrong, std::string_view option, std::string_view remedy) {
    if (wrong)
      throw InputError("{} does not belong to --action {}; {}", option, traits.name, remedy);
  };
  refuse(csw_ && !traits.takes_csw, "--csw", "it is for clover and twisted");
  refuse(csw_t_ && !traits.takes_csw, "--csw-t", "it is for clover and twisted");
  refuse(!mus_.empty() && !traits.takes_mu, "--mu", "it is for twisted");
  refuse((xi0_ || nu_) && !base.takes_kappa(), xi0_ ? "--anisotropy" : "--nu",
         "it is for wilson, clover and twisted");
  refuse(!epsilons_.empty() && base.kind != ActionKind::hisq, "--naik-epsilon", "it is for hisq");
  refuse(rho_ && !base.is_overlap(), "--rho", "it is for overlap");
  for (const auto& [is_given, option] : {std::pair(m5_.has_value(), "--m5"),
                                         {ls_.has_value(), "--ls"},
                                         {b_.has_value(), "--b"},
                                         {c_.has_value(), "--c"}})
    refuse(is_given && !base.is_domain_wall(), option, "it is for mobius");
  refuse(!kappas_.empty() && !base.takes_kappa(), "--kappa", "give --mass");
  if (traits.takes_mu && mus_.empty()) throw InputError("--action {} needs --mu", traits.name);
  if (base.xi0 <= 0 || base.nu <= 0) throw InputError("--anisotropy and --nu must be positive");
  return base;
}

std::vector<Action> ActionOptions::at_each_mass(const Action& common) const {
  if (!kappas_.empty() && !masses_.empty()) throw InputError("give --kappa or --mass, not both");
  if (kappas_.empty() && masses_.empty()) {
    throw InputError("give the quark's {}", !common.takes_kappa()
                                                ? "--mass, such as 0.05"
                                                : "--kappa, such as 0.13, or its --mass");
  }

  std::vector<Action> actions;
  for (const double kappa : kappas_) actions.emplace_back(common).kappa = kappa;
  for (const double mass : masses_) actions.push_back(common.with_mass(mass));
  if (epsilons_.size() > 1 && epsilons_.size() != actions.size()) {
    throw InputError("give one --naik-epsilon, or one for each of the {} masses, not {}",
                     actions.size(), epsilons_.size());
  }
  for (std::size_t i = 0; i < actions.size() && !epsilons_.empty(); ++i)
    actions[i].naik_epsilon = epsilons_[i % epsilons_.size()];
  return actions;
}

std::vector<Action> ActionOptions::actions() const {
  Action common = common_part();
  std::vector<Action> actions;
  for (const auto& theta : thetas_.empty() ? std::vector{common.theta} : thetas_) {
    for (const double mu : mus_.empty() ? std::vector{0.0} : mus_) {
      common.theta = theta;
      common.mu = mu;
      std::ranges::copy(at_each_mass(common), std::back_inserter(actions));
    }
  }
  for (const Action& action : actions) action.validate();
  return actions;
}

std::vector<Action> ActionOptions::actions_or_samples(Action (*usual)(ActionKind)) const {
  const bool has_mass = !kappas_.empty() || !masses_.empty();
  std::vector<ActionKind> kinds{kind_.value_or(ActionKind::wilson)};
  if (!given()) {
    kinds.clear();
    for (const ActionTraits& traits : all_actions()) kinds.push_back(traits.kind);
  }
  std::vector<Action> chosen;
  for (const ActionKind kind : kinds) {
    const bool keeps_usual =
        usual != nullptr && !has_mass && !csw_ && !xi0_ && !nu_ && smearing_.is_none();
    const Action sample = keeps_usual ? usual(kind) : sample_action(kind);
    ActionOptions completed = *this;
    completed.kind_ = kind;
    if (!has_mass && !sample.takes_kappa()) completed.masses_ = {sample.mass};
    if (!has_mass && sample.takes_kappa()) completed.kappas_ = {sample.kappa};
    if (!csw_ && sample.traits().takes_csw) completed.csw_ = sample.csw;
    if (mus_.empty() && sample.traits().takes_mu) completed.mus_ = {sample.mu};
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
  json["mass"] = action.bare_mass();
  if (action.traits().takes_csw) json["csw"] = action.csw;
  if (action.traits().takes_mu) json["mu"] = action.mu;
  // Among correlators, `rho` is the meson.
  if (action.is_overlap()) json["overlap_rho"] = action.rho;
  if (const FifthDimension& fifth = action.fifth; action.is_domain_wall())
    json.update({{"m5", fifth.m5}, {"ls", fifth.ls}, {"b", fifth.b}, {"c", fifth.c}});
  if (action.csw_t) json["csw_t"] = *action.csw_t;
  if (action.kind == ActionKind::hisq) json["naik_epsilon"] = action.naik_epsilon;
  if (action.is_anisotropic()) json.update({{"anisotropy", action.xi0}, {"nu", action.nu}});
  if (action.has_phases()) json["theta"] = action.theta;
  if (!action.smearing.is_none()) json["smear_links"] = to_string(action.smearing);
  json["boundary"] = name(action.boundary);
  return json;
}

std::string quark_label(const Action& action) {
  std::string label = !action.takes_kappa() ? fmt::format("mass {}", action.mass)
                                            : fmt::format("kappa {}", action.kappa);
  if (action.traits().takes_mu) label += fmt::format(", mu {}", action.mu);
  if (action.naik_epsilon != 0) label += fmt::format(", epsilon {}", action.naik_epsilon);
  if (action.has_phases()) label += fmt::format(", theta {}", fmt::join(action.theta, ","));
  return label;
}

}  // namespace wcg::cli
