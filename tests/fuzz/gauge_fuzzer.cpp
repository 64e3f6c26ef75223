#include "fuzz/fuzz_input.h"
#include "io/gauge_file.h"
#include "io/lime.h"
#include "io/milc.h"
#include "io/nersc.h"
#include "io/npy.h"
#include "io/openqcd.h"

// NOLINTNEXTLINE(readability-identifier-naming): the name is libFuzzer's.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace wcg;
  test::try_input(data, size, io::WILSONCG_RECOGNISER, [](const std::string& path) {
    // Ignoring the checksum lets mutated links reach the later checks.
    const io::ReadOptions options{Extents{2, 2, 2, 2}, true, true};
    const io::GaugeFile file = io::read_gauge(path, options);
    const bool sound = std::isfinite(file.observables.plaquette.mean());
    if (!sound || file.field.geometry().extents() != io::read_gauge_extents(path, options)) {
      std::abort();
    }
  });
  return 0;
}
