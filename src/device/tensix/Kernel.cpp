#include "compiler/Compiler.h"
#include "device/host/Resources.h"
#include "device/tensix/core/Program.h"
#include "runtime/Error.h"
#include "runtime/Settings.h"
#include "support/BuildCache.h"
#include "support/InstructionSets.h"

#include <fmt/ranges.h>
#include <list>
#include <thread>

namespace crosslane::tensix {
namespace {

class Definitions {
public:
  void define(std::string_view name, const auto &value) {
    arguments.push_back(fmt::format("-D{}={}", name, value));
  }

  void describe(const Model &model) {
    const bool isWormhole = &model == &Model::wormhole;
    define(isWormhole ? "ARCH_WORMHOLE" : "ARCH_BLACKHOLE", 1);
    define("NUM_DRAM_BANKS", model.dramBanks);
    define("NUM_L1_BANKS", model.workers());
    define("NUM_CIRCULAR_BUFFERS", model.circularBuffers);
    define("DRAM_ALIGNMENT", model.dramAlignment);
    define("L1_ALIGNMENT", Model::l1Alignment);
    define("NOC_MAX_BURST_SIZE", model.largestPacket);
    define("MEM_L1_SIZE", model.l1Bytes);
  }

  void describe(const KernelSource &source, uint32_t circularBuffers) {
    define("KERNEL_BUILD", 1);
    define("KERNEL_COMPILE_TIME_ARGS", fmt::to_string(fmt::join(source.arguments, ",")));
    define("__CROSSLANE_ARGUMENT_COUNT", source.arguments.size());
    std::string named;
    for (const auto &[name, value] : source.namedArguments)
      named += fmt::format("{{{:?},{}}},", name, value);
    define("__CROSSLANE_NAMED_ARGUMENTS", named);
    std::vector<unsigned> formats(circularBuffers, static_cast<unsigned>(tt::DataFormat::Invalid));
    for (const auto &[index, format] : source.formats)
      formats.at(index) = static_cast<unsigned>(format);
    define("__CROSSLANE_FORMATS", fmt::to_string(fmt::join(formats, ",")));
    for (const auto &[name, value] : source.defines)
      define(name, value);
    for (const std::string &folder : source.includeFolders)
      arguments.push_back("-I" + folder);
  }

  void describe(Processor processor, const KernelSource &source) {
    if (source.kind != KernelKind::Compute) {
      define(fmt::format("COMPILE_FOR_{}", nameOf(processor)), 1);
      define("NOC_INDEX", source.noc);
      return;
    }
    define("COMPILE_FOR_TRISC", static_cast<int>(processor) - static_cast<int>(Processor::Unpack));
    define(fmt::format("TRISC_{}", nameOf(processor)), 1);
    define(fmt::format("UCK_CHLKC_{}", nameOf(processor)), 1);
    define("__CROSSLANE_FLOAT32_DST", source.compute.hasFloat32Dst);
    define("__CROSSLANE_APPROXIMATES", source.compute.approximates);
    define("__CROSSLANE_FIDELITY", source.compute.fidelity);
  }

  std::vector<std::string> arguments;
};

std::span<const Processor> processorsOf(KernelKind kind) {
  static constexpr Processor all[] = {Processor::Brisc, Processor::Ncrisc, Processor::Unpack,
                                      Processor::Math, Processor::Pack};
  return std::span(all).subspan(static_cast<size_t>(kind), kind == KernelKind::Compute ? 3 : 1);
}

TensixJob jobFor(const Model &model, const KernelSource &source, Processor processor) {
  Definitions definitions;
  definitions.describe(model);
  definitions.describe(processor, source);
  definitions.describe(source, model.circularBuffers);
  return {source.path,
          source.text,
          std::move(definitions.arguments),
          std::string(hostInstructionSets().front().llvmCpu),
          settings::checkFolder().has_value(),
          settings::isDebugged()};
}

CacheKey keyOf(const TensixJob &job) {
  // Naming every field makes a new one an error here, not a stale build.
  const auto &[path, text, arguments, processor, isChecked, isDebugged] = job;
  CacheKey key;
  key.add("Tensix").add(compilerIdentity()).add(std::filesystem::current_path().native());
  key.add(path).add(text.value_or("")).add(processor).add(isChecked).add(isDebugged);
  for (const std::string &argument : arguments)
    key.add(argument);
  return key;
}

struct Build {
  TensixJob job;
  const Program **program;
  SourceBuild result;
};

/// Each on a thread of its own, as many at once as there are cores.
void compile(std::span<Build *const> builds) {
  const Compiler &compiler = loadCompiler();
  std::atomic<size_t> next = 0;
  const auto work = [&] {
    for (size_t index = next++; index < builds.size(); index = next++) {
      auto &[job, program, result] = *builds[index];
      const FileTime start = fileTimeNow();
      result = compiler.compileTensix(job);
      if (result.succeeded)
        storeBuild(keyOf(job), result.output, {result.dependencies, result.absentPaths, start});
    }
  };
  std::vector<std::jthread> threads;
  while (threads.size() < std::min<size_t>(builds.size(), usableCores()))
    threads.emplace_back(work);
}

/// The three builds of a compute kernel mostly say the same.
void reportMessages(std::span<Build *const> builds) {
  std::string_view last;
  for (const Build *build : builds) {
    const std::string &messages = build->result.diagnostics;
    if (!build->result.succeeded)
      throw Error(Fault::CompileFailed,
                  fmt::format("the kernel '{}' does not compile:\n{}", build->job.path, messages));
    if (std::exchange(last, messages) != messages)
      std::fputs(messages.c_str(), stderr);
  }
}

const Program &load(const std::string &object, const std::string &path) {
  static std::mutex mutex;
  static auto &loaded = *new std::map<std::string, Program>;
  const std::scoped_lock lock(mutex);
  const std::string key = CacheKey().add(object).add(path).text();
  return loaded.try_emplace(key, object, path).first->second;
}

} // namespace

std::vector<std::shared_ptr<const Kernel>> buildKernels(const Model &model,
                                                        std::span<const KernelSource> sources) {
  std::vector<std::shared_ptr<const Kernel>> kernels;
  std::list<Build> builds;
  std::vector<Build *> missing;
  for (const KernelSource &source : sources) {
    const auto kernel = std::make_shared<Kernel>();
    kernel->compute = source.compute;
    kernels.push_back(kernel);
    for (const Processor processor : processorsOf(source.kind)) {
      Build &build = builds.emplace_back(Build{jobFor(model, source, processor),
                                               &kernel->programs[static_cast<size_t>(processor)]});
      if (std::optional<StoredBuild> stored = loadBuild(keyOf(build.job)))
        build.result.output = std::move(stored->output);
      else
        missing.push_back(&build);
    }
  }
  if (!missing.empty())
    compile(missing);
  reportMessages(missing);
  for (Build &build : builds)
    *build.program = &load(build.result.output, build.job.path);
  return kernels;
}

} // namespace crosslane::tensix
