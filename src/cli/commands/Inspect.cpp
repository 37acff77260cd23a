#include "cli/building/CachedBuild.h"
#include "cli/building/Compile.h"
#include "cli/building/MnclListing.h"
#include "cli/building/Mncore.h"
#include "cli/building/OpenClKernels.h"
#include "cli/building/Shaders.h"
#include "cli/commands/Commands.h"
#include "cli/commands/Units.h"
#include "cli/system/Failure.h"
#include "cli/system/Process.h"
#include "compiler/Compiler.h"
#include "device/cpu/CpuDevice.h"
#include "ir/Container.h"
#include "runtime/Devices.h"
#include "support/InstructionSets.h"

#include <algorithm>
#include <fmt/core.h>
#include <numeric>

namespace crosslane::cli {
namespace {

struct Unit {
  std::string file;
  std::string container;
  UnitSignature signature;
};

bool isShaderLibrary(const Unit &unit) {
  return unit.signature.dialect == "metal" && unit.signature.relocatable;
}

void addUnits(std::vector<Unit> &units, const std::string &file, std::string_view contents) {
  try {
    for (const auto container : findContainers(contents))
      units.push_back({file, std::string(container), readContainer(container).signature});
  } catch (const ContainerError &error) {
    fail("'{}': {}", file, error.what());
  }
}

/// Each file is a program, unless `--rdc` makes one of them all.
std::vector<Unit> buildOpenClUnits(const BuildRequest &request) {
  std::vector<Unit> units;
  const auto add = [&](const Words &files) {
    addUnits(units, joinForShell(files),
             buildOpenClProgram(request, files, ProgramKind::Executable).output);
  };
  if (request.common.relocatable && !request.kernelFiles.empty())
    add(request.kernelFiles);
  else
    for (const auto &file : request.kernelFiles)
      add({file});
  return units;
}

std::vector<Unit> loadUnits(BuildRequest request) {
  std::vector<Unit> units = buildOpenClUnits(request);
  for (const auto &file : request.shaderFiles)
    addUnits(units, file, buildShaderLibrary(request, {file}).output);
  if (!request.swiftFiles.empty())
    fail("'{}' is a Swift host, which holds no kernels", request.swiftFiles.front());
  std::vector<Input> sources;
  for (const auto &input : request.inputs) {
    if (input.language || languageOfSuffix(input.text))
      sources.push_back(input);
    else
      addUnits(units, input.text, readFile(input.text));
  }
  request.inputs = sources;
  request.common.output = SourceOutput::Container;
  auto jobs = planBuild(request).jobs;
  std::erase_if(jobs, [](const SourceJob &job) { return !hasKernels(job.language); });
  const auto builds = compileAll(jobs, compileCached);
  for (size_t index = 0; index < jobs.size(); ++index)
    addUnits(units, jobs[index].path, builds[index].output);
  return units;
}

void requireLaunchable(const std::vector<uint32_t> &block) {
  const uint32_t limit = findDevice("cpu").open().traits().maxBlockThreads;
  const double threads = std::accumulate(block.begin(), block.end(), 1.0, std::multiplies());
  if (block.size() > 3 || threads == 0 || threads > limit)
    failUsage("--block takes up to three sizes, whose product is from 1 to {}", limit);
}

/// What the selected device would build for a launch.
CpuVariant chooseVariant(const InspectOptions &options) {
  const auto settings = cpu::optionsFromEnvironment(
      environmentValue("CROSSLANE_DEVICE") == "reference" ? abi::Engine::Reference
                                                          : abi::Engine::Vector);
  CpuVariant variant{.engine = settings.engine,
                     .width = settings.width,
                     .instructionSet = settings.instructionSet};
  if (variant.instructionSet.empty())
    variant.instructionSet = hostInstructionSets().front().name;
  if (!options.block.empty()) {
    requireLaunchable(options.block);
    variant.blockShape = {1, 1, 1};
    std::ranges::copy(options.block, variant.blockShape.begin());
    // Launches of a known shape are also built for arguments as the allocator gives them.
    variant.argumentAlignment = 16;
    variant.separateBuffers = UINT64_MAX;
    variant.plainGrid = true;
  }
  return variant;
}

/// The unit, and if it is relocatable the others that it is linked with.
std::vector<std::string_view> moduleOf(const Unit &unit, const std::vector<Unit> &units) {
  std::vector<std::string_view> module;
  for (const auto &other : units)
    if (&other == &unit ||
        (unit.signature.relocatable && other.signature.relocatable && !isShaderLibrary(other)))
      module.emplace_back(other.container);
  return module;
}

void printField(std::string_view label, std::string_view text) {
  fmt::print("  {:<11}{}\n", label, text);
}

std::string_view nameOfWarp(const std::string &dialect) {
  if (dialect == "metal")
    return "SIMD-group";
  return dialect == "opencl" ? "sub-group" : "warp";
}

void printUnit(const Unit &unit) {
  const UnitSignature &signature = unit.signature;
  const std::pair<bool, std::string> facts[] = {
      {signature.cudaArch != 0, fmt::format("__CUDA_ARCH__ {}", signature.cudaArch)},
      {signature.fastMath, "fast math"},
      {signature.flushDenormals, "denormals flushed"},
      {signature.relocatable && !isShaderLibrary(unit), "relocatable"}};
  fmt::print("{}: {} size {}", unit.file, nameOfWarp(signature.dialect), signature.warpSize);
  for (const auto &[holds, text] : facts)
    if (holds)
      fmt::print(", {}", text);
  fmt::print("\n");
  constexpr std::string_view kindNames[] = {"device", "constant", "managed"};
  for (const auto &global : signature.globals)
    printField(kindNames[static_cast<size_t>(global.kind)],
               fmt::format("{} ({})", global.name, formatBytes(global.size)));
  for (const auto &constant : signature.constants)
    printField("constant", fmt::format("{} {} [[function_constant({})]]", constant.typeName,
                                       constant.name, constant.index));
}

std::string describeArgument(const ArgumentSignature &argument) {
  return fmt::format("{} {} ({} at offset {})", argument.typeName, argument.name,
                     formatBytes(argument.size), argument.offset);
}

/// As the host binds it, by number.
std::string describeBinding(const ArgumentSignature &argument) {
  const auto table = [&] {
    switch (argument.kind) {
    case ArgumentKind::LocalPointer:
      return "threadgroup";
    case ArgumentKind::Image:
      return "texture";
    case ArgumentKind::Sampler:
      return "sampler";
    default:
      return "buffer";
    }
  };
  return fmt::format("{} {} [[{}({})]]", argument.typeName, argument.name, table(),
                     argument.binding);
}

void printSignature(const KernelSignature &kernel, const Unit &unit) {
  fmt::print("\nkernel {}\n", kernel.displayName);
  printField("source", fmt::format("{}:{}", kernel.file, kernel.line));
  printField("symbol", kernel.name);
  for (const auto &argument : kernel.arguments)
    printField("argument",
               isShaderLibrary(unit) ? describeBinding(argument) : describeArgument(argument));
  printField("shared", formatBytes(kernel.staticSharedBytes) + " a block, and any dynamic part");
  if (const auto [x, y, z] = kernel.requiredBlock; x != 0)
    printField("bounds", fmt::format("exactly {} x {} x {} threads a block", x, y, z));
  else if (kernel.maxBlockThreads != 0)
    printField("bounds", fmt::format("at most {} threads a block", kernel.maxBlockThreads));
}

void printEngine(const CpuVariant &variant, const CpuKernelBuild &build) {
  const abi::KernelDescriptor &descriptor = build.descriptor;
  if (descriptor.engine == abi::Engine::Vector)
    printField("engine", fmt::format("vector, {} threads at once with {}", descriptor.width,
                                     variant.instructionSet));
  else if (build.fallbackReason.empty())
    printField("engine", "reference, as the device asks");
  else
    printField("engine", "reference, because " + build.fallbackReason);
  if (descriptor.scratchBytesPerGang != 0)
    printField("private", formatBytes(descriptor.scratchBytesPerGang / descriptor.width) +
                              " a thread in memory");
  for (const auto &[where, text] : build.remarks)
    printField("remark",
               where.line == 0 ? text : fmt::format("{}:{}: {}", where.file, where.line, text));
}

void printKernelIr(const Unit &unit) {
  const Listing listing = loadCompiler().listKernelIr(unit.container);
  if (!listing.error.empty())
    fail("'{}': {}", unit.file, listing.error);
  fmt::print("{}", listing.text);
}

/// Whether the kernel could be built.
bool printCode(const KernelSignature &kernel, const CpuKernelJob &job) {
  const CpuKernelBuild build = loadCompiler().buildCpuKernel(job);
  if (!build.error.empty())
    report("error", fmt::format("kernel {}: {}", kernel.displayName, build.error));
  else if (job.output == CpuOutput::Assembly)
    fmt::print("# {}\n{}\n", kernel.displayName, build.code);
  else
    printEngine(job.variant, build);
  return build.error.empty();
}

/// A kernel of a Metal library has code only as a pipeline. No host gives the function constants
/// here, so they are unset; the compiler warns of each that the kernel needs. Reports a failure.
SourceBuild buildPipeline(const KernelSignature &kernel, const Unit &library) {
  SourceBuild pipeline =
      loadCompiler().buildMetalPipeline({.library = library.container, .kernel = kernel.name});
  if (!pipeline.succeeded)
    report("error", fmt::format("kernel {}: {}", kernel.displayName, pipeline.diagnostics));
  return pipeline;
}

/// As printCode, for such a kernel.
bool printPipeline(const KernelSignature &kernel, const Unit &library, CpuKernelJob job) {
  const SourceBuild pipeline = buildPipeline(kernel, library);
  if (!pipeline.succeeded)
    return false;
  if (job.output == CpuOutput::Object)
    for (const auto &warning : split(pipeline.diagnostics, "\n"))
      printField("remark", warning);
  job.units = {pipeline.output};
  job.kernel = readContainer(pipeline.output).signature.kernels.front().name;
  return printCode(kernel, job);
}

bool printPtx(const PtxJob &job, const std::string &file) {
  const PtxBuild build = loadCompiler().buildPtx(job);
  if (!build.error.empty())
    report("error", fmt::format("'{}': {}", file, build.error));
  fmt::print("{}", build.text);
  return build.error.empty();
}

/// A text for each module, or for each kernel if some are chosen or they are Metal's.
bool printAllPtx(const std::vector<Unit> &units, const InspectOptions &options) {
  bool allBuilt = true;
  for (const auto &unit : units) {
    PtxJob job{.units = moduleOf(unit, units)};
    if (options.kernel.empty() && !isShaderLibrary(unit)) {
      if (job.units.front().data() == unit.container.data())
        allBuilt &= printPtx(job, unit.file);
      continue;
    }
    for (const auto &kernel : unit.signature.kernels) {
      job.variant.kernel = kernel.name;
      if (!isShaderLibrary(unit)) {
        allBuilt &= printPtx(job, unit.file);
        continue;
      }
      const SourceBuild pipeline = buildPipeline(kernel, unit);
      allBuilt &= pipeline.succeeded && printPtx({.units = {pipeline.output}}, unit.file);
    }
  }
  return allBuilt;
}

void keepKernelsNamed(std::vector<Unit> &units, const std::string &part) {
  for (auto &unit : units)
    std::erase_if(unit.signature.kernels, [&](const KernelSignature &kernel) {
      return kernel.name != part && kernel.displayName.find(part) == std::string::npos;
    });
  if (std::ranges::all_of(units, [](const Unit &unit) { return unit.signature.kernels.empty(); }))
    fail("no kernel's name contains '{}'", part);
}

/// An MN-Core kernel's only code is VSM.
void printMncl(const std::string &file, std::string_view contents, const InspectOptions &options) {
  if (options.ptx)
    fail("'{}' is for MN-Core, and has no PTX; --asm prints its VSM", file);
  const MnclBinary binary = openMnclBinary(file, contents);
  if (binary.kernel.name.find(options.kernel) == std::string::npos)
    fail("no kernel's name in '{}' contains '{}'", file, options.kernel);
  if (options.assembly || options.kernelIr)
    fmt::print("{}", binary.vsm);
  else
    printSummary(file, binary);
}

void inspectMncore(const BuildRequest &request, const InspectOptions &options) {
  for (const MncoreFile &file : request.mncoreFiles) {
    Words entries = file.entries;
    std::erase_if(entries, [&](auto &name) { return name.find(options.kernel) == name.npos; });
    for (const std::string &entry :
         file.entries.size() > 1 && !entries.empty() ? entries : Words{""})
      printMncl(file.path, buildMnclBinary(request, file, entry).output, options);
  }
}

} // namespace

bool inspect(const BuildRequest &request, const InspectOptions &options) {
  inspectMncore(request, options);
  auto units = loadUnits(request);
  const auto printIfMncl = [&](const Unit &unit) {
    if (unit.signature.dialect == mnclDialect)
      printMncl(unit.file, unit.container, options);
    return unit.signature.dialect == mnclDialect;
  };
  const size_t mnclCount = request.mncoreFiles.size() + std::erase_if(units, printIfMncl);
  if (units.empty() && mnclCount != 0)
    return true;
  if (units.empty())
    fail("'{}' holds no Crosslane kernels; for a source with an unusual suffix, use --language",
         request.inputs.front().text);
  if (!options.kernel.empty())
    keepKernelsNamed(units, options.kernel);
  if (options.kernelIr) {
    std::ranges::for_each(units, printKernelIr);
    return true;
  }
  if (options.ptx)
    return printAllPtx(units, options);
  CpuKernelJob job{.variant = chooseVariant(options),
                   .output = options.assembly ? CpuOutput::Assembly : CpuOutput::Object};
  bool allBuilt = true;
  for (const auto &unit : units) {
    if (&unit != &units.front())
      fmt::print("\n");
    if (!options.assembly)
      printUnit(unit);
    job.units = moduleOf(unit, units);
    for (const auto &kernel : unit.signature.kernels) {
      job.kernel = kernel.name;
      if (!options.assembly)
        printSignature(kernel, unit);
      allBuilt &= isShaderLibrary(unit) ? printPipeline(kernel, unit, job) : printCode(kernel, job);
    }
  }
  return allBuilt;
}

} // namespace crosslane::cli
