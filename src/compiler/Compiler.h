#pragma once

#include "compiler/CpuJobs.h"
#include "compiler/HostJobs.h"
#include "compiler/MetalJobs.h"
#include "compiler/MnclJobs.h"
#include "compiler/OpenClJobs.h"
#include "compiler/PtxJobs.h"
#include "compiler/SourceJobs.h"
#include "compiler/TensixJobs.h"

namespace crosslane {

/// The compiler library's one export: a table of its entry points. They never throw, and any
/// number of threads may call them at once.
struct Compiler {
  SourceBuild (*compileSource)(const SourceJob &job);
  /// A container's kernel IR as text.
  Listing (*listKernelIr)(std::string_view container);
  CpuGlobalsBuild (*buildCpuGlobals)(const std::vector<std::string_view> &units);
  CpuKernelBuild (*buildCpuKernel)(const CpuKernelJob &job);
  PtxBuild (*buildPtx)(const PtxJob &job);
  /// The user's line for an offset into a kernel object's only code section, `.text`.
  SourceLine (*locate)(std::string_view object, uint64_t offset);
  OpenClBuild (*compileOpenCl)(const OpenClSourceJob &job);
  OpenClBuild (*linkOpenCl)(const OpenClLinkJob &job);

  /// The first two give a library. The last gives a container for Device::loadModule, whose one
  /// kernel has the library's arguments; those that it does not need have the qualifier "unused".
  SourceBuild (*compileMetal)(const MetalSourceJob &job);
  SourceBuild (*linkMetal)(const std::vector<std::string_view> &libraries);
  SourceBuild (*buildMetalPipeline)(const MetalPipelineJob &job);
  /// The line of an address in an executable or library, then the inlined calls that led to it.
  /// Empty if the file cannot be read.
  std::vector<HostLine> (*locateHostCode)(const std::string &module, uint64_t address);
  ResultUse (*traceResult)(const std::string &module, uint64_t returnAddress);
  SourceBuild (*compileTensix)(const TensixJob &job);
  SourceBuild (*compileMncl)(const MnclJob &job);
};

/// Maps the compiler library, and LLVM with it, on first use. Throws std::runtime_error.
const Compiler &loadCompiler();

/// Changes whenever the compiler's output could, and does not load it. For cache keys.
const std::string &compilerIdentity();

} // namespace crosslane
