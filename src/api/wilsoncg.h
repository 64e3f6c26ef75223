#pragma once

#include <array>
#include <complex>
#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <span>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#define WILSONCG_API __attribute__((visibility("default")))

/// The installed interface; library.md is its manual. Later versions add to it and take nothing
/// away, so a program goes on compiling.
///
/// Every class but Solver and Chain is a value that never changes, so copies are cheap and threads
/// may share them. A field that a device has computed stays there until its numbers are asked for.
/// Failures are thrown as Error.
namespace wilsoncg {

using Complex = std::complex<double>;
/// Both in the order x, y, z, t. Extents are even, and coordinates count from 0.
using Extents = std::array<int, 4>;
using Site = std::array<int, 4>;
/// In units of 2 pi / L, in the order x, y, z.
using Momentum = std::array<int, 3>;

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
    /// The check of set_interrupt_check() held.
    interrupted,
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
class ChainState;
class SolverState;

}  // namespace detail

enum class Backend { automatic, fragment, compute, cpu };
enum class Method { cg, bicgstab, multigrid, automatic };
enum class Precision { half, single, double_, automatic };
/// Where the work in double precision goes.
enum class Correction { automatic, cpu, gpu };
/// Whose residual says that a solve has converged.
enum class Check { host, device };

/// Where to compute, and how to solve. The defaults are those of the command line.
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
  [[nodiscard]] Options with_correction(Correction correction) const;
  /// Check::device spares the solve of one Quark all transfers, where the device has doubles. It
  /// trusts the shaders, and bounds only the residual of the whole, not that of each time slice.
  [[nodiscard]] Options with_check(Check check) const;
  /// Any of these as text: tol, max_iterations, backend, device, method, expected_calls, precision,
  /// deflation, correction or check, with values as on the command line.
  [[nodiscard]] Options with(std::string_view name, std::string_view value) const;
};

enum class Checksum { verify, ignore };
enum class Format { nersc, ildg, scidac, milc, openqcd, ddalphaamg, npy };
/// Whether save() may replace a gauge file or a checkpoint.
enum class Overwrite { no, yes };
/// Of the links that are smeared, and of their staples.
enum class Directions { all, space };
enum class Gauge { coulomb, landau };

struct Flow;
/// Plaquettes, or with rectangles and c0 = 1 - 8 c1.
enum class GaugeAction { wilson, symanzik, iwasaki };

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
  /// With smeared links. APE and HYP take the SU(3) matrix of the largest real trace.
  GaugeField stout(double rho, int steps = 1, Directions directions = Directions::all,
                   const Options& options = Options()) const;
  GaugeField ape(double alpha, int steps = 1, Directions directions = Directions::all,
                 const Options& options = Options()) const;
  /// The weights are from the outermost level inwards: three, or two in space.
  GaugeField hyp(const std::vector<double>& alphas = {0.75, 0.6, 0.3}, int steps = 1,
                 Directions directions = Directions::all, const Options& options = Options()) const;
  /// In that gauge, to a mean squared divergence of `theta`.
  GaugeField gauge_fixed(Gauge gauge, double theta = 1e-14,
                         const Options& options = Options()) const;
  /// The Wilson flow, which shaders do in single precision.
  Flow flow(double time, double step = 0.02, const Options& options = Options(),
            GaugeAction action = GaugeAction::wilson) const;
  /// Means of Re tr / 3 of the loops with r in space and t in time, at [r - 1][t - 1].
  std::vector<std::vector<double>> wilson_loops(int size, const Options& options = Options()) const;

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
  void copy_to(std::span<Complex> links) const;
};

struct Flow {
  /// At the last time.
  GaugeField field;
  std::vector<double> times, energy_plaquette, energy_clover, charge;
  /// By the clover energy; NaN if the flow stops short of them.
  double t0, w0;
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
  /// Domain walls; Shamir's have b = 1 and c = 0. Sources and solutions are four-dimensional.
  static Action mobius(double mass, double m5 = 1.8, int ls = 12, double b = 1.5, double c = 0.5);

  [[nodiscard]] Action with_boundary(Boundary boundary) const;
  /// Phases across the spatial boundaries, in units of pi.
  [[nodiscard]] Action with_theta(const std::array<double, 3>& theta) const;
  /// For Wilson types; kappa stays as it is. `csw_t` is that of the planes with time.
  [[nodiscard]] Action with_anisotropy(double xi0, double nu = 1,
                                       std::optional<double> csw_t = {}) const;
  /// For HISQ.
  [[nodiscard]] Action with_naik_epsilon(double epsilon) const;
  /// 4, or 1 for staggered types.
  int spins() const;
  /// Such as "clover, kappa 0.13, csw 1.5, antiperiodic in time".
  std::string description() const;
};

/// Row by row, in the DeGrand-Rossi basis. The names are 1, g5, gx, gy, gz, gt, gxg5, gyg5, gzg5,
/// gtg5, gxgy, gxgz, gxgt, gygz, gygt and gzgt.
WILSONCG_API std::array<Complex, 16> gamma(std::string_view name);

enum class Noise { z2, z4, gaussian };

/// Keeps only these indices of Z2 or Z4 noise. The pieces of one seed add up to its whole.
struct Dilution {
  std::optional<int> time{}, spin{}, colour{};
};

/// Steps of psi <- (psi + alpha H psi) / (1 + 6 alpha), where H sums the six spatial neighbours.
struct Wuppertal {
  int steps;
  double alpha = 0.25;
  /// The plane wave that it damps least, in units of 2 pi / L.
  std::array<double, 3> momentum{};
};

/// A quark vector: a source or a solution.
class WILSONCG_API Quark : public detail::Value<detail::QuarkState> {
 public:
  using Value::Value;

  /// 1 in one component and 0 elsewhere.
  static Quark point(const Extents& lattice, int spins, const Site& site = {}, int spin = 0,
                     int colour = 0);
  /// The same on every site of a time slice.
  static Quark wall(const Extents& lattice, int spins, int time = 0, int spin = 0, int colour = 0);
  /// Give each gauge field a seed of its own.
  static Quark noise(const Extents& lattice, int spins, Noise kind, std::uint64_t seed,
                     const Dilution& dilution = {});
  static Quark load(const std::string& path, const Extents& lattice, int spins);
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
  void copy_to(std::span<Complex> components) const;

  /// Along those links.
  Quark smeared(const GaugeField& gauge, const Wuppertal& smearing,
                const Options& options = Options()) const;
  /// This quark's adjoint times the other.
  Complex dot(const Quark& other) const;
  /// For each time, the sum over its slice of exp(-i p x) this^dagger G other.
  std::vector<Complex> dot_by_time(const Quark& other, std::string_view gamma = "1",
                                   const Momentum& momentum = {}) const;
};

WILSONCG_API Quark operator+(const Quark& a, const Quark& b);
WILSONCG_API Quark operator-(const Quark& a, const Quark& b);
WILSONCG_API Quark operator*(Complex factor, const Quark& quark);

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

/// A quark vector for each spin and colour: sources, or M^-1 on them. Its contractions count time
/// and position from its origin, and throw unless result().converged().
class WILSONCG_API Propagator : public detail::Value<detail::PropagatorState> {
 public:
  using Value::Value;

  /// Sources: the unit matrix on one site, or on each of a time slice.
  static Propagator point(const Extents& lattice, int spins, const Site& site = {});
  static Propagator wall(const Extents& lattice, int spins, int time = 0);
  /// Z2 or Z4 noise on a time slice. Its mesons at rest estimate the mean over point sources there.
  static Propagator stochastic_wall(const Extents& lattice, int spins, int time, Noise kind,
                                    std::uint64_t seed);
  /// Copies 9 spins^2 numbers a site. From slowest to fastest: t, z, y, x, two spins, two colours;
  /// the sink's come first.
  static Propagator from_components(const Extents& lattice, int spins,
                                    std::span<const Complex> components, const Site& origin = {});
  static Propagator load(const std::string& path, const Extents& lattice, int spins,
                         const Site& origin = {});
  /// As Quark::save().
  void save(const std::string& path, Overwrite overwrite = Overwrite::no) const;

  Extents lattice() const;
  int spins() const;
  Site origin() const;
  /// In the order of from_components().
  void copy_to(std::span<Complex> components) const;
  /// Of the solves that made it.
  Result result() const;
  /// The solution for the source of that spin and colour.
  Quark column(int spin, int colour) const;
  /// Of domain walls: the propagator to the middle of the fifth dimension, whose pion() is j5q.
  Propagator midpoint() const;

  /// Smears each column: that is source smearing for sources, and sink smearing for solutions.
  Propagator smeared(const GaugeField& gauge, const Wuppertal& smearing,
                     const Options& options = Options()) const;
  /// exp(i p (x - origin)) G S(x) on the slice `time` of the lattice, and zero elsewhere.
  Propagator sequential_source(int time, std::string_view gamma = "g5",
                               const Momentum& momentum = {}) const;

  /// At zero momentum.
  std::vector<double> pion() const;
  std::vector<double> rho() const;
  /// The proton of positive parity, with this as the u quark, and as the d quark unless that is
  /// given. One from a file or an array needs its `boundary`, unless it starts at time 0.
  std::vector<double> nucleon(const std::optional<Propagator>& down = {},
                              std::optional<Boundary> boundary = {}) const;
  /// The sum over each slice of exp(-i p x) tr[g5 G S (g5 G')^dagger A^dagger]. By default the
  /// antiquark A is this S, and G' at the source is G. Staggered quarks have only "g5", which
  /// stands for none.
  std::vector<Complex> meson(std::string_view gamma = "g5", const Momentum& momentum = {},
                             const std::optional<Propagator>& antiquark = {},
                             std::optional<std::string_view> source_gamma = {}) const;
};

struct Solution {
  /// If the solve did not converge, as far as it came.
  Quark x;
  Result result;
};

/// Of M^dagger M, from the lowest on.
struct Spectrum {
  std::vector<double> eigenvalues;
  /// Orthonormal. For domain walls, each is `ls` of these in turn.
  std::vector<Quark> vectors;
};

/// Solves M x = b for one operator, any number of times. No solve depends on an earlier one, and a
/// failure to converge is a Result, not an Error.
///
/// Each call leaves the thread's OpenGL context as it found it. Any thread may call, and those of
/// one Solver take turns.
class WILSONCG_API Solver {
 public:
  Solver(const GaugeField& gauge, const Action& action, const Options& options = Options());
  Solver(Solver&& other) noexcept;
  Solver& operator=(Solver&& other) noexcept;
  ~Solver();

  /// Both are accurate to the tolerance on every time slice, however small the quark is there.
  Solution solve(const Quark& b);
  Propagator propagator(const Site& source = {});
  /// The same for other sources.
  Propagator solve(const Propagator& sources);
  /// For quarks that differ from the solver's only in kappa, mass, mu or the Naik epsilon.
  /// Staggered ones share a multi-shift CG.
  std::vector<Solution> solve_masses(const Quark& b, const std::vector<Action>& actions);

  /// M x, M^dagger x, and the hopping term H or the staggered D on x, in double precision. Domain
  /// walls have none of these in four dimensions.
  Quark apply(const Quark& x);
  Quark apply_adjoint(const Quark& x);
  Quark hop(const Quark& x);
  /// Throws if a residual |M^dagger M v - eigenvalue v| stays above the tolerance.
  Spectrum spectrum(int count, double tolerance = 1e-8);

  /// Turns to a quark that differs only in kappa, mass or mu. The links stay on the device, and so
  /// does multigrid's set-up.
  void set_action(const Action& action);

  Action action() const;
  Extents lattice() const;
  /// Never `automatic`.
  Backend backend() const;
  /// The name of the GPU, software renderer or CPU.
  std::string renderer() const;

 private:
  std::unique_ptr<detail::SolverState> state_;
};

struct HmcSettings {
  /// By default 4 staggered ones, or 2 of the others.
  std::optional<int> flavours{};
  /// Of a trajectory, and of the quark force in it; those follow the volume and the mass by
  /// default.
  double length = 1;
  std::optional<int> steps{};
  /// Falling kappas of heavier quarks to precondition a Wilson type with.
  std::vector<double> hasenbusch{};
  /// The first trajectories, which are accepted unless they are unstable. A cold or hot start needs
  /// some.
  int unjudged = 0;
  /// The first trajectories, unjudged ones included, which seek the steps if those are not given.
  int tuned = 0;
  /// Of the integrator: 2 or 4.
  int order = 2;
  GaugeAction gauge_action = GaugeAction::wilson;
  /// Of other masses, each with its flavours.
  std::vector<std::pair<Action, int>> further_quarks{};
  /// The steps of stout smearing for the quarks' links, and their weight.
  int stout_steps = 0;
  double stout_rho = 0.1;
  /// For each of `hasenbusch`, and for the gauge force: its steps between two kicks of the time
  /// scale before it.
  std::vector<int> hasenbusch_steps{};
  std::optional<int> gauge_steps{};
  /// The residual of solves for forces. Options give that of energies, and the method for the
  /// lightest quarks' force.
  double force_tolerance = 1e-6;
};

/// A Markov chain of SU(3) fields, whose links stay on the device. Its random numbers follow from
/// the seed and the first field. Threads may call it as they may a Solver.
class WILSONCG_API Chain {
 public:
  /// Quenched. A step is a sweep of heat bath and several of over-relaxation.
  static Chain heat_bath(const GaugeField& start, double beta, std::uint64_t seed = 1,
                         int overrelaxations = 3, const Options& options = Options(),
                         GaugeAction action = GaugeAction::wilson);
  /// With any quarks but domain walls. A step is a trajectory.
  static Chain hmc(const GaugeField& start, double beta, const Action& action,
                   std::uint64_t seed = 1, const HmcSettings& settings = {},
                   const Options& options = Options());
  Chain(Chain&& other) noexcept;
  Chain& operator=(Chain&& other) noexcept;
  ~Chain();

  /// Returns each observable, such as "plaquette" or "dh", after each step. If it throws, the
  /// chain stands at the last step that it finished.
  std::map<std::string, std::vector<double>> advance(std::int64_t steps = 1);
  /// Those taken so far.
  std::int64_t steps() const;
  GaugeField field() const;

 private:
  explicit Chain(std::unique_ptr<detail::ChainState> state);
  std::unique_ptr<detail::ChainState> state_;
};

enum class LogLevel { debug, info, warning, off };

/// The least level of the messages that go to standard error; `warning` at first.
WILSONCG_API void set_log_level(LogLevel level);
/// Takes the messages in place of standard error, progress among them; null undoes that. Set it,
/// and the next, while no other call runs.
WILSONCG_API void set_log_handler(std::function<void(LogLevel, std::string_view)> handler);
/// Long calls ask this often, on their own thread, and throw once it holds. All objects stay
/// usable.
WILSONCG_API void set_interrupt_check(std::function<bool()> should_stop);

/// Of the library that is running, such as "0.2.0".
WILSONCG_API std::string version();

}  // namespace wilsoncg
