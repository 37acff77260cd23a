#include "device/nvidia/GpuModule.h"

#include "compiler/PtxAbi.h"
#include "runtime/Settings.h"

#include <fmt/format.h>

namespace crosslane::nvidia {
namespace {

/// Of CUfunction_attribute.
enum Attribute : uint8_t {
  BlockThreads = 0,
  StaticSharedBytes = 1,
  PrivateBytes = 3,
  Registers = 4,
  MostDynamicSharedBytes = 8
};

/// The options of CUjit_option for an error log, and for its size.
constexpr int logOptions[] = {5, 6};
constexpr size_t logBytes = 4096;

bool allowsVariants(const UnitSignature &unit) {
  return ptx::hasFreeGeometry(unit) && unit.globals.empty() && unit.initialisers.empty();
}

ModuleHandle loadText(const Driver &cu, const std::string &text) {
  std::string log(logBytes, '\0');
  void *values[] = {log.data(), reinterpret_cast<void *>(logBytes - 1)};
  ModuleHandle handle = nullptr;
  try {
    cu.loadModule(&handle, text.c_str(), std::size(logOptions), logOptions, values);
  } catch (const Error &error) {
    if (error.fault() != Fault::CompileFailed)
      throw;
    throw Error(Fault::CompileFailed, fmt::format("{}\n{}", error.what(), log.c_str()));
  }
  return handle;
}

} // namespace

Code GpuKernel::code(const PtxVariant &variant) {
  const std::scoped_lock lock(mutex);
  Context &context = *module.context;
  if (std::exchange(generation, context.generation()) != context.generation())
    variants.clear();
  if (const auto found = variants.find(variant); found != variants.end())
    return found->second;
  return variants[variant] = context.use([&] { return load(variant); });
}

Code GpuKernel::load(const PtxVariant &variant) {
  const Context &context = *module.context;
  PtxVariant named = variant;
  named.kernel = module.hasVariants ? own.name : "";
  const GpuModule::Loaded loaded = module.load(named);
  Code code{.prints = loaded.prints};
  context.cu.function(&code.function, loaded.handle, ptx::symbolOf(own.name).c_str());
  const auto attribute = [&](Attribute which) {
    int value = 0;
    context.cu.functionAttribute(&value, which, code.function);
    return static_cast<uint32_t>(value);
  };
  code.usage = {attribute(BlockThreads), attribute(Registers), attribute(PrivateBytes)};
  // The APIs hold a launch to their own limits.
  context.cu.setFunctionAttribute(
      code.function, MostDynamicSharedBytes,
      static_cast<int>(context.traits.sharedBytes - attribute(StaticSharedBytes)));
  return code;
}

std::optional<KernelUsage> GpuKernel::usage() { return code({}).usage; }

uint32_t GpuKernel::residentBlocks(uint32_t threads, size_t dynamicSharedBytes) {
  Context &context = *module.context;
  int blocks = 0;
  context.use([&] {
    context.cu.occupancy(&blocks, code({}).function, static_cast<int>(threads),
                         dynamicSharedBytes + ptx::spilledSharedBytes(own));
  });
  return blocks;
}

GpuModule::GpuModule(std::shared_ptr<Context> context,
                     const std::vector<std::string_view> &containers)
    : context(std::move(context)), containers(containers.begin(), containers.end()),
      units(readSignatures(this->containers)),
      hasVariants(std::ranges::all_of(units, allowsVariants)),
      builder({this->containers.begin(), this->containers.end()}, !settings::dumpsCompilation()) {
  for (const UnitSignature &unit : units)
    for (const KernelSignature &kernel : unit.kernels)
      kernels.try_emplace(kernel.name, *this, unit, kernel);
}

GpuModule::~GpuModule() {
  context->tidy(generation, [&] {
    context->withAllocations([&](AllocationTable &table) {
      for (const auto &[name, variable] : variables)
        table.remove(variable.base);
    });
    for (const auto &[variant, each] : loaded)
      context->cu.unloadModule.attempt(each.handle);
  });
}

Kernel &GpuModule::kernel(std::string_view name) {
  const auto found = kernels.find(name);
  if (found == kernels.end())
    throw Error(Fault::KernelNotFound, fmt::format("the module has no kernel '{}'", name));
  return found->second;
}

Allocation GpuModule::global(std::string_view name) {
  context->use([&] { load({}); });
  const std::scoped_lock lock(mutex);
  const auto found = variables.find(name);
  if (found == variables.end())
    throw Error(Fault::SymbolNotFound, fmt::format("the module has no variable '{}'", name));
  return found->second;
}

GpuModule::Loaded GpuModule::load(const PtxVariant &variant) try {
  const std::scoped_lock lock(mutex);
  if (std::exchange(generation, context->generation()) != context->generation()) {
    loaded.clear();
    variables.clear();
  }
  if (const auto found = loaded.find(variant); found != loaded.end())
    return found->second;
  const std::string text = builder.ptx(context->traits.gpu->capability, variant);
  const Loaded made{loadText(context->cu, text), text.find("vprintf") != std::string::npos};
  // The driver loads a kernel at its first use, and for that waits for the running ones to end.
  FunctionHandle function = nullptr;
  if (!hasVariants)
    for (const auto &[name, kernel] : kernels)
      context->cu.function(&function, made.handle, ptx::symbolOf(name).c_str());
  findVariables(made.handle);
  runInitialisers(made.handle);
  if (made.prints)
    context->settleAtExit();
  return loaded[variant] = made;
} catch (const Error &error) {
  if (error.fault() != Fault::CompileFailed)
    throw;
  failLoudly(error.fault(),
             std::string("cannot build the program's kernels for the GPU: ") + error.what());
}

void GpuModule::findVariables(ModuleHandle handle) {
  for (const UnitSignature &unit : units)
    for (const GlobalSignature &signature : unit.globals) {
      void *address = nullptr;
      size_t bytes = 0;
      if (context->cu.variable.attempt(&address, &bytes, handle,
                                       ptx::symbolOf(signature.name).c_str()) != success)
        continue;
      const Allocation variable{.base = static_cast<std::byte *>(address),
                                .size = signature.size,
                                .kind = signature.kind == GlobalKind::Managed ? MemoryKind::Managed
                                                                              : MemoryKind::Device,
                                .isGlobal = true};
      variables.emplace(signature.name, variable);
      context->withAllocations([&](AllocationTable &table) { table.add(variable); });
    }
}

void GpuModule::runInitialisers(ModuleHandle handle) {
  const Driver &cu = context->cu;
  ptx::Geometry geometry{
      .globalSize = {1, 1, 1}, .gridSize = {1, 1, 1}, .fullBlockSize = {1, 1, 1}, .dimensions = 1};
  void *parameters[] = {&geometry};
  for (const UnitSignature &unit : units)
    for (const std::string &name : unit.initialisers) {
      FunctionHandle function = nullptr;
      cu.function(&function, handle, ptx::symbolOf(name).c_str());
      cu.launch(function, 1, 1, 1, 1, 1, 1, 0, nullptr, parameters, nullptr);
      cu.awaitStream(nullptr);
    }
}

} // namespace crosslane::nvidia
