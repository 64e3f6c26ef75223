#pragma once

#include <exception>
#include <memory>
#include <string>

namespace wcg {

/// How a rank ends: its exit status, and for an error the message.
struct Failure {
  int status;
  std::string message;
};

/// Thrown on the first rank when it waits in vain for one that has failed.
struct PeerFailure : std::exception {
  explicit PeerFailure(Failure its_failure) : failure(std::move(its_failure)) {}
  const char* what() const noexcept override { return failure.message.c_str(); }

  Failure failure;
};

/// The program's life among the ranks of a launcher; it makes them Communicator::world().
class Session {
 public:
  /// Null unless a launcher such as mpirun or srun started several ranks, so that a plain run never
  /// pays for MPI. Throws an InputError if it did and this build has no MPI.
  static std::unique_ptr<Session> join();

  /// Waits for the other ranks.
  virtual ~Session() = default;

  /// Tells the others, whatever they are doing, that this rank has failed. The first rank logs the
  /// first failure that it learns of. Returns once every rank has failed; if some do not, the
  /// launcher ends them all with that failure's status.
  virtual void fail(const Failure& failure) = 0;
};

}  // namespace wcg
