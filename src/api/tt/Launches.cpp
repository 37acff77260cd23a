#include "api/tt/Board.h"
#include "api/tt/Mistakes.h"
#include "api/tt/Program.h"

namespace crosslane::metalium {
namespace {

void requireIndicesExist(const ProgramState &program, const tensix::Model &model) {
  for (const auto &buffer : program.circularBuffers)
    for (const uint8_t index : buffer->config.buffer_indices())
      if (index >= model.circularBuffers)
        reject("circular buffer {} ({}) is past the {} that {} has", index, placeOf(buffer->madeAt),
               model.circularBuffers, model.name);
}

std::map<uint32_t, tt::DataFormat> formatsSeenBy(const KernelState &kernel,
                                                 const ProgramState &program) {
  std::map<uint32_t, tt::DataFormat> formats;
  for (const auto &buffer : program.circularBuffers)
    if (buffer->cores.intersects(kernel.cores))
      for (const uint8_t index : buffer->config.buffer_indices())
        formats[index] = *buffer->config.data_formats()[index];
  return formats;
}

std::vector<tensix::CoreProgram> coreProgramsOf(ProgramState &program, const Board &board) {
  std::map<tensix::Coordinate, tensix::CoreProgram> cores;
  const auto at = [&](const CoreCoord &core) -> auto & { return cores[board.workerAt(core)]; };
  // Whatever can be refused is, before the time that a build takes.
  for (auto &[core, places] : placeCircularBuffers(program, board))
    at(core).buffers = std::move(places);
  for (const SemaphoreState &semaphore : program.semaphores)
    for (const CoreCoord &core : corerange_to_cores(semaphore.cores))
      at(core).semaphores[semaphore.id] = semaphore.value;
  for (const auto &kernel : program.kernels)
    std::ranges::for_each(corerange_to_cores(kernel->cores), at);

  buildProgram(program, board.model);
  for (const auto &kernel : program.kernels)
    for (const CoreCoord &core : corerange_to_cores(kernel->cores)) {
      const auto own = kernel->argumentsAt(core);
      at(core).kernels.push_back(
          {kernel->built, {own.begin(), own.end()}, kernel->commonArguments});
    }

  std::vector<tensix::CoreProgram> all;
  for (auto &[place, core] : cores) {
    core.core = place;
    all.push_back(std::move(core));
  }
  return all;
}

CoreRangeSet coresOf(std::span<const tensix::CoreProgram> programs) {
  std::vector<CoreCoord> cores;
  for (const auto &program : programs)
    cores.push_back(toCore(program.core));
  return cores;
}

} // namespace

void buildProgram(ProgramState &program, const tensix::Model &model) {
  requireIndicesExist(program, model);
  std::vector<KernelState *> stale;
  std::vector<tensix::KernelSource> sources;
  for (const auto &kernel : program.kernels) {
    auto formats = formatsSeenBy(*kernel, program);
    if (kernel->cores.empty() || (kernel->builtFor == &model && kernel->source.formats == formats))
      continue;
    kernel->builtFor = nullptr;
    kernel->source.formats = std::move(formats);
    stale.push_back(kernel.get());
    sources.push_back(kernel->source);
  }
  if (stale.empty())
    return;
  const auto built = tensix::buildKernels(model, sources);
  for (size_t at = 0; at < stale.size(); ++at) {
    stale[at]->built = built[at];
    stale[at]->builtFor = &model;
  }
  finishBoardsAtExit();
}

void addLaunches(Command &command, Board &board, ProgramState &program,
                 std::span<const uint32_t> chips) {
  tensix::Launch launch{.cores = coreProgramsOf(program, board),
                        .allocations = board.allocations(),
                        .isHostOf2024 = board.options.isHostOf2024};
  command.subDevices |= board.partition == board.wholeDevice
                            ? allSubDevices
                            : board.subDevicesOf(coresOf(launch.cores));
  for (const uint32_t chip : chips) {
    launch.chip = board.chips[chip].get();
    command.launches.push_back(launch);
  }
}

} // namespace crosslane::metalium
