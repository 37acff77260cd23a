#pragma once

#include "runtime/Command.h"

#include <deque>
#include <ranges>

namespace crosslane {

/// The commands of one queue of an API, and the lanes that run them. It is for a CommandGraph,
/// whose lock guards it.
class CommandStream {
private:
  friend CommandGraph;

  using Commands = std::list<std::shared_ptr<Command>>;

  /// Appends the command, with edges from those that its ordering puts before it.
  void add(const std::shared_ptr<Command> &command);
  void remove(Command &command);
  /// The newest commands, the oldest of them first. When they have retired, all have.
  std::ranges::subrange<Commands::iterator> frontier();

  /// Gives the command a lane, or returns false and keeps it for the next that is free.
  bool findLane(Command &command, Executor &executor);
  /// Returns the command that has the lane now, if one was waiting.
  Command *passOn(Lane &lane);
  /// A lane that runs nothing but what the command waits for, or the command; else null.
  [[nodiscard]] Lane *laneToHelp(const Command &command) const;

  Commands unretired;
  /// The newest of them that precedes all later ones.
  Command *barrier = nullptr;
  std::vector<std::unique_ptr<Lane>> lanes;
  std::vector<Lane *> freeLanes;
  std::deque<Command *> awaitingLane;
  std::atomic<Notifier::Ticket> lastCallback = 0;
  /// Under a Monitor: all of its commands, and those that precede all later ones.
  Precedence ofAll;
  Precedence ofBarriers;
  /// For a Recorder.
  std::atomic<uint32_t> track = 0;
};

} // namespace crosslane
