#pragma once

#include "tools/check/host/Transfers.h"

namespace crosslane::check {

/// How the queues of one device wait for each other.
struct QueueOrders {
  /// Held from working out a command's place until it has that place in its queue.
  std::mutex mutex;
  Precedence ofDefaultQueue;
  /// Of the queues that are ordered with the default one.
  Precedence ofFollowers;
  Precedence ofAll;
};

/// Runs `wait`, after which the host has seen the commands end.
void awaitOnHost(const Precedence &commands, const std::function<void()> &wait);

/// Keeps track of what each command comes after, and has it checked.
class CheckedQueue final : public Queue {
public:
  /// With no order, it is the default queue.
  CheckedQueue(CheckedMemory &memory, QueueOrders &orders, std::shared_ptr<Queue> inner,
               std::optional<QueueOrder> order)
      : memory(memory), orders(orders), inner(std::move(inner)), order(order) {}

  void launch(Kernel &kernel, const Launch &launch) override;
  void copy(const Copy &copy, CopyMode mode) override;
  void fill(const Fill &fill) override;
  void call(HostCallback callback) override;
  std::shared_ptr<Event> record() override;
  void waitFor(const Event &event) override;
  bool isIdle() override;
  void synchronize() override;

private:
  /// What a command queued now comes after. The first takes the lock, which the second needs.
  Precedence position();
  Precedence predecessors();
  void advanceTo(const Precedence &position);
  /// Takes a command's place, and has `submit` queue it.
  void enqueue(const std::function<void(Precedence &)> &submit);
  void transfer(const Transfer &transfer, CopyMode mode);

  Checker &checker = Checker::instance();
  CheckedMemory &memory;
  QueueOrders &orders;
  const std::shared_ptr<Queue> inner;
  const std::optional<QueueOrder> order;
  Precedence own;
};

} // namespace crosslane::check
