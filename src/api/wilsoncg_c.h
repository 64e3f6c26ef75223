/* wilsoncg for C99, and through it for Fortran; c-and-fortran.md is its manual.
 *
 * Extents and sites are in the order x, y, z, t. A complex number is two doubles, the real part
 * first, and every `count` counts complex numbers. Arrays are copied. From slowest to fastest,
 *   links:  t, z, y, x, direction, row, column
 *   quarks: t, z, y, x, spin, colour
 *
 * Each function that returns a status leaves its outputs as they were when it fails, except that a
 * solve which does not converge gives what it reached. */
#ifndef WILSONCG_C_H
#define WILSONCG_C_H

/* NOLINTBEGIN(modernize-*,readability-identifier-naming,performance-enum-size): this is C. */
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif
#pragma GCC visibility push(default)

typedef enum wilsoncg_status {
  WILSONCG_OK = 0,
  WILSONCG_NOT_CONVERGED = 1,
  WILSONCG_BAD_INPUT = 2,
  /* No usable device, or too little memory. */
  WILSONCG_NO_RESOURCES = 3,
  WILSONCG_INTERNAL_ERROR = 4
} wilsoncg_status;

/* Of this thread's last failure. It lasts until the next. */
const char* wilsoncg_last_message(void);
const char* wilsoncg_version(void);

/* Each handle is freed once, in any order; freeing NULL does nothing. */
typedef struct wilsoncg_gauge wilsoncg_gauge;
typedef struct wilsoncg_action wilsoncg_action;
typedef struct wilsoncg_solver wilsoncg_solver;
void wilsoncg_gauge_free(wilsoncg_gauge* gauge);
void wilsoncg_action_free(wilsoncg_action* action);
void wilsoncg_solver_free(wilsoncg_solver* solver);

/* `lattice` may be NULL unless the file states no size. */
wilsoncg_status wilsoncg_gauge_load(const char* path, const int lattice[4], wilsoncg_gauge** gauge);
wilsoncg_status wilsoncg_gauge_from_links(const int lattice[4], const double* links, size_t count,
                                          wilsoncg_gauge** gauge);
/* In the format that the extension names. */
wilsoncg_status wilsoncg_gauge_save(const wilsoncg_gauge* gauge, const char* path, int overwrite);
wilsoncg_status wilsoncg_gauge_lattice(const wilsoncg_gauge* gauge, int lattice[4]);
wilsoncg_status wilsoncg_gauge_plaquette(const wilsoncg_gauge* gauge, double* plaquette);
wilsoncg_status wilsoncg_gauge_links(const wilsoncg_gauge* gauge, double* links, size_t count);

wilsoncg_status wilsoncg_action_wilson(double kappa, wilsoncg_action** action);
wilsoncg_status wilsoncg_action_clover(double kappa, double csw, wilsoncg_action** action);
wilsoncg_status wilsoncg_action_twisted(double kappa, double mu, double csw,
                                        wilsoncg_action** action);
wilsoncg_status wilsoncg_action_staggered(double mass, wilsoncg_action** action);
wilsoncg_status wilsoncg_action_hisq(double mass, wilsoncg_action** action);
wilsoncg_status wilsoncg_action_overlap(double mass, double rho, wilsoncg_action** action);
wilsoncg_status wilsoncg_action_mobius(double mass, double m5, int ls, double b, double c,
                                       wilsoncg_action** action);
/* Quarks are antiperiodic in time and periodic in space at first. `theta` is in units of pi, or
 * NULL. */
wilsoncg_status wilsoncg_action_set_boundary(wilsoncg_action* action, int periodic_in_time,
                                             const double theta[3]);

typedef struct wilsoncg_result {
  double true_residual;
  double seconds;
  int64_t iterations;
} wilsoncg_result;

/* `options` is NULL, or such as "tol=1e-12 backend=cpu". */
wilsoncg_status wilsoncg_solver_create(const wilsoncg_gauge* gauge, const wilsoncg_action* action,
                                       const char* options, wilsoncg_solver** solver);
/* To another kappa, mass or mu. */
wilsoncg_status wilsoncg_solver_set_action(wilsoncg_solver* solver, const wilsoncg_action* action);
/* M x = b. `x` may be `b`, and `result` NULL. */
wilsoncg_status wilsoncg_solve(wilsoncg_solver* solver, const double* b, double* x, size_t count,
                               wilsoncg_result* result);
/* M or its adjoint. `out` may be `in`. */
wilsoncg_status wilsoncg_apply(wilsoncg_solver* solver, int adjoint, const double* in, double* out,
                               size_t count);
/* From a point source: a real number for each of the lattice's `times`. */
wilsoncg_status wilsoncg_pion(wilsoncg_solver* solver, const int source[4], double* pion,
                              size_t times);

#pragma GCC visibility pop
#ifdef __cplusplus
}
#endif
/* NOLINTEND(modernize-*,readability-identifier-naming,performance-enum-size) */

#endif
