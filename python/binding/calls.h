#pragma once

#include <pybind11/pybind11.h>
#include <wilsoncg/wilsoncg.h>

#include <memory>

// How Python calls the library: without the GIL, but hearing its messages and Ctrl-C.
namespace wilsoncg::python {

namespace py = pybind11;

/// Lets other threads run. Whatever waits for the device needs one, since the thread that has the
/// device may be waiting for the GIL.
class Unlocked {
 public:
  Unlocked();
  ~Unlocked();
  Unlocked(const Unlocked&) = delete;
  Unlocked& operator=(const Unlocked&) = delete;

 private:
  PyThreadState* thread_;
};

/// Whether this thread can wait for the library. If not, the process is ending or forked.
bool may_enter();

struct UnlockedDelete {
  template <typename T>
  void operator()(T* object) const {
    if (!may_enter()) return;
    const Unlocked unlocked;
    delete object;
  }
};

/// With the GIL. The second throws what Python raised meanwhile.
void begin_call();
void end_call();

/// What `work` returns. It must not touch a Python object.
template <typename Work>
auto run(const Work& work) {
  begin_call();
  std::unique_ptr<decltype(work()), UnlockedDelete> result;
  try {
    const Unlocked unlocked;
    result.reset(new auto(work()));
  } catch (const Error&) {
    end_call();
    throw;
  }
  end_call();
  return std::move(*result);
}

template <typename Work>
void run_for_effect(const Work& work) {
  run([&] {
    work();
    return true;
  });
}

/// For a type that may hold fields on the device.
template <typename T>
using DeviceClass = py::class_<T, std::unique_ptr<T, UnlockedDelete>>;

/// The exceptions, logging, signals and the interpreter's exit.
void connect(py::module_& module);

void bind_fields(py::module_& module);
void bind_solvers(py::module_& module);

}  // namespace wilsoncg::python
