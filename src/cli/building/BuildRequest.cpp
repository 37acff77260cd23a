#include "cli/building/BuildRequest.h"

#include "cli/building/Architectures.h"
#include "cli/building/Metalium.h"
#include "cli/building/Mpi.h"
#include "cli/system/Failure.h"
#include "cli/system/Process.h"
#include "runtime/Settings.h"
#include "support/Prefix.h"
#include "support/SourceSize.h"

#include <algorithm>
#include <unistd.h>

namespace crosslane::cli {
namespace {

bool takesIncludeFolder(std::string_view flag) {
  return flag == "-I" || flag == "-isystem" || flag == "-iquote";
}

bool holdsRuntimeHeaders(const Path &folder) {
  return isPresent(folder / "cuda_runtime_api.h") || isPresent(folder / "hip/hip_runtime_api.h") ||
         isPresent(folder / "Metal/MTLDevice.hpp") || holdsMetaliumHeaders(folder) ||
         isPresent(folder / "mncl/host/cl/cl.h");
}

/// Makefiles say -I/usr/local/cuda/include. A real SDK there must not hide our headers.
Words demoteVendorIncludes(Words flags) {
  for (size_t at = 0; at + 1 < flags.size(); ++at)
    if (takesIncludeFolder(flags[at]) && holdsRuntimeHeaders(flags[at + 1]) &&
        !isSameFile(flags[at + 1], toolkitDirectory() / "include"))
      flags[at] = "-idirafter";
  return flags;
}

std::vector<Path> ownIncludeFolders(const Words &flags) {
  std::vector<Path> folders;
  for (size_t at = 0; at + 1 < flags.size(); ++at)
    if (takesIncludeFolder(flags[at]) && !holdsRuntimeHeaders(flags[at + 1]))
      folders.emplace_back(flags[at + 1]);
  return folders;
}

void addStandard(SourceJob &job, const std::string &standard) {
  const bool isForCxx = standard.find("++") != std::string::npos;
  if (standard.empty() || isOpenClStandard(standard) || isForCxx == (job.language == Language::C))
    return;
  // The headers of device code need C++11.
  const bool isTooOld =
      hasKernels(job.language) && (standard.ends_with("++98") || standard.ends_with("++03"));
  job.flags.push_back("-std=" + (isTooOld ? "gnu++11" : standard));
}

void addSource(BuildPlan &plan, const BuildRequest &request, const Input &input,
               Language suggested) {
  readSource(input.text);
  SourceJob job = request.common;
  job.path = asOperand(input.text);
  job.flags = demoteVendorIncludes(job.flags);
  const auto traits = scanSource(job.path, ownIncludeFolders(job.flags));
  job.language = input.language.value_or(chooseLanguage(suggested, traits, request.personality));
  if (job.language == Language::Cuda && request.warpSize.value_or(job.warpSize) != job.warpSize)
    fail("'{}' is CUDA, whose warps have 32 threads; --language hip builds it with {}", input.text,
         *request.warpSize);

  // MNCL's hosts are written in the newest C++.
  const bool isMnclHost = traits.mncl.includesHostHeaders && request.standard.empty();
  addStandard(job, isMnclHost ? "gnu++23" : request.standard);
  if (request.openMp || (traits.usesOpenMp && request.personality == Personality::Crosslane))
    job.hostFlags.emplace_back("-fopenmp");
  // Nearly every OpenCL program makes calls that a later version has deprecated.
  if (traits.usesOpenCl && request.personality == Personality::Crosslane)
    job.flags.emplace_back("-Wno-deprecated-declarations");
  if (traits.usesMpi && request.personality == Personality::Crosslane && plan.linker.empty())
    plan.linker = "mpicxx";
  if (isMpiWrapper(plan.linker))
    append(job.flags, mpiIncludeFlags(plan.linker));
  // Makefiles name the folder of their author's MPI, so this machine's comes after it.
  else if (traits.usesMpi && findProgram("mpicxx"))
    append(job.flags, mpiIncludeFlags("mpicxx"));
  // Since CUDA 12, programs may use those two names for things of their own.
  if (traits.usesTextureReferences)
    job.flags.emplace_back("-D__CROSSLANE_TEXTURE_REFERENCES__");
  job.usesCudaLibraries = traits.usesCccl;
  job.cudaArch = settings::cudaArch().value_or(chooseCudaArch(request.architectures));
  if (job.language == Language::Hip)
    job.warpSize = request.warpSize.value_or(impliedWarpSize(request.architectures));
  job.colourDiagnostics = isatty(STDERR_FILENO) != 0 && !environmentValue("NO_COLOR");
  plan.jobs.push_back(std::move(job));
  plan.usesLibrary |= traits.usesLibrary;
  plan.usesOpenCl |= traits.usesOpenCl;
  plan.metal |= traits.metal;
  plan.metalium |= traits.metalium;
  plan.mncl |= traits.mncl;
  plan.deviceTypes |= traits.deviceTypes;
  append(plan.namedKernelFiles, traits.kernelFiles);
}

void requireLinkable(const BuildRequest &request, const std::string &file) {
  if (hasLinkableSuffix(file) && isPresent(file))
    return;
  const bool isOwnCommand = request.personality == Personality::Crosslane;
  if (!isPresent(file))
    fail("cannot read '{}': No such file or directory{}", file,
         isOwnCommand && !Path(file).has_extension() ? "; a program's arguments go after --" : "");
  const std::string contents = readFile(file);
  if (!contents.starts_with("\177ELF") && !contents.starts_with("!<arch>"))
    fail("cannot tell the language of '{}' from its suffix; name it with {}", file,
         isOwnCommand ? "--language, or put a program's arguments after --" : "-x");
}

} // namespace

std::string asOperand(const std::string &file) {
  return file.starts_with('-') || file.starts_with('@') ? "./" + file : file;
}

bool hasHostFiles(const BuildRequest &request) {
  return !request.swiftFiles.empty() ||
         std::ranges::count(request.inputs, Input::Kind::File, &Input::kind) != 0;
}

std::string readSource(const std::string &file) {
  if (const std::string objection = objectionToSize(file); !objection.empty())
    throw Failure(objection);
  std::string text = readFile(file);
  if (text.starts_with("\xff\xfe") || text.starts_with("\xfe\xff"))
    fail("'{}' is UTF-16; save it as UTF-8", file);
  return text;
}

BuildPlan planBuild(const BuildRequest &request) {
  BuildPlan plan{.linker = request.linker, .usesOpenCl = !request.kernelFiles.empty()};
  std::ranges::for_each(request.kernelFiles, readSource);
  std::ranges::for_each(request.shaderFiles, readSource);
  for (const auto &input : request.inputs) {
    if (input.kind == Input::Kind::LinkerFlag) {
      if (!input.text.empty())
        plan.linkArguments.push_back(input.text);
      continue;
    }
    const auto language = input.language && !hasLinkableSuffix(input.text)
                              ? input.language
                              : languageOfSuffix(input.text);
    if (language)
      addSource(plan, request, input, *language);
    else
      requireLinkable(request, input.text);
    plan.linkArguments.push_back(language ? "" : asOperand(input.text));
  }
  plan.usesMetal = plan.metal.includesHeaders || !request.shaderFiles.empty();
  if (plan.metalium.includesHeaders)
    addMetalium(plan);
  return plan;
}

} // namespace crosslane::cli
