#include "device/cpu/running/Runner.h"

#include "device/cpu/CpuModule.h"
#include "device/cpu/Processor.h"
#include "device/cpu/debugging/DebuggedBlocks.h"
#include "device/cpu/running/FaultHandler.h"
#include "device/cpu/scheduling/Scheduling.h"

#include <algorithm>
#include <csignal>
#include <fmt/core.h>
#include <pthread.h>
#include <utility>

namespace crosslane::cpu {
namespace {

namespace fcontext = boost::context::detail;

constexpr size_t stackBytes = size_t{64} << 20;
constexpr size_t signalStackBytes = size_t{256} << 10;

Dimensions positionOf(uint64_t index, const Dimensions &size) {
  const uint64_t row = index / size[0];
  return {static_cast<uint32_t>(index % size[0]), static_cast<uint32_t>(row % size[1]),
          static_cast<uint32_t>(row / size[1])};
}

/// Steps over some blocks of one row.
void advance(Dimensions &position, uint32_t blocks, const Dimensions &size) {
  position[0] += blocks;
  if (position[0] < size[0])
    return;
  position[0] = 0;
  if (++position[1] < size[1])
    return;
  position[1] = 0;
  ++position[2];
}

/// Returns the start of at least `bytes` in the mapping, with slack on both sides.
std::byte *provide(Mapping &memory, size_t bytes) {
  if (const size_t needed = bytes + (2 * abi::memorySlack); memory.size() < needed)
    memory = Mapping(needed);
  return memory.data() + abi::memorySlack;
}

KernelFault faultIn(const Grid &grid, Fault kind, std::string what) {
  const KernelSignature &kernel = grid.kernel.signature();
  return {.kind = kind,
          .what = std::move(what),
          .kernel = shownName(kernel),
          .kernelFile = kernel.file,
          .kernelLine = kernel.line};
}

} // namespace

Runner::Runner() : stack(stackBytes) {
  installFaultHandler();
  stack_t alternate{};
  sigaltstack(nullptr, &alternate);
  if ((alternate.ss_flags & SS_DISABLE) != 0) {
    signalStack = Mapping(signalStackBytes);
    alternate = {.ss_sp = signalStack.data(), .ss_flags = 0, .ss_size = signalStack.size()};
    sigaltstack(&alternate, nullptr);
  }
}

Runner::~Runner() {
  stack_t alternate{};
  sigaltstack(nullptr, &alternate);
  if (signalStack.contains(alternate.ss_sp)) {
    alternate.ss_flags = SS_DISABLE;
    sigaltstack(&alternate, nullptr);
  }
}

/// Not a thread_local: the main thread's would be destroyed before the static destructors run.
Runner &Runner::ofThisThread() {
  static const pthread_key_t key = [] {
    pthread_key_t made{};
    const int status =
        pthread_key_create(&made, [](void *runner) { delete static_cast<Runner *>(runner); });
    require(status == 0, Fault::System, "the process has no thread-specific key left");
    return made;
  }();
  auto *runner = static_cast<Runner *>(pthread_getspecific(key));
  if (!runner) {
    runner = new Runner;
    pthread_setspecific(key, runner);
  }
  return *runner;
}

std::optional<KernelFault> Runner::run(const Grid &grid, Chunk &chunk) try {
  Runner &runner = ofThisThread();
  runner.prepare(grid);
  activeRunner = &runner;
  // The jump also saves the caller's floating-point mode, and the jump back restores it.
  fcontext::jump_fcontext(
      fcontext::make_fcontext(runner.stack.data() + stackBytes, stackBytes, enter), &chunk);
  activeRunner = nullptr;
  if (!runner.ending)
    return std::nullopt;
  abandonFibers();
  if (runner.watcher)
    std::exchange(runner.watcher, nullptr)->onEnd(false);
  return runner.takeFault(*runner.ending);
} catch (const Error &error) {
  return faultIn(grid, error.fault(), error.what());
}

void Runner::prepare(const Grid &grid) {
  const Launch &launch = grid.launch;
  const uint32_t threads = launch.block[0] * launch.block[1] * launch.block[2];
  context.arguments = launch.arguments.data();
  for (const KernelCode *code : {grid.code.counted, &grid.code.partial, &grid.code.full}) {
    if (!code)
      continue;
    const abi::KernelDescriptor &descriptor = code->descriptor;
    const uint32_t gangs = (threads + descriptor.width - 1) / descriptor.width;
    const size_t usedSharedBytes = descriptor.dynamicSharedOffset + launch.dynamicSharedBytes;
    context.shared = provide(shared, std::max(usedSharedBytes, sharedBytes));
    context.scratch = provide(scratch, gangs * descriptor.scratchBytesPerGang);
  }
  for (size_t axis = 0; axis < launch.grid.size(); ++axis) {
    context.blockSize[axis] = context.fullBlockSize[axis] = launch.block[axis];
    context.gridSize[axis] = launch.grid[axis];
    context.globalOffset[axis] = launch.offset[axis];
    context.globalSize[axis] = launch.threadsAlong(axis);
  }
  context.dimensions = launch.dimensions;
  context.isCooperative = launch.isCooperative ? 1 : 0;
  context.dynamicSharedBytes = launch.dynamicSharedBytes;
  context.cores = grid.kernel.module().device().traits.cores;
  runningCode = &grid.code.full;
  runningGrid = &grid;
  callSite = nullptr;
  ending.reset();
}

void Runner::enter(Jump from) {
  Runner &runner = *activeRunner;
  runner.caller = from.fctx;
  setKernelFloatingPointMode(runner.grid().kernel.unit().flushDenormals);
  runner.runBlocks(*static_cast<Chunk *>(from.data));
  runner.leave();
}

void Runner::runBlocks(Chunk &chunk) {
  const Launch &launch = grid().launch;
  const bool hasPartialBlocks = launch.hasPartialBlocks();
  const bool counted = grid().code.counted != nullptr;
  const uint32_t fullInRow = launch.grid[0] - (launch.lastBlock[0] != 0 ? 1 : 0);
  for (Dimensions block = positionOf(chunk.begin, launch.grid); chunk.size() != 0;
       advance(block, context.runLength, launch.grid)) {
    context.blockIndex[0] = context.runStart = block[0];
    context.blockIndex[1] = block[1];
    context.blockIndex[2] = block[2];
    if (hasPartialBlocks)
      sizeBlock(block);
    const uint64_t longestRun = counted ? chooseSampledCode(chunk, block) : chunk.size();
    context.runLength = runningCode->descriptor.takesRuns
                            ? std::clamp<uint64_t>(fullInRow - block[0], 1, longestRun)
                            : 1;
    chunk.begin += context.runLength;
    if (runningCode->sites)
      watcher = &launch.watcher->beginBlock(grid(), context);
    runningCode->entry(&context);
    if (watcher)
      std::exchange(watcher, nullptr)->onEnd(true);
  }
}

/// Returns how many blocks that code may run.
uint64_t Runner::chooseSampledCode(const Chunk &chunk, const Dimensions &block) {
  sizeBlock(block);
  const uint64_t distance = grid().launch.watcher->nextSampledBlock(chunk.begin) - chunk.begin;
  if (distance == 0)
    runningCode = grid().code.counted;
  return std::clamp<uint64_t>(distance, 1, chunk.size());
}

void Runner::sizeBlock(const Dimensions &block) {
  const Launch &launch = grid().launch;
  runningCode = &grid().code.full;
  for (size_t axis = 0; axis < block.size(); ++axis) {
    const bool isPartial = launch.lastBlock[axis] != 0 && block[axis] == launch.grid[axis] - 1;
    context.blockSize[axis] = isPartial ? launch.lastBlock[axis] : launch.block[axis];
    if (isPartial)
      runningCode = &grid().code.partial;
  }
}

void Runner::leave() {
  fcontext::jump_fcontext(caller, nullptr);
  __builtin_unreachable();
}

void Runner::endBlock(const Ending &why, const void *instruction) {
  abandonDebuggedBlock(why.what);
  ending = why;
  endingInstruction = instruction;
  leave();
}

bool Runner::isPrivate(const void *address) const {
  return scratch.contains(address) || holds(grid().launch.arguments, address) || isOnStack(address);
}

bool Runner::isOnStack(const void *address) const {
  return stack.containsWithGuards(address) || isOnFiberStack(address);
}

KernelFault Runner::takeFault(const Ending &why) {
  KernelFault fault = faultIn(grid(), why.kind, why.what);
  if (why.address)
    fault.what += fmt::format(" to {}", *why.address);
  fault.block = std::to_array(context.blockIndex);
  if (grid().code.swapsAxes)
    std::swap(fault.block[0], fault.block[1]);
  fault.assertion = std::exchange(assertion, std::nullopt);
  if (fault.assertion || runningCode->descriptor.width == 1)
    fault.thread = positionOf(context.thread, std::to_array(context.blockSize));

  const Image &image = runningCode->image;
  for (const void *instruction : {endingInstruction, callSite})
    if (const std::optional<uint64_t> offset = image.textOffset(instruction)) {
      fault.object = image.object();
      fault.textOffset = *offset;
      break;
    }
  return fault;
}

} // namespace crosslane::cpu
