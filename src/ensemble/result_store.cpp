#include "ensemble/result_store.h"

#include <nlohmann/json.hpp>

#include <filesystem>
#include <fstream>

#include "core/atomic_file.h"
#include "core/digest.h"
#include "core/log.h"
#include "core/version.h"
#include "lattice/gauge_digest.h"

namespace wcg {
namespace {

constexpr const char* store_format = "wilsoncg results";
// Of the layout of an entry.
constexpr int store_version = 1;

std::string text_digest(std::string_view text) {
  std::uint64_t state = 0;
  for (const char letter : text) state = absorb_word(state, static_cast<unsigned char>(letter));
  return fmt::format("{:016x}", state);
}

/// Plain ASCII, since a key may hold a file name that JSON could not.
std::string full_key(const std::string& key) {
  std::string full = fmt::format("wilsoncg {}, build {}; ", version(), build_digest());
  for (const unsigned char letter : key) {
    full +=
        letter < 0x80 ? std::string(1, static_cast<char>(letter)) : fmt::format("%{:x}", letter);
  }
  return full;
}

nlohmann::json read_stored(const std::string& path, const std::string& key) {
  const auto entry = nlohmann::json::parse(std::ifstream(path));
  if (entry.at("format") != store_format) throw Error("it is another kind of file");
  if (entry.at("version") != store_version) {
    throw Error("it has format version {}, and this program reads version {}",
                entry.at("version").dump(), store_version);
  }
  if (entry.at("key") != full_key(key)) throw Error("it belongs to another measurement");
  const nlohmann::json& result = entry.at("result");
  if (entry.at("digest") != text_digest(result.dump())) throw Error("it is damaged");

  return result;
}

}  // namespace

std::string fingerprint(const GaugeField& gauge) {
  return fmt::format("{} links {:016x}", to_string(gauge.geometry().lattice()),
                     exact_digest(gauge));
}

ResultStore::ResultStore(std::string folder) : folder_(std::move(folder)) {
  if (folder_.empty() || !build_digest().empty()) return;
  log::warning("results are not saved for a later run, since this build cannot identify itself");
  folder_.clear();
}

nlohmann::json ResultStore::find(const std::string& key, const Communicator& ranks) const {
  const std::string own = ranks.is_first() ? read(key).dump() : "";
  return nlohmann::json::parse(ranks.gather(own).front());
}

nlohmann::json ResultStore::read(const std::string& key) const {
  const std::string path = path_of(key);
  std::error_code ignored;
  if (folder_.empty() || !std::filesystem::is_regular_file(path, ignored)) return nullptr;
  try {
    return read_stored(path, key);
  } catch (const Error& error) {
    log::warning("the saved result '{}' is not used: {}", path, error.what());
  } catch (const nlohmann::json::exception&) {
    log::warning("the saved result '{}' is not used: it is damaged or unreadable", path);
  }
  return nullptr;
}

void ResultStore::save(const std::string& key, const nlohmann::json& result,
                       const Communicator& ranks) {
  if (folder_.empty() || !ranks.is_first()) return;
  const nlohmann::json entry{{"format", store_format},
                             {"version", store_version},
                             {"key", full_key(key)},
                             {"result", result},
                             {"digest", text_digest(result.dump())}};
  try {
    write_text_file(path_of(key), entry.dump() + '\n');
  } catch (const std::runtime_error& error) {
    if (std::exchange(warned_, true)) return;
    log::warning("results are not saved for a later run, so choose another `store`: {}",
                 error.what());
  }
}

std::string ResultStore::path_of(const std::string& key) const {
  return fmt::format("{}/{}.json", folder_, text_digest(full_key(key)));
}

}  // namespace wcg
