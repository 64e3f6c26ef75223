#include "fuzz/fuzz_input.h"
#include "io/lime.h"
#include "io/npy.h"
#include "io/quark_file.h"

// NOLINTNEXTLINE(readability-identifier-naming): the name is libFuzzer's.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace wcg;
  for (const int spins : {1, 4}) {
    test::try_input(data, size, io::WILSONCG_RECOGNISER, [&](const std::string& path) {
      const QuarkField field = io::read_quarks(path, Geometry({2, 2, 2, 2}), spins, true);
      if (field.sources() < 1 || std::isnan(field.norm())) std::abort();
    });
  }
  return 0;
}
