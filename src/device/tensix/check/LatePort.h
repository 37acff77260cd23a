#pragma once

#include "device/tensix/check/RiscCheck.h"
#include "device/tensix/core/NocPort.h"

#include <list>

namespace crosslane::tensix {

/// Holds each transfer back until something could not go on without it. Writes and atomics from one
/// RISC to one target on one NoC still land in order.
class LatePort final : public NocPort {
public:
  using NocPort::NocPort;

  void start(const Transfer &transfer) override;
  void await(uint32_t completions, uint32_t noc, uint32_t transaction) override;
  bool hurry(bool onlyWords) override;
  void finish() override;

private:
  /// Each is an actor of the clocks.
  enum Stream : uint8_t { Reads, Departures, Arrivals };

  struct Pending {
    Transfer::Kind kind;
    uint32_t noc;
    uint32_t transaction;
    bool isPosted;
    /// Its time in its streams.
    uint32_t number;
    const Site *site;
    Place source;
    std::vector<Place> targets;
    /// What came before it.
    Clock known;
    /// Once it has left its source.
    std::optional<std::vector<std::byte>> data;
  };
  using Queue = std::list<Pending>;

  [[nodiscard]] uint32_t actorOf(Stream stream, uint32_t noc) const;
  [[nodiscard]] Access accessOf(const Pending &transfer, Access::Deed deed, Stream stream) const;
  static void leave(Pending &transfer);
  void land(Pending &transfer);
  /// Lands those that are chosen, and those that must land before them. Whether there were any.
  bool landChosen(Queue &queue, const std::function<bool(const Pending &)> &isChosen);
  void reportUnawaited(const Pending &transfer, bool wasNeeded) const;

  /// For each NoC.
  std::array<Queue, 2> reads;
  std::array<Queue, 2> writes;
  /// For each NoC and kind, the last that has landed and that no barrier has waited for.
  std::map<std::pair<uint32_t, Transfer::Kind>, Pending> unawaited;
  uint32_t started = 0;
};

} // namespace crosslane::tensix
