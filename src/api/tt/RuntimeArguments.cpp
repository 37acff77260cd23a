#include "api/tt/Mistakes.h"
#include "api/tt/Program.h"

using namespace crosslane;
using namespace crosslane::metalium;

std::span<const uint32_t> KernelState::argumentsAt(const CoreCoord &core) const {
  const auto found = arguments.find(core);
  return found == arguments.end() ? std::span<const uint32_t>() : found->second;
}

namespace tt::tt_metal {
namespace {

KernelState &kernelOf(const Program &program, KernelHandle handle) {
  const auto &kernels = program.state().kernels;
  if (handle >= kernels.size())
    refuse(Fault::InvalidHandle,
           fmt::format("the program has no kernel {}: it has {}", handle, kernels.size()));
  return *kernels[handle];
}

void requireWithinLimit(const KernelState &kernel, size_t own, size_t common) {
  if (own + common > tensix::Model::mostRuntimeArguments)
    reject("'{}' is given {} runtime arguments and {} common ones; together they may be {}",
           kernel.source.path, own, common, tensix::Model::mostRuntimeArguments);
}

/// The storage never moves once it holds anything, since the host may keep a view of it.
RuntimeArgsData store(const KernelState &kernel, std::vector<uint32_t> &storage,
                      std::span<const uint32_t> values) {
  if (!storage.empty() && storage.size() != values.size())
    reject("'{}' has {} runtime arguments, and their number cannot change to {}",
           kernel.source.path, storage.size(), values.size());
  storage.resize(values.size());
  std::ranges::copy(values, storage.begin());
  return {storage.data(), storage.size()};
}

} // namespace

uint32_t &RuntimeArgsData::at(size_t index) const {
  if (index >= rt_args_count)
    throw std::out_of_range(
        fmt::format("there is no runtime argument {}: there are {}", index, rt_args_count));
  return rt_args_data[index];
}

void SetRuntimeArgs(const Program &program, KernelHandle handle, const Cores &cores,
                    ttsl::Span<const uint32_t> arguments) {
  KernelState &kernel = kernelOf(program, handle);
  requireWithinLimit(kernel, arguments.size(), kernel.commonArguments.size());
  const CoreRangeSet reached = cores.set.intersection(kernel.cores);
  if (reached.num_cores() != cores.set.num_cores())
    warn(fmt::format("'{}' is given runtime arguments on cores {}, where it does not run",
                     kernel.source.path, cores.set.subtract(kernel.cores)),
         fmt::format("its cores are {}", kernel.cores));
  for (const CoreCoord &core : corerange_to_cores(reached))
    kernel.views[core.x][core.y] = store(kernel, kernel.arguments[core], arguments);
}

void SetRuntimeArgs(const Program &program, KernelHandle kernel,
                    const std::vector<CoreCoord> &cores,
                    const std::vector<std::vector<uint32_t>> &arguments) {
  if (cores.size() != arguments.size())
    reject("{} lists of runtime arguments are given for {} cores", arguments.size(), cores.size());
  for (size_t at = 0; at < cores.size(); ++at)
    SetRuntimeArgs(program, kernel, cores[at], arguments[at]);
}

void SetCommonRuntimeArgs(const Program &program, KernelHandle handle,
                          ttsl::Span<const uint32_t> arguments) {
  KernelState &kernel = kernelOf(program, handle);
  size_t mostOwn = 0;
  for (const auto &[core, own] : kernel.arguments)
    mostOwn = std::max(mostOwn, own.size());
  requireWithinLimit(kernel, mostOwn, arguments.size());
  kernel.commonView = store(kernel, kernel.commonArguments, arguments);
}

RuntimeArgsData &GetRuntimeArgs(const Program &program, KernelHandle handle,
                                const CoreCoord &core) {
  KernelState &kernel = kernelOf(program, handle);
  if (!kernel.cores.contains(core))
    reject("'{}' does not run on core {}", kernel.source.path, core);
  return kernel.views[core.x][core.y];
}

std::vector<std::vector<RuntimeArgsData>> &GetRuntimeArgs(const Program &program,
                                                          KernelHandle kernel) {
  return kernelOf(program, kernel).views;
}

RuntimeArgsData &GetCommonRuntimeArgs(const Program &program, KernelHandle kernel) {
  return kernelOf(program, kernel).commonView;
}

} // namespace tt::tt_metal
