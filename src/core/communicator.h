#pragma once

#include <functional>
#include <numeric>
#include <string>
#include <type_traits>
#include <vector>

#include "core/network.h"

namespace wcg {

/// The ranks that share a piece of work. All of them must make the same calls in the same order,
/// and all get the same result, bit for bit.
class Communicator {
 public:
  /// This process alone, for which every call is trivial.
  Communicator() = default;
  /// Every rank that the launcher started.
  static Communicator world();
  /// Null ends it.
  static void set_world(Network* network);

  int rank() const { return place().rank; }
  int size() const { return place().ranks; }
  int rank_on_host() const { return place().rank_on_host; }
  int ranks_on_host() const { return place().ranks_on_host; }
  bool is_first() const { return rank() == 0; }
  bool is_alone() const { return network_ == nullptr; }

  /// Every rank's value, in their order.
  template <typename T>
  std::vector<T> gather(const T& value) const {
    return gather_arrays(std::span(&value, 1));
  }
  std::vector<std::string> gather(const std::string& text) const;

  template <typename T, typename Join>
  T reduce(const T& value, const Join& join) const {
    if (is_alone()) return value;
    const std::vector<T> all = gather(value);
    return std::accumulate(all.begin() + 1, all.end(), all.front(), join);
  }
  template <typename T>
  T sum(const T& value) const {
    return reduce(value, std::plus<>());
  }
  /// Element by element.
  template <typename T>
  std::vector<T> sum(std::vector<T> values) const {
    if (is_alone()) return values;
    const std::vector<T> all = gather_arrays(std::span<const T>(values));
    std::copy_n(all.begin(), values.size(), values.begin());
    for (std::size_t i = values.size(); i < all.size(); ++i) values[i % values.size()] += all[i];
    return values;
  }
  /// NaN if any is.
  double max(double value) const { return reduce(value, larger_or_nan); }
  bool any(bool holds) const { return sum(holds ? 1 : 0) > 0; }
  bool all(bool holds) const { return !any(!holds); }
  /// The first rank's.
  template <typename T>
  T first(const T& value) const {
    return gather(value).front();
  }

  /// Runs `work`, which must not communicate. If it throws an Error on any rank, all of them throw
  /// the first such one, so that they can recover together.
  void together(const std::function<void()>& work) const;
  /// The same for work that only the first rank does, such as writing a small file.
  void on_first(const std::function<void()>& work) const;

  /// These two are for several ranks only.
  void exchange(const std::vector<Shipment>& shipments) const { network_->exchange(shipments); }
  std::unique_ptr<SharedFile> open(const std::string& path, SharedFile::Mode mode) const {
    return network_->open(path, mode);
  }

  bool operator==(const Communicator&) const = default;

 private:
  const Network::Place& place() const;

  template <typename T>
  std::vector<T> gather_arrays(std::span<const T> own) const {
    static_assert(std::is_trivially_copyable_v<T>);
    if (is_alone()) return {own.begin(), own.end()};
    std::vector<T> all(own.size() * size());
    network_->gather(std::as_bytes(own), std::as_writable_bytes(std::span(all)));
    return all;
  }

  Network* network_ = nullptr;
};

}  // namespace wcg
