#pragma once

#include <deque>
#include <functional>

#include "fermion/resident_links.h"

namespace wcg {

/// Adds up the derivatives of several terms by whichever links they see, and then pulls all back
/// to the gauge field, through each LinkMap once.
class LinkDerivative {
 public:
  /// Every quark sees the links with that smearing, which is stout or none.
  LinkDerivative(std::shared_ptr<ResidentLinks> links, const LinkSmearing& smearing);

  /// Adds to `sum` all that `add_terms` gives to the fields below, which are as in LinkMap.
  void collect(Field& sum, const std::function<void()>& add_terms);

  Field& by_links() { return *sum_; }
  Field& by_smeared_links() { return derivative_at(smeared_); }
  /// HISQ's, for quarks of any Naik epsilon: the unitary links, the fat links that those make at an
  /// epsilon of zero, and their products of three with no weight.
  Field& by_unitary_links() { return derivative_at(unitary_); }
  Field& by_fat_links() { return derivative_at(fat_); }
  Field& by_long_links() { return derivative_at(long_); }
  /// As in fermion/clover_derivative.h.
  Field& by_clover_leaves();

 private:
  /// The links that a map makes of another stage, or for null of the gauge field. Its fields are
  /// large, so they last only from their first use until it is pulled back.
  struct Stage {
    std::unique_ptr<LinkMap> map;
    Stage* from;
    std::unique_ptr<Field> links{};
    std::unique_ptr<Field> derivative{};
  };

  template <typename Map>
  Stage* add_stage(Stage* from, const Map& map) {
    return &stages_.emplace_back(Stage{std::make_unique<Map>(map), from});
  }
  const Field& links_at(Stage* stage);
  Field& derivative_at(Stage* stage);
  Field& zero_at_first(std::unique_ptr<Field>& field, const FieldType& type);

  std::shared_ptr<ResidentLinks> links_;
  /// Each comes after the one that it is made of.
  std::deque<Stage> stages_;
  Stage* smeared_ = nullptr;
  Stage* unitary_;
  Stage* fat_;
  Stage* long_;
  Field* sum_ = nullptr;
  std::unique_ptr<Field> by_leaves_;
};

}  // namespace wcg
