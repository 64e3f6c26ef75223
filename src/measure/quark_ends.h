#pragma once

#include "fermion/solve_plan.h"
#include "lattice/derived_field.h"
#include "measure/hadron_setup.h"
#include "measure/hadrons.h"

namespace wcg {

/// The propagators that go into one set of contractions.
struct QuarkLines {
  const QuarkField* quark;
  const QuarkField* antiquark;
  /// Whether they are of one flavour, which also gives the usual hadrons.
  bool is_one_flavour = true;
  /// The nucleon's other quark, if there is to be a nucleon.
  const QuarkField* down = nullptr;
};

/// The sources of a stochastic wall, one for each spin and colour.
QuarkField stochastic_wall_sources(Backend& backend, const Source& source, std::uint64_t seed,
                                   int spins);

/// Both ends of the propagators on one gauge field: it makes their sources, and smears and
/// contracts their sinks. That is done on the device, if it has the precision and the room.
class QuarkEnds {
 public:
  /// The context and the setup must outlive it. The plan's links are taken where they are.
  QuarkEnds(Context& context, const SolvePlan& plan, const HadronSetup& setup);

  /// One for each spin and colour. `sign` is -1 for an antiquark's smearing.
  QuarkField make_sources(const Source& source, std::uint64_t seed, double sign = 1) const;
  /// Fills in the correlators and the mesons.
  void contract(const QuarkLines& lines, const Source& source, Hadrons& hadrons);
  /// On the host, with no smearing at the sink.
  Correlator local_pion(const QuarkField& quark, const QuarkField& antiquark,
                        const Source& source) const;

 private:
  class Sink;

  Backend& backend_with_room(const FieldType& type, int fields) const;
  void add_listed_mesons(Backend& backend, const Field& quark, const Field& antiquark,
                         const Source& source, bool smeared, Hadrons& hadrons) const;

  const HadronSetup& setup_;
  Action action_;
  Backend& backend_;
  Backend& host_;
  Precision precision_;
  /// Those that quarks are smeared along.
  std::unique_ptr<Field> links_;
  Copies links_elsewhere_;
};

}  // namespace wcg
