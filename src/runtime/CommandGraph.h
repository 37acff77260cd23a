#pragma once

#include "runtime/CommandStream.h"
#include "runtime/Monitor.h"

#include <span>

namespace crosslane {

using Dependencies = std::span<const std::shared_ptr<Command>>;

struct CommandRequest {
  Work work;
  Ordering ordering;
  /// Commands of any stream of the graph, or of the host. If one fails, this one is abandoned.
  Dependencies dependencies;
  Epilogue epilogue;
  Interest interest;
};

/// Schedules commands for APIs in which each has a status, times and a fault of its own, and may
/// wait for any others or for the host. A command goes to the device as soon as nothing holds it
/// back, so one that waits takes no thread and delays no other.
///
/// Any thread may call it, from callbacks too. It must outlive its commands.
class CommandGraph {
public:
  explicit CommandGraph(Executor &executor) : executor(executor), notifier(executor) {}

  /// Compiles a kernel first if need be. It never waits, but may do a small transfer itself.
  std::shared_ptr<Command> enqueue(const std::shared_ptr<CommandStream> &stream,
                                   CommandRequest request);

  /// A command that stays Submitted until `signal` ends it.
  std::shared_ptr<Command> createHostCommand();
  /// Once for each host command.
  void signal(Command &command, bool succeeded);

  /// The Notifier calls it once the command has reached the stage, or a later one.
  void addCallback(Command &command, Stage stage, HostFunction callback);

  /// Until the command has ended. The thread helps to run it.
  void wait(Command &command);
  /// Until the stream's commands so far have ended.
  void finish(CommandStream &stream);
  /// The command's stage, for the program, which may act on it.
  static Stage query(const Command &command);

private:
  friend Command;

  using Lock = std::unique_lock<std::mutex>;
  /// The commands to take further once the lock is let go: a list, where recursion would overflow.
  using Ready = std::vector<std::shared_ptr<Command>>;

  Lock acquire();

  // With the lock held.
  void meetEdge(Command &command, bool failed, Ready &ready);
  void submit(Command &command, Ready &ready);
  void extendPipeline(Command &end, Ready &ready);
  void retire(Command &command, Ready &ready);
  void postDueCallbacks(Command &command);

  // Without it.
  std::unique_ptr<Job> prepareInOrder(Monitor &monitor, Command &command, CommandRequest &request);
  bool link(const std::shared_ptr<Command> &command, Dependencies dependencies,
            Ready &ready) noexcept;
  void advance(Ready &ready) noexcept;
  void dispatch(Command &command, Ready &ready);
  void start(Command &command, Instant time);
  void end(Command &command, Instant time, const std::optional<Error> &fault, Ready &ready);
  void await(Command &command, const std::atomic<bool> &flag);
  void wakeWaiters(const Command &command);

  Executor &executor;
  Notifier notifier;
  std::mutex mutex;
  /// Under a Monitor, it keeps commands in the order that they were given their positions in.
  std::mutex positionMutex;
};

} // namespace crosslane
