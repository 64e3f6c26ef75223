#pragma once

#include <fmt/ranges.h>

#include <complex>
#include <functional>
#include <string>
#include <vector>

namespace wcg::test {

/// What numpy.save() writes for an array of `Number`, whose element i in C order is element(i).
template <typename Number>
std::string npy_bytes(const std::string& dtype, const std::vector<int>& shape, bool fortran_order,
                      const std::function<Number(int)>& element) {
  const std::string header =
      fmt::format("{{'descr': '{}', 'fortran_order': {}, 'shape': ({}), }}", dtype,
                  fortran_order ? "True" : "False", fmt::join(shape, ", "));
  std::string bytes("\x93NUMPY\x01\x00\x76\x00", 10);
  bytes += fmt::format("{:<117}\n", header);
  int count = 1;
  for (const int length : shape) count *= length;
  for (int stored = 0; stored < count; ++stored) {
    int i = fortran_order ? 0 : stored;
    for (int axis = 0, rest = stored, stride = count; fortran_order && rest > 0; ++axis) {
      stride /= shape[axis];
      i += rest % shape[axis] * stride;
      rest /= shape[axis];
    }
    const Number number = element(i);
    bytes.append(reinterpret_cast<const char*>(&number), sizeof number);
  }
  return bytes;
}

}  // namespace wcg::test
