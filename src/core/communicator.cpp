#include "core/communicator.h"

#include <algorithm>

#include "core/error.h"

namespace wcg {
namespace {

Network* world_network = nullptr;

enum class Mishap { none, input, resource, other };

}  // namespace

Communicator Communicator::world() {
  Communicator world;
  world.network_ = world_network;
  return world;
}

void Communicator::set_world(Network* network) { world_network = network; }

const Network::Place& Communicator::place() const {
  static constexpr Network::Place alone;
  return is_alone() ? alone : network_->place();
}

std::vector<std::string> Communicator::gather(const std::string& text) const {
  const std::vector<std::size_t> lengths = gather(text.size());
  std::string padded = text;
  padded.resize(std::ranges::max(lengths) + 1);
  const std::vector<char> all = gather_arrays(std::span<const char>(padded));
  std::vector<std::string> texts;
  texts.reserve(lengths.size());
  for (const std::size_t length : lengths) {
    texts.emplace_back(&all[texts.size() * padded.size()], length);
  }
  return texts;
}

void Communicator::together(const std::function<void()>& work) const {
  if (is_alone()) return work();
  Mishap mishap = Mishap::none;
  std::string message;
  try {
    work();
  } catch (const Error& error) {
    mishap = Mishap::other;
    if (dynamic_cast<const InputError*>(&error) != nullptr) mishap = Mishap::input;
    if (dynamic_cast<const ResourceError*>(&error) != nullptr) mishap = Mishap::resource;
    message = error.what();
  }
  const std::vector<Mishap> mishaps = gather(mishap);
  const auto found = std::ranges::find_if(mishaps, [](Mishap m) { return m != Mishap::none; });
  if (found == mishaps.end()) return;
  const Index culprit = found - mishaps.begin();
  message = gather(message)[culprit];
  if (culprit > 0) message += fmt::format(" (on rank {})", culprit);
  if (*found == Mishap::input) throw InputError("{}", message);
  if (*found == Mishap::resource) throw ResourceError("{}", message);
  throw Error("{}", message);
}

void Communicator::on_first(const std::function<void()>& work) const {
  together([&] {
    if (is_first()) work();
  });
}

}  // namespace wcg
