#include "hmc/quark_terms.h"

namespace wcg {
namespace {

/// The energy is -flavours log |det A| on the odd sites.
class CloverDeterminant final : public ActionTerm {
 public:
  CloverDeterminant(QuarkContext& context, const Action& action, int flavours)
      : flavours_(flavours),
        fast_(context.space.dirac(Purpose::force, action)),
        exact_(context.space.dirac(Purpose::energy, action)),
        nothing_(fast_.make_vector(Subset::even)),
        column_(fast_.make_vector(Subset::odd)) {
    fast_.backend().apply({.result = nothing_.get()});
    // A keeps the chirality, so one vector can stand for a unit vector of each.
    for (int n = 0; n < std::ssize(units_); ++n) {
      HostField unit(fast_.geometry(), action.vectors(Subset::odd));
      parallel_for(unit.sites(), [&](Index i) {
        for (const int spin : {n % 2, n % 2 + 2}) unit.site(i)[4 * (n / 2) + spin] = 1;
      });
      copy(unit, *(units_[n] = make_like(*column_)));
    }
  }

  std::string description() const override {
    return fmt::format("the clover term of the odd sites, kappa {:.8g}, csw {}",
                       fast_.action().kappa, fast_.action().csw);
  }
  double refresh(const RandomStream& /*stream*/) override { return energy(); }
  double energy() override { return -flavours_ * exact_.odd_log_determinant(); }

  // The change of log |det A| is Re tr(dA A^-1).
  void add_derivative(LinkDerivative& derivative, double factor) override {
    for (const auto& unit : units_) {
      fast_.apply({.form = Stencil::Form::solve,
                   .neighbours = nothing_.get(),
                   .local = unit.get(),
                   .hops = false},
                  {.result = column_.get()});
      fast_.add_diagonal_derivative(derivative, -flavours_ * factor, *unit, *column_);
    }
  }
  bool solves() const override { return false; }

 private:
  int flavours_;
  FermionOperator fast_;
  FermionOperator exact_;
  std::unique_ptr<Field> nothing_;
  std::unique_ptr<Field> column_;
  std::array<std::unique_ptr<Field>, 2 * colours> units_;
};

}  // namespace

std::unique_ptr<ActionTerm> make_clover_determinant(QuarkContext& context, const Action& action,
                                                    int flavours) {
  return std::make_unique<CloverDeterminant>(context, action, flavours);
}

}  // namespace wcg
