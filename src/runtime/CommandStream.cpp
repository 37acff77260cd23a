#include "runtime/CommandStream.h"

namespace crosslane {

void CommandStream::add(const std::shared_ptr<Command> &command) {
  const auto follow = [&](Command &earlier) {
    earlier.followers.push_back(command.get());
    ++command->unmet;
  };
  if (command->ordering.followsEarlier)
    for (const std::shared_ptr<Command> &earlier : frontier())
      follow(*earlier);
  else if (barrier)
    follow(*barrier);

  if (command->ordering.precedesLater)
    barrier = command.get();
  command->place = unretired.insert(unretired.end(), command);
}

void CommandStream::remove(Command &command) {
  if (barrier == &command)
    barrier = nullptr;
  unretired.erase(command.place);
}

std::ranges::subrange<CommandStream::Commands::iterator> CommandStream::frontier() {
  auto first = unretired.end();
  while (first != unretired.begin())
    if ((*--first)->ordering.followsEarlier)
      break;
  return {first, unretired.end()};
}

bool CommandStream::findLane(Command &command, Executor &executor) {
  if (!freeLanes.empty()) {
    command.lane = freeLanes.back();
    freeLanes.pop_back();
  } else if (lanes.size() < executor.lanesPerStream()) {
    command.lane = lanes.emplace_back(executor.createLane()).get();
  } else {
    awaitingLane.push_back(&command);
  }
  return command.lane != nullptr;
}

Command *CommandStream::passOn(Lane &lane) {
  if (awaitingLane.empty()) {
    freeLanes.push_back(&lane);
    return nullptr;
  }
  Command *next = awaitingLane.front();
  awaitingLane.pop_front();
  next->lane = &lane;
  return next;
}

Lane *CommandStream::laneToHelp(const Command &command) const {
  const bool isFence = command.ordering.followsEarlier && command.ordering.precedesLater;
  return !command.lane && isFence && !lanes.empty() ? lanes.front().get() : command.lane;
}

} // namespace crosslane
