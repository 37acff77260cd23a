#pragma once

#include "device/tensix/core/NocPort.h"
#include "runtime/Recorder.h"

#include <map>

namespace crosslane::tensix {

/// What one RISC adds to a profile: its waits, and its traffic on the NoCs.
class RiscProfile {
public:
  /// Null unless the process is profiled.
  static std::unique_ptr<RiscProfile> create(const Risc &risc);
  RiscProfile(const Risc &risc, Recorder &recorder);
  ~RiscProfile();

  void begin() { started = Clock::now(); }
  void end();
  /// The wait at the current site has just ended.
  void noteWait(Recorder::Instant since);
  void noteTransfer(const Transfer &transfer);
  /// Ends the span of the transfers since the last barrier.
  void noteBarrier();

private:
  using Clock = Recorder::Instant::clock;

  uint32_t topicOfSite();

  const Risc &risc;
  Recorder &recorder;
  const uint32_t track;
  Recorder::Instant started;
  Recorder::Instant firstTransfer;
  uint64_t unawaitedBytes = 0;
  std::map<const Site *, uint32_t> topics;
  /// Bytes, by the NoC and the physical x and y of the source and of the target.
  std::map<std::array<uint32_t, 5>, uint64_t> flows;
};

} // namespace crosslane::tensix
