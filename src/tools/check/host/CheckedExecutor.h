#pragma once

#include "runtime/Executor.h"
#include "tools/check/host/CheckedMemory.h"

namespace crosslane::check {

/// Has the jobs that come with their place in the order checked.
class CheckedExecutor final : public Executor {
public:
  CheckedExecutor(CheckedMemory &memory, Executor &inner) : memory(memory), inner(inner) {}

  std::unique_ptr<Job> prepare(Work work) override { return inner.prepare(std::move(work)); }
  std::unique_ptr<Job> prepareAfter(Work work, Precedence &position) override;
  std::unique_ptr<Lane> createLane() override;
  [[nodiscard]] size_t lanesPerStream() const override { return inner.lanesPerStream(); }
  void waitUntil(const std::atomic<bool> &flag, Lane *helped) override;
  void wakeWaiters() override { inner.wakeWaiters(); }

private:
  Checker &checker = Checker::instance();
  CheckedMemory &memory;
  Executor &inner;
};

} // namespace crosslane::check
