#include "calls.h"

#include <unistd.h>

#include <atomic>
#include <chrono>
#include <thread>
#include <utility>

namespace wilsoncg::python {
namespace {

using namespace std::chrono_literals;

unsigned long main_thread = 0;
std::atomic<bool> is_exiting = false;
std::atomic<int> threads_in_library = 0;
pid_t first_process = 0;
/// What a signal handler or a log handler raised.
thread_local std::exception_ptr raised;

bool is_main_thread() { return PyThread_get_thread_ident() == main_thread; }

/// Python kills a daemon thread that takes the GIL after its exit, which would abort the process.
/// So other threads must leave the library before, and stay out.
bool must_leave() { return is_exiting && !is_main_thread(); }

/// A forked child has its parent's locks and devices, but not the threads that serve them.
bool is_forked() { return first_process != 0 && first_process != getpid(); }

void await_other_threads() {
  is_exiting = true;
  const py::gil_scoped_release released;
  while (threads_in_library > 0) std::this_thread::sleep_for(1ms);
}

py::object from_messages(const char* name) {
  return py::module_::import("wilsoncg._messages").attr(name);
}

void pass_on(LogLevel level, std::string_view text) {
  if (is_exiting) return;
  const py::gil_scoped_acquire held;
  try {
    from_messages("write")(static_cast<int>(level), py::bytes(text.data(), text.size()));
  } catch (const py::error_already_set&) {
    raised = std::current_exception();
  }
}

bool should_stop() {
  if (raised) return true;
  if (!is_main_thread()) return is_exiting;
  static auto last_look = std::chrono::steady_clock::now();
  if (std::chrono::steady_clock::now() - last_look < 50ms) return false;
  const py::gil_scoped_acquire held;
  if (PyErr_CheckSignals() != 0) raised = std::make_exception_ptr(py::error_already_set());
  last_look = std::chrono::steady_clock::now();
  return raised != nullptr;
}

void translate(std::exception_ptr
                   thrown) {  // NOLINT(performance-unnecessary-value-param): pybind11's signature.
  try {
    std::rethrow_exception(thrown);
  } catch (const Error& error) {
    const py::object made =
        from_messages("error_of")(static_cast<int>(error.kind()), py::bytes(error.what()));
    PyErr_SetObject(py::type::handle_of(made).ptr(), made.ptr());
  }
}

}  // namespace

Unlocked::Unlocked() {
  ++threads_in_library;
  thread_ = PyEval_SaveThread();
}

Unlocked::~Unlocked() {
  PyEval_RestoreThread(thread_);
  --threads_in_library;
}

bool may_enter() { return !must_leave() && !is_forked(); }

void begin_call() {
  if (is_forked()) {
    throw Error(Error::Kind::resources,
                "this process was forked from one that had used wilsoncg; give multiprocessing the "
                "'spawn' method");
  }
  first_process = getpid();
  if (!is_exiting) set_log_level(static_cast<LogLevel>(from_messages("least_level")().cast<int>()));
  end_call();
}

void end_call() {
  if (raised) std::rethrow_exception(std::exchange(raised, nullptr));
  if (!must_leave()) return;
  PyErr_SetNone(PyExc_SystemExit);
  throw py::error_already_set();
}

void connect(py::module_& module) {
  main_thread =
      py::module_::import("threading").attr("main_thread")().attr("ident").cast<unsigned long>();
  set_log_handler(pass_on);
  set_interrupt_check(should_stop);
  py::register_local_exception_translator(translate);
  py::module_::import("atexit").attr("register")(py::cpp_function(await_other_threads));
  module.def("version", &version, "Of the library that is running.");
}

}  // namespace wilsoncg::python

PYBIND11_MODULE(_core, module) {
  wilsoncg::python::connect(module);
  wilsoncg::python::bind_fields(module);
  wilsoncg::python::bind_solvers(module);
}
