#pragma once

#include <cstddef>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "core/parallel.h"

namespace wcg {

/// Bytes that go to one rank while as many come from another.
struct Shipment {
  int to;
  int from;
  std::span<const std::byte> sent;
  std::span<std::byte> received;
};

/// A file of which each rank reads or writes its own parts. Failures are InputErrors that give the
/// cause and leave out the file's name.
class SharedFile {
 public:
  enum class Mode { read, write };

  virtual ~SharedFile() = default;
  virtual void read(Index offset, std::span<char> bytes) = 0;
  virtual void write(Index offset, std::span<const char> bytes) = 0;
  /// Waits until what was written is on the disk.
  virtual void sync() = 0;
};

/// What a Communicator needs of MPI. Only the program has one, so the library never links MPI.
class Network {
 public:
  struct Place {
    int rank = 0;
    int ranks = 1;
    int rank_on_host = 0;
    int ranks_on_host = 1;
  };

  virtual ~Network() = default;
  virtual const Place& place() const = 0;
  /// Fills `all` with every rank's bytes, which must be equally many, in the order of the ranks.
  virtual void gather(std::span<const std::byte> own, std::span<std::byte> all) = 0;
  /// Every rank lists its shipments in the same order.
  virtual void exchange(const std::vector<Shipment>& shipments) = 0;
  virtual std::unique_ptr<SharedFile> open(const std::string& path, SharedFile::Mode mode) = 0;
};

}  // namespace wcg
