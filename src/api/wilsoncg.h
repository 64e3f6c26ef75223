#pragma once

#include <array>
#include <complex>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <stdexcept>
#include <string>
#include <vector>

#define WILSONCG_API __attribute__((visibility("default")))

/// The installed interface; library.md is its manual. Later versions add to it and take nothing
/// away, so a program goes on compiling.
///
/// Every class but Solver is a value that never changes, so copies are cheap and threads may share
/// them. Failures are thrown as Error.
namespace wilsoncg {

using Complex = std::complex<double>;
/// Both in the order x, y, z, t. Extents are even, and coordinates count from 0.
using Extents = std::array<int, 4>;
using Site = std::array<int, 4>;

class WILSONCG_API Error : public std::runtime_error {
 public:
  enum class Kind {
    /// A bad argument or a bad file.
    input,
    /// No usable device, or too little memory.
    resources,
    /// A result was asked of a computation that did not converge.
    numerical,
    internal,
  };

  Error(Kind kind, const std::string& message);
  Kind kind() const noexcept;

 private:
  Kind kind_;
};

namespace detail {

/// Shares a state that only the library knows. A move copies, so that no value is ever empty.
template <typename State>
class Value {
 public:
  explicit Value(std::shared_ptr<const State> state) : state_(std::move(state)) {}
  Value(const Value&) = default;
  Value& operator=(const Value&) = default;
  const State& state() const { return *state_; }

 private:
  std::shared_ptr<const State> state_;
};

struct ActionState;
struct GaugeState;
struct OptionsState;
struct PropagatorState;
struct QuarkState;
struct ResultState;
class SolverState;

}  // namespace detail

enum class Checksum { verify, ignore };
enum class Format { nersc, ildg, scidac, milc, openqcd, ddalphaamg, npy };
/// Whether save() may replace a gauge file or a checkpoint.
enum class Overwrite { no, yes };

/// SU(3) links in double precision. U_mu(x) joins x to x + mu.
class WILSONCG_API GaugeField : public detail::Value<detail::GaugeState> {
 public:
  using Value::Value;

  /// The format is told from the content. Only a file that states no size needs `lattice`.
  static GaugeField load(const std::string& path, const std::optional<Extents>& lattice = {},
                         Checksum checksum = Checksum::verify);
  static GaugeField unit(const Extents& lattice);
  /// Independent Haar-distributed links.
  static GaugeField random(const Extents& lattice, std::uint64_t seed = 1);
  /// Copies 36 numbers a site. From slowest to fastest: t, z, y, x, mu, row, column.
  static GaugeField from_links(const Extents& lattice, std::span<const Complex> links);

  /// This field repeated periodically.
  GaugeField tiled(const Extents& lattice) const;
  /// By default in the format that the extension names. It throws if that would destroy a
  /// checkpoint or another gauge file, and leaves one that already holds this field as it is.
  void save(const std::string& path, std::optional<Format> format = {}) const;
  void save(const std::string& path, std::optional<Format> format, Overwrite overwrite) const;

  Extents lattice() const;
  /// The mean of Re tr / 3, which is 1 on the unit field.
  double plaquette() const;
  /// Row by row.
  std::array<Complex, 9> link(const Site& site, int mu) const;
  /// In the order of from_links().
  std::vector<Complex> links() const;
};

/// Of quarks in time; space is always periodic.
enum class Boundary { antiperiodic, periodic };

/// A Dirac operator M, antiperiodic in time at first.
class WILSONCG_API Action : public detail::Value<detail::ActionState> {
 public:
  using Value::Value;

  static Action wilson(double kappa);
  static Action clover(double kappa, double csw);
  static Action twisted(double kappa, double mu, double csw = 0);
  static Action staggered(double mass);
  static Action hisq(double mass);
  /// `rho` lies between 0 and 2, and the mass from 0 to 2 rho.
  static Action overlap(double mass, double rho = 1.4);

  [[nodiscard]] Action with_boundary(Boundary boundary) const;
  /// 4 for Wilson and overlap quarks, 1 for staggered ones.
  int spins() const;
};

/// A quark vector: a source or a solution.
class WILSONCG_API Quark : public detail::Value<detail::QuarkState> {
 public:
  using Value::Value;

  /// 1 in one component and 0 elsewhere.
  static Quark point(const Extents& lattice, int spins, const Site& site = {}, int spin = 0,
                     int colour = 0);
  /// Copies 3 * spins numbers a site. From slowest to fastest: t, z, y, x, spin, colour.
  static Quark from_components(const Extents& lattice, int spins,
                               std::span<const Complex> components);

  /// For NumPy if the name ends in .npy, and otherwise as SciDAC. It throws if the name promises
  /// another format, or is that of a gauge file or a checkpoint.
  void save(const std::string& path) const;
  void save(const std::string& path, Overwrite overwrite) const;

  Extents lattice() const;
  int spins() const;
  /// The Euclidean norm.
  double norm() const;
  Complex at(const Site& site, int spin, int colour) const;
  /// In the order of from_components().
  std::vector<Complex> components() const;
};

enum class Backend { automatic, fragment, compute, cpu };
enum class Method { cg, bicgstab, multigrid, automatic };
enum class Precision { half, single, double_, automatic };

/// How to solve. The defaults are those of the command line.
class WILSONCG_API Options : public detail::Value<detail::OptionsState> {
 public:
  using Value::Value;
  Options();

  /// The bound on |b - M x| / |b|, of the full system in double precision.
  [[nodiscard]] Options with_tolerance(double tolerance) const;
  /// Inner iterations, for each source.
  [[nodiscard]] Options with_max_iterations(std::int64_t iterations) const;
  [[nodiscard]] Options with_backend(Backend backend) const;
  /// An index from `wilsoncg devices`.
  [[nodiscard]] Options with_device(int index) const;
  [[nodiscard]] Options with_method(Method method) const;
  /// How many calls a Solver is to get, 1 at first. Over many, multigrid repays its set-up, and
  /// Method::automatic turns to it sooner.
  [[nodiscard]] Options with_expected_calls(std::int64_t calls) const;
  /// Of the inner solver; the solution is always in double precision.
  [[nodiscard]] Options with_precision(Precision precision) const;
  /// Low modes to treat exactly: of CG's matrix, which pays over many solves, or of the overlap
  /// kernel, where the default depends on the lattice.
  [[nodiscard]] Options with_deflation(int modes) const;
};

/// How a solve went.
class WILSONCG_API Result : public detail::Value<detail::ResultState> {
 public:
  using Value::Value;

  /// Whether true_residual() is within the tolerance, and the iterations sufficed for every slice.
  bool converged() const;
  /// Why not, and what to do about that; otherwise empty.
  std::string failure() const;
  /// |b - M x| / |b|; of a propagator, the largest.
  double true_residual() const;
  /// Those that the solve ended with; never `automatic`.
  Method method() const;
  Precision precision() const;
  std::int64_t iterations() const;
  std::int64_t corrections() const;
  /// From the source being on the device to the solution being there.
  double seconds() const;
};

/// M^-1 on a point source in each spin and colour.
class WILSONCG_API Propagator : public detail::Value<detail::PropagatorState> {
 public:
  using Value::Value;

  Result result() const;
  /// The solution for the source of that spin and colour.
  Quark column(int spin, int colour) const;

  /// At zero momentum, by time from the source. They throw unless result().converged().
  std::vector<double> pion() const;
  std::vector<double> rho() const;
};

struct Solution {
  /// If the solve did not converge, as far as it came.
  Quark x;
  Result result;
};

/// Solves M x = b for one operator, any number of times. No solve depends on an earlier one, and a
/// failure to converge is a Result, not an Error.
///
/// Each call leaves the thread's OpenGL context as it found it. Any thread may call, but only one
/// at a time for each Solver.
class WILSONCG_API Solver {
 public:
  Solver(const GaugeField& gauge, const Action& action, const Options& options = Options());
  Solver(Solver&& other) noexcept;
  Solver& operator=(Solver&& other) noexcept;
  ~Solver();

  /// Both are accurate to the tolerance on every time slice, however small the quark is there.
  Solution solve(const Quark& b);
  Propagator propagator(const Site& source = {});
  /// Turns to a quark that differs only in kappa, mass or mu. The links stay on the device, and so
  /// does multigrid's set-up.
  void set_action(const Action& action);

  /// Never `automatic`.
  Backend backend() const;
  /// The name of the GPU, software renderer or CPU.
  std::string renderer() const;

 private:
  std::unique_ptr<detail::SolverState> state_;
};

enum class LogLevel { debug, info, warning, off };

/// The least level of the messages that go to standard error; `warning` at first.
WILSONCG_API void set_log_level(LogLevel level);

/// Of the library that is running, such as "0.2.0".
WILSONCG_API std::string version();

}  // namespace wilsoncg
