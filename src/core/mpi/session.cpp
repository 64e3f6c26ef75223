// Every wait here can be broken off, so that the first rank can always hear of another's failure.
// Failures travel apart from all other messages, with their exit status as the tag.

#include "core/session.h"

#include <mpi.h>

#include <chrono>
#include <optional>
#include <thread>

#include "core/communicator.h"
#include "core/error.h"
#include "core/log.h"
#include "core/mpi/file.h"
#include "core/mpi/launcher.h"
#include "core/stopwatch.h"

namespace wcg {
namespace {

// Most errors strike every rank at about the same moment, and then all can end in good order.
constexpr double grace_seconds = 2;
// MPI counts in ints.
constexpr std::size_t longest_message = std::size_t{1} << 30;

using Requests = std::vector<MPI_Request>;

bool are_done(Requests& requests) {
  int done = 0;
  MPI_Testall(static_cast<int>(requests.size()), requests.data(), &done, MPI_STATUSES_IGNORE);
  return done != 0;
}

/// Whether they finish in that time. A long wait leaves the core to others.
bool finish_within(Requests& requests, double seconds) {
  constexpr double busy_seconds = 0.01;
  for (const Stopwatch clock; !are_done(requests);) {
    if (clock.seconds() > seconds) return false;
    if (clock.seconds() > busy_seconds) std::this_thread::sleep_for(std::chrono::microseconds(100));
  }
  return true;
}

class MpiSession final : public Session, public Network {
 public:
  MpiSession() {
    int provided = 0;
    MPI_Init_thread(nullptr, nullptr, MPI_THREAD_FUNNELED, &provided);
    MPI_Comm_rank(MPI_COMM_WORLD, &place_.rank);
    MPI_Comm_size(MPI_COMM_WORLD, &place_.ranks);
    MPI_Comm_dup(MPI_COMM_WORLD, &failures_);
    MPI_Comm host = MPI_COMM_NULL;
    MPI_Comm_split_type(MPI_COMM_WORLD, MPI_COMM_TYPE_SHARED, place_.rank, MPI_INFO_NULL, &host);
    MPI_Comm_rank(host, &place_.rank_on_host);
    MPI_Comm_size(host, &place_.ranks_on_host);
    MPI_Comm_free(&host);
    if (place_.ranks > 1) Communicator::set_world(this);
  }

  ~MpiSession() override {
    Communicator::set_world(nullptr);
    MPI_Finalize();
  }

  const Place& place() const override { return place_; }

  void gather(std::span<const std::byte> own, std::span<std::byte> all) override {
    const auto count = static_cast<int>(own.size());
    Requests requests(1);
    MPI_Iallgather(own.data(), count, MPI_BYTE, all.data(), count, MPI_BYTE, MPI_COMM_WORLD,
                   requests.data());
    wait(requests);
  }

  void exchange(const std::vector<Shipment>& shipments) override {
    Requests requests;
    for (const Shipment& shipment : shipments) {
      for (std::size_t at = 0; at < shipment.sent.size(); at += longest_message) {
        const auto count = static_cast<int>(std::min(longest_message, shipment.sent.size() - at));
        MPI_Irecv(&shipment.received[at], count, MPI_BYTE, shipment.from, 0, MPI_COMM_WORLD,
                  &requests.emplace_back());
        MPI_Isend(&shipment.sent[at], count, MPI_BYTE, shipment.to, 0, MPI_COMM_WORLD,
                  &requests.emplace_back());
      }
    }
    wait(requests);
  }

  std::unique_ptr<SharedFile> open(const std::string& path, SharedFile::Mode mode) override {
    return std::make_unique<MpiFile>(path, mode);
  }

  void fail(const Failure& failure) override {
    Requests requests(1);
    if (place_.rank > 0) {
      MPI_Send(failure.message.data(), static_cast<int>(failure.message.size()), MPI_CHAR, 0,
               failure.status, failures_);
      MPI_Ibarrier(failures_, requests.data());
      finish_within(requests, INFINITY);
      return;
    }
    log::write(log::Level::error, failure.message);
    if (!abandoned_) {
      MPI_Ibarrier(failures_, requests.data());
      for (const Stopwatch clock; clock.seconds() < grace_seconds;) {
        while (receive_failure()) {
        }
        if (finish_within(requests, grace_seconds / 100)) return;
      }
    }
    MPI_Abort(MPI_COMM_WORLD, failure.status);
  }

 private:
  void wait(Requests& requests) {
    while (!finish_within(requests, grace_seconds)) {
      if (const std::optional<Failure> failure = receive_failure()) {
        abandoned_ = true;
        throw PeerFailure(*failure);
      }
    }
  }

  std::optional<Failure> receive_failure() const {
    int found = 0;
    MPI_Status status{};
    MPI_Iprobe(MPI_ANY_SOURCE, MPI_ANY_TAG, failures_, &found, &status);
    if (found == 0) return std::nullopt;
    int length = 0;
    MPI_Get_count(&status, MPI_CHAR, &length);
    std::string message(length, ' ');
    MPI_Recv(message.data(), length, MPI_CHAR, status.MPI_SOURCE, status.MPI_TAG, failures_,
             MPI_STATUS_IGNORE);
    return Failure{status.MPI_TAG, fmt::format("{} (on rank {})", message, status.MPI_SOURCE)};
  }

  Place place_;
  MPI_Comm failures_ = MPI_COMM_NULL;
  /// Whether requests were left unfinished, whose buffers may be gone by now.
  bool abandoned_ = false;
};

}  // namespace

std::unique_ptr<Session> Session::join() {
  return is_one_of_several_ranks() ? std::make_unique<MpiSession>() : nullptr;
}

}  // namespace wcg
