#include "core/mpi/file.h"

#include <array>
#include <cstdio>

#include "core/error.h"

namespace wcg {
namespace {

void check_io(int code) {
  if (code == MPI_SUCCESS) return;
  std::array<char, MPI_MAX_ERROR_STRING> text{};
  int length = 0;
  MPI_Error_string(code, text.data(), &length);
  throw InputError("{}; every rank must reach it, on a shared file system with room to spare",
                   text.data());
}

bool moved_all(const MPI_Status& status, std::size_t bytes) {
  int count = 0;
  MPI_Get_count(&status, MPI_BYTE, &count);
  return count == static_cast<int>(bytes);
}

}  // namespace

MpiFile::MpiFile(const std::string& path, Mode mode) {
  // ROMIO takes all before a colon for the name of a file system. A descriptor's name has none.
  const std::unique_ptr<std::FILE, int (*)(std::FILE*)> alias(
      path.find(':') != std::string::npos ? std::fopen(path.c_str(), "r") : nullptr, std::fclose);
  const std::string name = alias ? fmt::format("/dev/fd/{}", fileno(alias.get())) : path;
  check_io(MPI_File_open(MPI_COMM_SELF, name.c_str(),
                         mode == Mode::read ? MPI_MODE_RDONLY : MPI_MODE_WRONLY, MPI_INFO_NULL,
                         &file_));
}

void MpiFile::read(Index offset, std::span<char> bytes) {
  MPI_Status status{};
  check_io(MPI_File_read_at(file_, offset, bytes.data(), static_cast<int>(bytes.size()), MPI_BYTE,
                            &status));
  if (!moved_all(status, bytes.size())) throw InputError("the file is truncated; copy it again");
}

void MpiFile::write(Index offset, std::span<const char> bytes) {
  MPI_Status status{};
  check_io(MPI_File_write_at(file_, offset, bytes.data(), static_cast<int>(bytes.size()), MPI_BYTE,
                             &status));
  if (!moved_all(status, bytes.size())) throw InputError("the disk or the quota is full");
}

void MpiFile::sync() { check_io(MPI_File_sync(file_)); }

}  // namespace wcg
