#include <mutex>

#include "api/wilsoncg_state.h"
#include "core/interruption.h"
#include "core/progress.h"
#include "ensemble/hmc_chain.h"
#include "ensemble/quenched_chain.h"
#include "lattice/gauge_digest.h"
#include "lattice/gauge_observables.h"
#include "verify/kernel_checks.h"

namespace wilsoncg {

class detail::ChainState {
 public:
  using Maker =
      std::function<std::unique_ptr<wcg::MarkovChain>(wcg::Context&, const wcg::Geometry&)>;

  ChainState(const GaugeField& start, std::uint64_t seed, const Options& options, const Maker& make)
      : place_(Place::open(options.state().solve.context)) {
    const wcg::GaugeField& links = *start.state().host();
    if (!(wcg::LinkFacts::of(links).su3_defect <= 1e-5))
      throw wcg::InputError("a chain starts from SU(3) links, without an open boundary");
    const Turn turn(*place_);
    auto chain = make(place_->context(), links.geometry());
    chain->set_links(links);
    chain->set_stream_seed(seed_for_field(seed, links));
    chain->abandon_step_if([] {
      wcg::stop_if_interrupted();
      return false;
    });
    chain_ = std::move(chain);
  }

  ChainState(const ChainState&) = delete;
  ChainState& operator=(const ChainState&) = delete;
  ~ChainState() {
    place_->release([this] { chain_ = nullptr; });
  }

  std::map<std::string, std::vector<double>> advance(std::int64_t steps) {
    if (steps < 0) throw wcg::InputError("a chain cannot take {} steps", steps);
    const Turn turn(*place_);
    const std::scoped_lock lock(calls_);
    const wcg::Names names = chain_->observables();
    std::map<std::string, std::vector<double>> history;
    for (const std::string& name : names) history[name].clear();
    wcg::Progress progress("updating");
    for (std::int64_t done = 0; done < steps; ++done) {
      progress.update(static_cast<double>(done) / static_cast<double>(steps));
      const std::vector<double> row = chain_->advance(steps_, steps_ + 1);
      ++steps_;
      for (std::size_t i = 0; i < names.size(); ++i) history[names[i]].push_back(row[i]);
    }
    return history;
  }

  std::int64_t steps() const { return steps_; }

  GaugeField field() {
    const Turn turn(*place_);
    const std::scoped_lock lock(calls_);
    wcg::GaugeField links = chain_->links();
    require_unitary_result(links);
    wcg::parallel_for(std::ssize(links.links()),
                      [&](wcg::Index i) { wcg::reunitarize(links.links()[i]); });
    return holding<GaugeField>(std::move(links), chain_->action());
  }

 private:
  std::shared_ptr<Place> place_;
  std::recursive_mutex calls_;
  std::unique_ptr<wcg::MarkovChain> chain_;
  std::atomic<std::int64_t> steps_ = 0;
};

Chain Chain::heat_bath(const GaugeField& start, double beta, std::uint64_t seed,
                       int overrelaxations, const Options& options, GaugeAction action) {
  const auto make = [&](wcg::Context& context, const wcg::Geometry& geometry) {
    return std::make_unique<wcg::QuenchedChain>(
        context.backend(geometry),
        wcg::QuenchedOptions{beta,
                             overrelaxations,
                             {.seed = seed},
                             detail::internal_choice<wcg::GaugeAction>(action, "a gauge action")});
  };
  return Chain(detail::guarded(
      [&] { return std::make_unique<detail::ChainState>(start, seed, options, make); }));
}

Chain Chain::hmc(const GaugeField& start, double beta, const Action& action, std::uint64_t seed,
                 const HmcSettings& settings, const Options& options) {
  wcg::HmcOptions hmc{
      .beta = beta,
      .quarks = {{action.state().action, settings.flavours.value_or(action.spins() == 1 ? 4 : 2)}},
      .gauge_action =
          detail::internal_choice<wcg::GaugeAction>(settings.gauge_action, "a gauge action"),
      .hasenbusch = settings.hasenbusch,
      .length = settings.length,
      .order = settings.order,
      .steps = settings.steps,
      .hasenbusch_steps = settings.hasenbusch_steps,
      .gauge_steps = settings.gauge_steps,
      .unjudged = settings.unjudged,
      .tuned = settings.tuned,
      .random = {.seed = seed}};
  for (const auto& [further, flavours] : settings.further_quarks)
    hmc.quarks.push_back({further.state().action, flavours});
  for (wcg::SeaQuark& quark : hmc.quarks) {
    if (settings.stout_steps != 0)
      quark.action.smearing = {.weights = {settings.stout_rho}, .steps = settings.stout_steps};
  }
  hmc.goals.energy_tolerance = options.state().goal.tolerance;
  hmc.goals.max_iterations = options.state().goal.max_iterations;
  hmc.goals.force_tolerance = settings.force_tolerance;
  if (const auto method = options.state().solve.method) {
    if (method == wcg::Method::bicgstab)
      throw Error(Error::Kind::input, "the `method` of a chain is auto, cg or multigrid");
    hmc.multigrid = method == wcg::Method::multigrid;
  }
  const auto make = [&](wcg::Context& context, const wcg::Geometry& geometry) {
    auto chain = std::make_unique<wcg::HmcChain>(context, geometry, hmc);
    if (context.is_hardware_gpu()) require_sound_dynamics(context, hmc);
    return chain;
  };
  return Chain(detail::guarded(
      [&] { return std::make_unique<detail::ChainState>(start, seed, options, make); }));
}

Chain::Chain(std::unique_ptr<detail::ChainState> state) : state_(std::move(state)) {}
Chain::Chain(Chain&& other) noexcept = default;
Chain& Chain::operator=(Chain&& other) noexcept = default;
Chain::~Chain() = default;

std::map<std::string, std::vector<double>> Chain::advance(std::int64_t steps) {
  return detail::guarded([&] { return detail::in_use(state_).advance(steps); });
}

std::int64_t Chain::steps() const { return detail::in_use(state_).steps(); }

GaugeField Chain::field() const {
  return detail::guarded([&] { return detail::in_use(state_).field(); });
}

}  // namespace wilsoncg
