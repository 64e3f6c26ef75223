// Stands in for the rest of this folder in a build without MPI.

#include "core/error.h"
#include "core/mpi/launcher.h"
#include "core/session.h"

namespace wcg {

std::unique_ptr<Session> Session::join() {
  if (!is_one_of_several_ranks()) return nullptr;
  throw InputError(
      "this wilsoncg was built without MPI, so each rank would do all the work; install MPI (on "
      "Debian: libopenmpi-dev) and build again, or set WILSONCG_NO_MPI=1 for separate runs");
}

}  // namespace wcg
