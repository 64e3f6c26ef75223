#include "measure/quark_ends.h"

#include "core/log.h"
#include "gauge/smearing.h"
#include "measure/mesons.h"
#include "measure/noise_sources.h"
#include "measure/nucleon.h"
#include "measure/usual_mesons.h"

namespace wcg {
namespace {

/// A vector for each colour, with a total square of 1 so that it stands for the mean of points.
QuarkField stochastic_wall(Backend& backend, const Source& source, std::uint64_t seed,
                           int spacing) {
  std::vector<NoisePiece> pieces = Dilution{.colour = true}.pieces(source, backend.geometry(), 1);
  for (NoisePiece& piece : pieces) piece.spacing = spacing;
  QuarkField wall =
      make_noise(backend, pieces, 1, RandomStream({.seed = seed}, RandomUse::noise, source.time()));
  const double shrink = 1 / wall.norm();
  for (const Parity parity : both_parities) {
    for (Complex& value : wall.half(parity).values()) value *= shrink;
  }
  return wall;
}

/// Each of the colour vectors, which lie on one time slice, in each of four spins.
QuarkField in_every_spin(const QuarkField& vectors, int time) {
  const Geometry& geometry = vectors.geometry();
  QuarkField sources(geometry, 4, 4 * colours);
  const int t = time - geometry.origin()[time_direction];
  if (t < 0 || t >= geometry.block()[time_direction]) return sources;
  parallel_for(geometry.slice_volume(), [&](Index n) {
    const Site site = geometry.site(t * geometry.slice_volume() + n);
    for (int source = 0; source < sources.sources(); ++source) {
      for (int c = 0; c < colours; ++c)
        sources.at(site, source / colours, c, source) = vectors.at(site, 0, c, source % colours);
    }
  });
  return sources;
}

/// A single slice may vanish by symmetry, but two in a row have underflowed.
std::vector<int> underflowed_slices(const Correlator& pion, Precision precision) {
  // Below this, squares of the propagator lose digits and then vanish.
  const double smallest = precision == Precision::double_ ? 1e-290 : 1e-25;
  std::vector<int> slices;
  for (int t = 1; t < std::ssize(pion); ++t) {
    if (std::max(std::abs(pion[t - 1]), std::abs(pion[t])) < smallest)
      slices.insert(slices.end(), {t - 1, t});
  }
  return slices;
}

/// To smeared ones: all of them, or else those that the PCAC mass needs.
void add_local_sinks(HadronCorrelators& correlators, const HadronCorrelators& local, bool all) {
  for (const auto& [channel, values] : local) {
    if (channel == Channel::a4_pion) {
      correlators[channel] = values;
    } else if (all || (channel == Channel::pion && local.contains(Channel::a4_pion))) {
      correlators[with_local_sink(channel)] = values;
    }
  }
}

}  // namespace

/// A propagator where it is contracted. The original stays as it is.
class QuarkEnds::Sink {
 public:
  Sink(Backend& backend, const QuarkField& original, Precision precision) : original_(original) {
    if (!backend.can_reach(original)) own_ = copy_on(backend, original, precision);
  }

  const Field& field() const {
    return *(own_ ? static_cast<const Field*>(own_.get()) : &original_);
  }

  void smear(const Field& links, const Wuppertal& smearing) {
    if (own_) return smear_wuppertal(*own_, links, smearing);
    // A few at a time, to spare the host's memory.
    auto smeared =
        std::make_unique<QuarkField>(original_.geometry(), original_.spins(), original_.sources());
    for (int first = 0; first < original_.sources(); first += colours) {
      const auto some = copy_on(links.backend(), original_.slice(first, colours));
      smear_wuppertal(*some, links, smearing);
      smeared->assign(first, QuarkField::of(*some));
    }
    own_ = std::move(smeared);
  }

 private:
  const QuarkField& original_;
  std::unique_ptr<Field> own_;
};

QuarkField stochastic_wall_sources(Backend& backend, const Source& source, std::uint64_t seed,
                                   int spins) {
  const QuarkField vectors = stochastic_wall(backend, source, seed, smearing_reach(spins));
  return spins == 1 ? vectors : in_every_spin(vectors, source.time());
}

QuarkEnds::QuarkEnds(Context& context, const SolvePlan& plan, const HadronSetup& setup)
    : setup_(setup),
      action_(plan.action()),
      backend_(setup.precision == Precision::double_ ? context.precise(plan.geometry())
                                                     : context.backend(plan.geometry())),
      host_(context.host(plan.geometry())),
      precision_(backend_.nearest_to(setup.precision)) {
  if (!setup.smears()) return;
  const FermionOperator& nearby = precision_ == Precision::double_ ? plan.precise : plan.levels[0];
  links_ = copy_on(backend_, nearby.smeared_links(), precision_);
  smear_links(*links_, setup.spatial_links);
}

// Smearing does not see the spin, so three colour vectors stand for all the sources.
QuarkField QuarkEnds::make_sources(const Source& source, std::uint64_t seed, double sign) const {
  const Wuppertal smearing = setup_.smearing(setup_.source_steps, action_, sign);
  QuarkField vectors = source.is_noise() ? stochastic_wall(backend_, source, seed, smearing.reach)
                                         : make_source(source, backend_.geometry(), 1, 0, colours);
  if (smearing.steps > 0) {
    const auto resident = copy_on(backend_, vectors, precision_);
    smear_wuppertal(*resident, *links_, smearing);
    copy(*resident, vectors);
  }
  if (action_.is_staggered()) return vectors;
  return in_every_spin(vectors, source.time());
}

void QuarkEnds::contract(const QuarkLines& lines, const Source& source, Hadrons& hadrons) {
  const bool smears = setup_.sink_steps > 0;
  // The antiquark or the down quark may need a sink of its own, but never both.
  const QuarkField* other = lines.down != nullptr ? lines.down : lines.antiquark;
  const bool turns_antiquark = smears && setup_.smears_with_momentum();
  const bool has_other = other != lines.quark || turns_antiquark;
  Backend& backend = backend_with_room(lines.quark->type(), (has_other ? 2 : 1) + (smears ? 1 : 0));
  Sink first(backend, *lines.quark, precision_);
  std::optional<Sink> second;
  if (has_other) second.emplace(backend, *other, precision_);

  const auto at_sink = [&](bool smeared, bool is_wanted) {
    const Field& quark = first.field();
    const Field& partner = second ? second->field() : quark;
    const Field& antiquark = lines.down != nullptr ? quark : partner;
    if (is_wanted) add_listed_mesons(backend, quark, antiquark, source, smeared, hadrons);
    if (!lines.is_one_flavour) return HadronCorrelators();
    HadronCorrelators found = usual_mesons(backend, quark, antiquark, source.position);
    if (is_wanted && lines.down != nullptr)
      found[Channel::nucleon] = contract_nucleon(backend, quark, partner, source.time(), action_);
    return found;
  };
  const HadronCorrelators local = at_sink(false, !smears || setup_.both_sinks);
  hadrons.correlators = local;
  if (smears) {
    const Field& links = links_elsewhere_.of(*links_, backend, {backend.nearest_to(precision_)});
    first.smear(links, setup_.smearing(setup_.sink_steps, action_));
    if (second) second->smear(links, setup_.smearing(setup_.sink_steps, action_, -1));
    hadrons.correlators = at_sink(true, true);
    add_local_sinks(hadrons.correlators, local, setup_.both_sinks);
  }
  if (!lines.is_one_flavour || !hadrons.converged()) return;
  hadrons.add_solves({.inexact_slices = underflowed_slices(hadrons.correlators.at(Channel::pion),
                                                           backend.nearest_to(precision_))});
}

Correlator QuarkEnds::local_pion(const QuarkField& quark, const QuarkField& antiquark,
                                 const Source& source) const {
  Correlator pion;
  for (const Complex& value : MesonTraces(host_, quark, antiquark, source.position).of_vectors())
    pion.push_back(value.real());
  return pion;
}

Backend& QuarkEnds::backend_with_room(const FieldType& type, int fields) const {
  if (&backend_ == &host_) return host_;
  try {
    backend_.geometry().ranks().together([&] {
      std::vector<std::unique_ptr<Field>> trial(fields);
      for (auto& field : trial) field = make_output(backend_, type.with(precision_));
      // As large as the links with phases, and as any density.
      backend_.make_field(FieldType::links({precision_}));
    });
    return backend_;
  } catch (const ResourceError& error) {
    log::info("a propagator does not fit on the GPU beside the solver, so the host contracts it");
    log::debug("{}", error.what());
    return host_;
  }
}

void QuarkEnds::add_listed_mesons(Backend& backend, const Field& quark, const Field& antiquark,
                                  const Source& source, bool smeared, Hadrons& hadrons) const {
  const std::vector<MesonLabel> labels = setup_.mesons(action_);
  const std::vector<Momentum> momenta = setup_.all_momenta();
  MesonTraces traces(backend, quark, antiquark, source.position, momenta);
  hadrons.mesons.resize(labels.size());
  for (std::size_t i = 0; i < labels.size(); ++i) {
    if (labels[i].smeared_sink != smeared) continue;
    const auto n =
        static_cast<int>(std::ranges::find(momenta, labels[i].momentum) - momenta.begin());
    const SpinMatrix gammas =
        gamma5() * gamma_named(labels[i].is_pion() ? "g5" : labels[i].channel);
    for (const Complex& value : action_.is_staggered() ? traces.of_vectors(gammas, n)
                                                       : traces.of_propagators(gammas, gammas, n)) {
      hadrons.mesons[i][0].push_back(value.real());
      hadrons.mesons[i][1].push_back(value.imag());
    }
  }
}

}  // namespace wcg
