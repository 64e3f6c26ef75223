/* The pion from a gauge file.  Build: cc pion.c $(pkg-config --cflags --libs wilsoncg) */
#include <stdio.h>
#include <stdlib.h>
#include <wilsoncg/wilsoncg_c.h>

static void check(wilsoncg_status status) {
  if (status == WILSONCG_OK) return;
  fprintf(stderr, "%s\n", wilsoncg_last_message());
  exit((int)status);
}

int main(int argc, char** argv) {
  wilsoncg_gauge* gauge = NULL;
  wilsoncg_action* action = NULL;
  wilsoncg_solver* solver = NULL;
  const int origin[4] = {0, 0, 0, 0};
  int lattice[4];
  check(wilsoncg_gauge_load(argc > 1 ? argv[1] : "conf.ildg", NULL, &gauge));
  check(wilsoncg_gauge_lattice(gauge, lattice));
  check(wilsoncg_action_wilson(0.13, &action));
  check(wilsoncg_solver_create(gauge, action, "tol=1e-11", &solver));

  double pion[lattice[3]];
  check(wilsoncg_pion(solver, origin, pion, (size_t)lattice[3]));
  for (int t = 0; t < lattice[3]; ++t) printf("%.17g\n", pion[t]);

  wilsoncg_solver_free(solver);
  wilsoncg_action_free(action);
  wilsoncg_gauge_free(gauge);
  return 0;
}
