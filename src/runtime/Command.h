#pragma once

#include "runtime/Notifier.h"
#include "runtime/SpanLog.h"

#include <array>
#include <list>
#include <vector>

namespace crosslane {

class CommandGraph;
class CommandStream;

enum class Stage : uint8_t {
  /// It waits for other commands.
  Queued,
  /// It waits only for the device.
  Submitted,
  Running,
  Ended,
};

enum class Outcome : uint8_t {
  Succeeded,
  /// Its kernel faulted, or the host ended it so.
  Failed,
  /// It never ran, because one of its dependencies did not succeed.
  Abandoned,
};

/// A command's place among the others of its stream. With both, the stream is in order.
struct Ordering {
  bool followsEarlier = true;
  bool precedesLater = true;
};

/// It is called once, with no lock held, just before the command is seen to end, and then
/// destroyed. So it can own whatever the command uses. It must not throw.
using Epilogue = std::function<void(const std::optional<Error> &fault)>;

/// A node of a CommandGraph, which makes it and has the calls that change it or wait for it.
class Command final : public std::enable_shared_from_this<Command>, private JobObserver {
public:
  explicit Command(CommandGraph &graph) : graph(graph) {}

  [[nodiscard]] Stage stage() const { return reached; }
  /// Once it has ended.
  [[nodiscard]] Outcome outcome() const { return result; }
  /// When it reached the stage, once it has succeeded.
  [[nodiscard]] Instant timeOf(Stage stage) const { return times[static_cast<size_t>(stage)]; }

private:
  friend CommandGraph;
  friend CommandStream;

  struct Callback {
    Stage stage;
    HostFunction function;
  };

  [[nodiscard]] Instant now() const { return readsClock ? Instant::clock::now() : Instant(); }
  void reach(Stage stage, Instant time) {
    times[static_cast<size_t>(stage)] = time;
    reached = stage;
  }
  void onStart(Instant time) noexcept override;
  void onEnd(Instant time, const std::optional<Error> &fault) noexcept override;

  CommandGraph &graph;
  /// Null if the host ends it.
  std::shared_ptr<CommandStream> stream;
  Ordering ordering;
  bool readsClock = true;
  std::unique_ptr<Job> job;
  Epilogue epilogue;
  /// Under a Monitor: it, and all that it comes after.
  Precedence position;
  std::array<Instant, 4> times{};
  /// For a Recorder.
  std::optional<spans::Label> label;

  std::atomic<Stage> reached = Stage::Queued;
  /// Set just after the stage, once the callbacks that are due have been posted.
  std::atomic<bool> hasEnded = false;
  /// It has ended, and so has all that it waited for. Only an abandoned command ends sooner.
  std::atomic<bool> isRetired = false;
  std::atomic<bool> isAwaited = false;
  std::atomic<bool> hasCallbacks = false;
  std::atomic<Notifier::Ticket> lastCallback = 0;

  // The graph's lock guards the rest. A stream owns its commands until they retire, so the edges
  // need not, and a long chain is never destroyed by recursion.
  Outcome result = Outcome::Succeeded;
  /// The edges to this command that still hold it back.
  size_t unmet = 0;
  /// They wait for it to end, and share its failure.
  std::vector<Command *> dependants;
  /// They only come after it in the stream, and wait for it to retire.
  std::vector<Command *> followers;
  std::vector<Callback> callbacks;
  Lane *lane = nullptr;
  /// Its lane has its pipelined job, and no later one.
  bool isPipelineEnd = false;
  /// A later command has taken over its lane.
  bool isFollowedOnLane = false;
  std::list<std::shared_ptr<Command>>::iterator place;
};

} // namespace crosslane
