#include "device/tensix/core/Core.h"

#include "device/tensix/compute/Coprocessor.h"
#include "device/tensix/core/Program.h"

#include <cstring>

namespace crosslane::tensix {
namespace {

using State = Risc::State;

/// A core that keeps itself busy may be waiting for another all the same.
constexpr unsigned roundsPerTurn = 1 << 14;

void store(std::span<std::byte> l1, uint32_t address, std::span<const uint32_t> words) {
  std::ranges::copy(std::as_bytes(words), &l1[address]);
}

} // namespace

Core::Core(Run &run, const Launch &launch, const CoreProgram &program)
    : run(run), launch(launch), model(launch.chip->model), program(program), place(program.core),
      l1(launch.chip->l1(place)), buffers(model.circularBuffers) {
  for (const CircularBufferPlace &buffer : program.buffers)
    buffers.at(buffer.index) = std::make_unique<CircularBuffer>(buffer);
  for (const auto &[id, value] : program.semaphores)
    store(l1, firstSemaphore + (id * Model::l1Alignment), {&value, 1});
  for (unsigned index = 0; index < processorCount; ++index)
    for (const KernelCall &call : program.kernels)
      if (call.kernel->programs[index])
        riscs.push_back(std::make_unique<Risc>(*this, static_cast<Processor>(index), call));
  for (const std::unique_ptr<Risc> &risc : riscs) {
    store(l1, argumentsAt(kindOf(risc->processor), false), risc->call.arguments);
    store(l1, argumentsAt(kindOf(risc->processor), true), risc->call.commonArguments);
  }
}

Core::~Core() = default;

State Core::takeTurn() {
  if (!riscs.empty() && riscs.back()->processor == Processor::Pack && !coprocessor)
    coprocessor = std::make_unique<Coprocessor>(riscs.back()->call.kernel->compute);
  hasMoved = false;
  for (unsigned round = 0; round < roundsPerTurn; ++round) {
    hasProgressed = false;
    State state = State::Exited;
    for (const std::unique_ptr<Risc> &risc : riscs) {
      if (risc->state != State::Exited && (risc->state != State::Blocked || risc->wait->isOver())) {
        risc->resume();
        hasProgressed |= risc->state != State::Spinning;
      }
      if (risc->state == State::Failed)
        return State::Failed;
      if (risc->state != State::Exited && state != State::Spinning)
        state = risc->state;
    }
    hasMoved |= hasProgressed;
    if (state == State::Exited)
      coprocessor.reset();
    if (state == State::Exited || !hasProgressed)
      return state;
  }
  return State::Ready;
}

std::string Core::describe(uint32_t address) const {
  for (const CircularBufferPlace &buffer : program.buffers)
    if (address - buffer.address < buffer.bytes)
      return fmt::format("page {} of circular buffer {}",
                         (address - buffer.address) / buffer.pageBytes, buffer.index);
  if (const uint32_t id = (address - firstSemaphore) / Model::l1Alignment; id < Model::semaphores)
    return fmt::format("semaphore {}", id);
  return fmt::format("L1 at {:#x}", address);
}

void Core::failForBuffer(Risc &risc, uint32_t index) const {
  risc.fail({findings::kind::apiMisuse,
             fmt::format("core {} has no circular buffer {}", place, index),
             "call CreateCircularBuffer for every core that the kernel runs on"});
}

} // namespace crosslane::tensix
