#include "api/tt/Program.h"

#include "api/tt/KernelSearch.h"
#include "api/tt/Mistakes.h"

#include <atomic>

using namespace crosslane;
using namespace crosslane::metalium;

namespace tt::tt_metal {
namespace {

using tensix::KernelKind;

/// No chip is as large, and each core has a view of its arguments.
constexpr size_t absurdCoordinate = 256;

void configure(KernelState &kernel, const DataMovementConfig &config) {
  const bool isBrisc = config.processor == DataMovementProcessor::RISCV_0;
  kernel.source.kind = isBrisc ? KernelKind::Brisc : KernelKind::Ncrisc;
  kernel.source.noc = config.noc;
  kernel.ownsNoc = config.noc_mode == DM_DEDICATED_NOC;
}

void configure(KernelState &kernel, const ComputeConfig &config) {
  if (config.math_fidelity == MathFidelity::Invalid)
    reject("a compute kernel cannot have MathFidelity::Invalid");
  uint64_t toDst = config.preserve_fp32_precision ? ~uint64_t{0} : 0;
  for (size_t index = 0; index < std::min<size_t>(config.unpack_to_dest_mode.size(), 64); ++index)
    toDst |= uint64_t{config.unpack_to_dest_mode[index] != UnpackToDestMode::Default} << index;
  kernel.source.kind = KernelKind::Compute;
  kernel.source.compute = {.fidelity = static_cast<uint32_t>(config.math_fidelity),
                           .hasFloat32Dst = config.fp32_dest_acc_en,
                           .syncsWholeDst = config.dst_full_sync_en,
                           .approximates = config.math_approx_mode,
                           .packsBfp8Precisely = config.bfp8_pack_precise,
                           .unpacksToDst = toDst};
}

std::string_view processorOf(KernelKind kind) {
  constexpr std::string_view names[] = {"RISCV_0", "RISCV_1", "the compute processors"};
  return names[static_cast<int>(kind)];
}

void requireRoomBeside(const KernelState &other, const KernelState &kernel) {
  const CoreRangeSet shared = other.cores.intersection(kernel.cores);
  if (shared.empty())
    return;
  if (other.source.kind == kernel.source.kind)
    reject("'{}' and '{}' would both run on {} of cores {}", other.source.path, kernel.source.path,
           processorOf(kernel.source.kind), shared);
  if (other.ownsNoc && kernel.ownsNoc && other.source.noc == kernel.source.noc)
    refuse(Fault::InvalidValue,
           fmt::format("'{}' and '{}' would both use NoC {} on cores {}, which hangs a chip",
                       other.source.path, kernel.source.path, kernel.source.noc, shared),
           "give one of them the other NoC, or both NOC_MODE::DM_DYNAMIC_NOC");
}

KernelHandle addKernel(ProgramState &program, tensix::KernelSource source,
                       const CoreRangeSet &cores, const KernelConfig &config) {
  auto kernel = std::make_unique<KernelState>(KernelState{std::move(source), cores});
  std::visit(
      [&](const auto &settings) {
        configure(*kernel, settings);
        kernel->source.defines = settings.defines;
        kernel->source.arguments = settings.compile_args;
        kernel->source.namedArguments = {settings.named_compile_args.begin(),
                                         settings.named_compile_args.end()};
      },
      config);
  if (!cores.empty()) {
    const CoreCoord last = cores.bounding_box().end_coord;
    if (std::max(last.x, last.y) >= absurdCoordinate)
      reject("there is no logical core {}", last);
    kernel->views.assign(last.x + 1, std::vector<RuntimeArgsData>(last.y + 1));
  }
  for (const auto &other : program.kernels)
    requireRoomBeside(*other, *kernel);
  program.kernels.push_back(std::move(kernel));
  return program.kernels.size() - 1;
}

DataMovementConfig movementOn(DataMovementProcessor processor, NOC noc,
                              std::vector<uint32_t> arguments,
                              std::map<std::string, std::string> defines,
                              std::unordered_map<std::string, uint32_t> named,
                              KernelBuildOptLevel level) {
  return {processor,        noc,  DM_DEDICATED_NOC, std::move(arguments), std::move(defines),
          std::move(named), level};
}

} // namespace

ReaderDataMovementConfig::ReaderDataMovementConfig(std::vector<uint32_t> arguments,
                                                   std::map<std::string, std::string> defines,
                                                   std::unordered_map<std::string, uint32_t> named,
                                                   KernelBuildOptLevel level)
    : DataMovementConfig(movementOn(DataMovementProcessor::RISCV_1, NOC_0, std::move(arguments),
                                    std::move(defines), std::move(named), level)) {}

WriterDataMovementConfig::WriterDataMovementConfig(std::vector<uint32_t> arguments,
                                                   std::map<std::string, std::string> defines,
                                                   std::unordered_map<std::string, uint32_t> named,
                                                   KernelBuildOptLevel level)
    : DataMovementConfig(movementOn(DataMovementProcessor::RISCV_0, NOC_1, std::move(arguments),
                                    std::move(defines), std::move(named), level)) {}

Program::Program() : state_(std::make_unique<ProgramState>()) {
  static std::atomic<uint64_t> made = 0;
  state_->id = made++;
}

Program::Program(Program &&other) noexcept = default;
Program &Program::operator=(Program &&other) noexcept = default;
Program::~Program() = default;

uint64_t Program::get_id() const { return state().id; }
size_t Program::num_kernels() const { return state().kernels.size(); }

ProgramState &Program::state() const {
  if (!state_)
    refuse(Fault::InvalidHandle, "a Program is used after it was moved from",
           "one that was added to a MeshWorkload is in the workload's get_programs()");
  return *state_;
}

KernelHandle CreateKernel(Program &program, const std::string &file, const Cores &cores,
                          const KernelConfig &config, Caller caller) {
  tensix::KernelSource source;
  findKernel(source, file, caller);
  return addKernel(program.state(), std::move(source), cores.set, config);
}

KernelHandle CreateKernelFromString(Program &program, const std::string &source, const Cores &cores,
                                    const KernelConfig &config, Caller caller) {
  return addKernel(program.state(),
                   {.path = fmt::format("kernel-of-line-{}.cpp", caller.line),
                    .text = source,
                    .includeFolders = kernelRoots()},
                   cores.set, config);
}

uint32_t CreateSemaphore(Program &program, const Cores &cores, uint32_t value, CoreType type) {
  if (type != CoreType::WORKER && type != CoreType::TENSIX)
    refuse(Fault::Unsupported, fmt::format("Crosslane does not model cores of CoreType::{}", type));
  auto &semaphores = program.state().semaphores;
  uint32_t taken = 0;
  for (const SemaphoreState &other : semaphores)
    taken |= uint32_t{other.cores.intersects(cores.set)} << other.id;
  const uint32_t id = std::countr_one(taken);
  if (id >= tensix::Model::semaphores)
    reject("cores {} have no semaphore left: each has {}", cores.set, tensix::Model::semaphores);
  semaphores.push_back({cores.set, id, value});
  return id;
}

void AssignGlobalBufferToProgram(const std::shared_ptr<Buffer> &buffer, Program &program) {
  program.state().keptBuffers.push_back(buffer);
}

} // namespace tt::tt_metal
