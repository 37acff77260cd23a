#include "frontend/cuda/CudaSource.h"

#include "frontend/Clang.h"
#include "frontend/CompilerThreads.h"
#include "frontend/cuda/CudaArguments.h"
#include "frontend/cuda/Dialect.h"
#include "frontend/cuda/device/Pipeline.h"
#include "frontend/cuda/host/HostPasses.h"

#include <future>

namespace crosslane {
namespace {

/// Clang stops at 20 errors, so a source may need several rounds of repair.
constexpr int maxRepairRounds = 32;

Vendors vendorsOf(const SourceJob &job) {
  if (job.language == Language::Cuda)
    return {.cuda = true};
  if (job.usesCudaLibraries)
    return {.cuda = true, .hip = true};
  const bool isHip =
      job.path.ends_with(".hip") ||
      includesHeader({.arguments = hipProbeArguments(job), .path = job.path}, "hip/");
  return {.cuda = !isHip, .hip = true};
}

/// One try at a source. Its two passes parse at once; the host's then waits for the container.
class Attempt {
public:
  Attempt(const SourceJob &job, Vendors vendors, const RepairedFiles &files)
      : job(job), vendors(vendors), files(files), deviceDialect(Side::Device, job.relocatable),
        hostDialect(Side::Host, job.relocatable) {}

  SourceBuild run() {
    if (job.output == SourceOutput::Container) {
      if (llvm::Error error = runOnCompilerThreads({[&] { runDevicePass(); }}))
        return {.diagnostics = errorLine(std::move(error))};
      SourceBuild build = summarise({deviceTranscript}, device ? device->container : "");
      if (device)
        build.loweredNames = device->loweredNames;
      return build;
    }
    if (llvm::Error error =
            runOnCompilerThreads({[&] { runDevicePass(); }, [&] { runHostPass(); }}))
      return {.diagnostics = errorLine(std::move(error))};
    return summarise({deviceTranscript, hostTranscript}, std::move(object));
  }

  std::set<SourceEdit> repairs() const {
    std::set<SourceEdit> edits = deviceDialect.repairs();
    edits.insert(hostDialect.repairs().begin(), hostDialect.repairs().end());
    return edits;
  }

  bool failedInTemplate() const {
    return deviceDialect.failedInTemplate() || hostDialect.failedInTemplate();
  }

private:
  void runDevicePass() {
    const ClangJob clangJob{cudaDeviceArguments(job, vendors),
                            job.path,
                            files,
                            &deviceDialect,
                            {job.files.begin(), job.files.end()}};
    deviceTranscript = generateCode(
        clangJob, [&](GeneratedUnit &unit) { device = buildDeviceCode(unit, job, vendors); });
    deviceDone.set_value();
  }

  void runHostPass() {
    const ClangJob clangJob{cudaHostArguments(job, vendors), job.path, files, &hostDialect};
    hostTranscript = generateCode(clangJob, [&](GeneratedUnit &unit) {
      deviceDone.get_future().wait();
      if (!device)
        return;
      registerDeviceCode(unit, *device);
      redirectManagedVariables(unit);
      mirrorDeviceLinkage(unit, *device);
      outlineDeviceLines(unit, *device);
      object = unit.emitObject();
    });
  }

  const SourceJob &job;
  Vendors vendors;
  const RepairedFiles &files;
  NvccDialect deviceDialect;
  NvccDialect hostDialect;
  Transcript deviceTranscript;
  Transcript hostTranscript;
  std::promise<void> deviceDone;
  std::optional<DeviceCode> device;
  std::string object;
};

} // namespace

SourceBuild compileCudaSource(const SourceJob &job) {
  const Vendors vendors = vendorsOf(job);
  if (job.output == SourceOutput::Preprocessed)
    return preprocess({.arguments = cudaHostArguments(job, vendors), .path = job.path});

  RepairedFiles files = job.files;
  for (int round = 0;; ++round) {
    Attempt attempt(job, vendors, files);
    SourceBuild build = attempt.run();
    const std::set<SourceEdit> repairs = attempt.repairs();
    // A relocatable unit compiles even if mismatched marks left a device function undefined.
    const bool finished = repairs.empty() || (build.succeeded && !job.relocatable);
    if (!finished && round != maxRepairRounds && applyEdits(repairs, files))
      continue;
    if (build.succeeded || !attempt.failedInTemplate())
      return build;
    SourceJob lenient = job;
    lenient.flags.insert(lenient.flags.end(),
                         {"-fdelayed-template-parsing", "-Wno-delayed-template-parsing-in-cxx20"});
    SourceBuild second = Attempt(lenient, vendors, files).run();
    return second.succeeded ? second : build;
  }
}

} // namespace crosslane
