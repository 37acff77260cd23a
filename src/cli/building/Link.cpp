#include "cli/building/Link.h"

#include "cli/building/Metalium.h"
#include "cli/system/Failure.h"
#include "cli/system/Process.h"
#include "support/Prefix.h"

#include <algorithm>
#include <cstdio>

namespace crosslane::cli {
namespace {

/// Makefiles name these whether or not the program calls them. A real SDK's copy cannot work with
/// our runtime, so one that we lack is left out.
constexpr std::string_view vendorLibraries[] = {"cudnn",     "cusolver",  "nccl",     "nvJitLink",
                                                "hipsolver", "rccl",      "rocblas",  "rocfft",
                                                "rocrand",   "rocsolver", "rocsparse"};

Path libraryDirectory() { return toolkitDirectory() / "lib64"; }

bool namesMissingVendorLibrary(const std::string &argument) {
  if (!argument.starts_with("-l"))
    return false;
  const auto name = argument.substr(2);
  return std::ranges::count(vendorLibraries, name) != 0 &&
         !isPresent(libraryDirectory() / ("lib" + name + ".so"));
}

bool isFlag(const std::string &argument) { return argument.starts_with('-'); }

Words archiveCommand(const BuildPlan &plan, const std::string &output) {
  Words command = {"ar", "qcs", "--", output};
  std::ranges::remove_copy_if(plan.linkArguments, std::back_inserter(command), isFlag);
  return command;
}

/// Fills the command's blanks with files that are named after their sources, as messages cite them.
void placeObjects(Words &command, const BuildPlan &plan, const std::vector<SourceBuild> &objects,
                  const Path &folder) {
  auto blank = command.begin();
  for (size_t index = 0; index < objects.size(); ++index) {
    const Path own = folder / std::to_string(index);
    create_directory(own);
    blank = std::find(blank, command.end(), "");
    *blank = own / Path(plan.jobs[index].path).filename().replace_extension(".o");
    writeFile(*blank, objects[index].output);
  }
}

} // namespace

Path findLinker(const std::string &named) {
  const bool isFolder = !named.empty() && is_directory(Path(named));
  if (!named.empty() && !isFolder) {
    if (const auto program = findProgram(named))
      return *program;
    fail("the host compiler '{}' was not found", named);
  }
  for (const char *name : {"c++", "g++", "clang++"})
    if (const auto program = findProgram(Path(named) / name))
      return *program;
  fail("linking needs a C++ compiler, and none of c++, g++ and clang++ is in {}",
       isFolder ? named : "PATH");
}

Words linkCommand(const BuildPlan &plan, Linked kind, const std::string &output) {
  if (kind == Linked::Archive)
    return archiveCommand(plan, output);
  const std::string libraries = libraryDirectory();
  // Our folder comes first, ahead of any real SDK that the flags name.
  Words command = {findLinker(plan.linker), "-o", output, "-L" + libraries};
  if (const Path runtime = CROSSLANE_SANITIZER_RUNTIME; !runtime.empty() && kind != Linked::Object)
    append(command, {"-Wl,--no-as-needed,-rpath," + runtime.parent_path().native(), runtime});
  // The vendors' device linkers search every archive, wherever it stands.
  const bool isGroup = std::ranges::any_of(plan.jobs, &SourceJob::relocatable);
  if (isGroup)
    command.emplace_back("-Wl,--start-group");
  std::ranges::remove_copy_if(plan.linkArguments, std::back_inserter(command),
                              namesMissingVendorLibrary);
  if (isGroup)
    command.emplace_back("-Wl,--end-group");
  if (kind == Linked::Object) {
    append(command, {"-r", "-nostdlib"});
    return command;
  }
  if (plan.usesMetal)
    command.emplace_back("-lcrosslane-metal");
  if (plan.metalium.includesHeaders)
    append(command, metaliumLibraries());
  if (plan.mncl.includesHostHeaders)
    command.emplace_back("-lmncl");
  if (kind == Linked::SharedLibrary)
    command.emplace_back("-shared");
  // The older RPATH, unlike RUNPATH, wins over a real SDK in LD_LIBRARY_PATH.
  append(command, {"-Wl,--disable-new-dtags", forLinker("-rpath=" + libraries)});
  command.emplace_back("-Wl,--as-needed");
  for (const char *name :
       {"cublas", "cusparse", "curand", "cufft", "nvrtc", "cuda", "cudart", "OpenCL", "omp"})
    command.push_back(forLinker(fmt::format("{}/lib{}.so", libraries, name)));
  if (plan.usesLibrary) {
    const std::string folder = prefixDirectory() / "lib";
    append(command, {folder + "/libcrosslane-cxx.so", forLinker("-rpath=" + folder)});
  }
  // CMake learns its own link line from ours, and cudart_static is the name that needs no rpath.
  append(command, {"-lcudart_static", "-lstdc++", "-lm", "-ldl", "-pthread"});
  return command;
}

void link(const BuildPlan &plan, const std::vector<SourceBuild> &objects, Linked kind,
          const std::string &output) {
  for (const auto &argument : plan.linkArguments)
    if (namesMissingVendorLibrary(argument))
      report("warning",
             fmt::format("lib{} is not supported yet; linking without it", argument.substr(2)));
  Words command = linkCommand(plan, kind, output);
  const TemporaryDirectory scratch;
  placeObjects(command, plan, objects, scratch.path());
  if (kind == Linked::Archive && is_regular_file(Path(output)))
    remove(Path(output)); // `ar` would add to it.
  const auto [status, messages] = runCaptured(command);
  std::fputs(messages.c_str(), stderr);
  if (status != 0)
    fail("linking failed");
}

} // namespace crosslane::cli
