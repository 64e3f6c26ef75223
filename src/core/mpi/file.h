#pragma once

#include <mpi.h>

#include "core/network.h"

namespace wcg {

/// MPI-IO by independent calls. A collective one that fails on some ranks can leave the rest
/// waiting for ever.
class MpiFile final : public SharedFile {
 public:
  MpiFile(const std::string& path, Mode mode);
  ~MpiFile() override { MPI_File_close(&file_); }
  MpiFile(const MpiFile&) = delete;
  MpiFile& operator=(const MpiFile&) = delete;

  void read(Index offset, std::span<char> bytes) override;
  void write(Index offset, std::span<const char> bytes) override;
  void sync() override;

 private:
  MPI_File file_ = MPI_FILE_NULL;
};

}  // namespace wcg
