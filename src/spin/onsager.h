#pragma once

// The Ising model on an infinite lattice, per site.
namespace wcg::spin {

double onsager_energy(double temperature);
double onsager_magnetization(double temperature);

}  // namespace wcg::spin
