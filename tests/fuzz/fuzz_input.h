#pragma once

#include <sys/mman.h>
#include <unistd.h>

#include <cstdint>
#include <cstdlib>
#include <string>

#include "core/log.h"
#include "io/input_file.h"

namespace wcg::test {

/// Calls read(path) on a file in memory that holds the input, if recognise(file) accepts it.
/// An InputError is the right answer to a bad file. Any other exception is a finding, and so is
/// running out of memory, since no small file justifies a large allocation.
template <typename Recognise, typename Read>
void try_input(const std::uint8_t* data, std::size_t size, const Recognise& recognise,
               const Read& read) {
  static const int descriptor = memfd_create("input", 0);
  static const std::string path = "/proc/self/fd/" + std::to_string(descriptor);
  log::set_level(log::Level::off);
  if (ftruncate(descriptor, 0) != 0) std::abort();
  if (pwrite(descriptor, data, size, 0) != static_cast<ssize_t>(size)) std::abort();
  try {
    if (recognise(io::InputFile(path))) read(path);
  } catch (const InputError&) {
  }
}

}  // namespace wcg::test
