#pragma once

#include "lattice/gauge_field.h"

// Links are used as they are, without reunitarisation. Traces are divided by 3, so that every mean
// is 1 on the unit field. No result depends on the number of threads.
namespace wcg {

/// Means of the real trace over the planes without and with the time direction.
struct Plaquette {
  double spatial = 0;
  double temporal = 0;

  double mean() const { return (spatial + temporal) / 2; }
};

Plaquette plaquette(const GaugeField& field);
/// Re tr of one plaquette, undivided.
double plaquette_trace(const HostField& links, const Site& site, int mu, int nu);

/// The mean real trace of a link.
double link_trace(const GaugeField& field);

/// The spatial mean of the trace of the time links' product, without any fermion sign.
Complex polyakov_loop(const GaugeField& field);

/// The largest modulus among the elements of U U^dagger - 1. It is not finite if a link is not.
double unitarity_defect(const Link& link);
double unitarity_defect(const GaugeField& field);

/// The largest change that rebuilding third rows would make to an element. Two rows can stand for
/// the links only if it is at the level of rounding.
double third_row_defect(const GaugeField& field);

/// Whether every time link that leaves the last slice is zero, as with openQCD's open boundaries.
bool has_open_boundary(const GaugeField& field);

/// For a field that shaders made from unitary links, before it is saved. Throws a ResourceError
/// unless it is unitary too, but for the links that are zero on an `open` one.
void require_unitary_result(const GaugeField& field, bool open = false);

struct GaugeObservables {
  Plaquette plaquette;
  double link_trace = 0;
  Complex polyakov_loop;
  double unitarity_defect = 0;
};

GaugeObservables gauge_observables(const GaugeField& field);

}  // namespace wcg
