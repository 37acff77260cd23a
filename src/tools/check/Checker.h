#pragma once

#include "compiler/CpuJobs.h"
#include "runtime/Monitor.h"
#include "tools/check/host/FailedCalls.h"
#include "tools/check/host/HostAccesses.h"
#include "tools/check/kernel/Deadlocks.h"
#include "tools/check/memory/Regions.h"
#include "tools/check/order/Activity.h"
#include "tools/check/order/Releases.h"
#include "tools/check/order/Timeline.h"
#include "tools/check/order/TurnLock.h"
#include "tools/check/report/Log.h"

#include <set>

namespace crosslane::check {

/// What a checked process's devices share. The members other than `activity` need the turn; the
/// methods take it.
class Checker final : public Monitor {
public:
  /// Never destroyed. Throws InvalidSetting.
  static Checker &instance();

  /// As Timeline::admit, for the call that this thread is in.
  std::shared_ptr<Operation> admit(Precedence &after, const Vocabulary &words);
  void end(Operation &operation);
  /// Runs a function of the program's, which may count on the commands having ended.
  void callHost(const Precedence &after, const std::function<void()> &function);

  void deviceServes(Device &device, std::string_view dialect) override;
  void merge(Precedence &into, const Precedence &more) override;
  void hostHasSeen(const Precedence &commands) override;
  void keepUp() override;
  void callFailed(const FailedCall &call) override;
  void errorWasRead() override;
  void misuse(const Misuse &misuse) override;

  /// After the program's own destructors.
  void onUnload();

  const Watching watching;
  TurnLock turn;
  Activity activity;
  Log log;
  Regions regions;
  Timeline timeline;
  Releases releases;
  HostAccesses hostAccesses{*this};
  Deadlocks deadlocks{*this};
  /// Records and findings point into them, whatever becomes of their kernels.
  std::set<std::shared_ptr<const watch::Table>> tables;

private:
  Checker();
  void onExit(int status);
  void retire(const Timeline::Operations &operations);

  FailedCalls failedCalls{*this};
  std::optional<int> exitStatus;
};

} // namespace crosslane::check
