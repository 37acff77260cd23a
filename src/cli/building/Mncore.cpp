#include "cli/building/Mncore.h"

#include "cli/building/MnclListing.h"
#include "cli/building/NamedLibraries.h"
#include "cli/system/Failure.h"
#include "cli/system/Process.h"
#include "compiler/Compiler.h"
#include "compiler/ReusedBuild.h"
#include "support/Prefix.h"

#include <algorithm>
#include <cstring>
#include <sys/mman.h>

namespace crosslane::cli {
namespace {

using Kind = MncoreFile::Kind;

/// Programs and OpenCL's binaries are named `.bin` too.
bool isMnclBinaryOrNothingElse(const std::string &file) {
  const std::optional<std::string> contents = tryReadFile(file);
  if (!contents || contents->starts_with("\177ELF") || contents->starts_with("#!"))
    return false;
  try {
    const auto containers = findContainers(*contents);
    return containers.empty() || readContainer(containers.front()).signature.dialect == mnclDialect;
  } catch (const ContainerError &) {
    return true;
  }
}

bool holdsOurBinary(const Path &file) {
  try {
    readMnclBinary(is_regular_file(symlink_status(file)) ? readFile(file) : "");
    return true;
  } catch (const ContainerError &) {
    return false;
  }
}

void listIfAsked(const SourceBuild &build) {
  if (environmentValue("CODEGEN_DUMP_VSM").value_or("0") != "0")
    printListing(stderr, readMnclBinary(build.output));
}

SourceBuild compile(MnclJob job) {
  readSource(job.path);
  job.path = asOperand(job.path);
  SourceBuild build = loadCompiler().compileMncl(job);
  std::fputs(build.diagnostics.c_str(), stderr);
  if (!build.succeeded)
    fail("'{}' did not compile", job.path);
  if (std::ranges::count(build.dependencies, job.path) == 0)
    build.dependencies.push_back(job.path);
  return build;
}

CacheKey requestKey(const MnclJob &job) {
  // Naming every field makes a new one an error here, not a stale build.
  const auto &[path, entry, arguments, fuseMultiplyAdd] = job;
  CacheKey key;
  key.add("mncl").add(compilerIdentity()).add(prefixDirectory().native());
  key.add(std::filesystem::current_path().native()).add(path).add(entry).add(fuseMultiplyAdd);
  for (const auto &argument : arguments)
    key.add(argument);
  return key;
}

/// For each binary that the source is to become, by the path that the host gives, its entry.
std::map<Path, std::string> binariesOf(const MncoreFile &source, size_t sourceCount,
                                       const MnclUse &host, const Path &folder) {
  const Path ownName = Path(source.path).filename().replace_extension(".bin");
  std::map<Path, std::string> binaries;
  for (const Path named : host.binaries)
    if (std::ranges::count(source.entries, named.stem().native()) != 0)
      binaries[named] = named.stem();
    else if (named.filename() == ownName)
      binaries[named] = "";
  if (!binaries.empty())
    return binaries;
  // Any other name may be that of the host's data, or part of a message.
  const auto couldBeIt = [&](const Path &named) {
    const Path file = placeIn(folder, named);
    return named.has_extension() && named.native().find_first_of(" %{") == std::string::npos &&
           (!isPresent(file) || holdsOurBinary(file));
  };
  const bool isDecided = sourceCount == 1 && std::ranges::count_if(host.binaries, couldBeIt) == 1;
  return {{isDecided ? Path(*std::ranges::find_if(host.binaries, couldBeIt)) : ownName, ""}};
}

/// A path to the contents that the programs that we start can open, and that leaves nothing behind.
Path inheritedFile(std::string_view contents) {
  const int descriptor = memfd_create("kernel", 0);
  if (descriptor < 0 || !writeAll(descriptor, contents))
    fail("cannot hand the kernel to the model: {}", std::strerror(errno));
  return fmt::format("/proc/self/fd/{}", descriptor);
}

} // namespace

bool isReadyForMncore(const Path &file) {
  return file.extension() == ".vsm" ||
         (file.extension() == ".bin" && isMnclBinaryOrNothingElse(file));
}

std::optional<MncoreFile> recogniseMncoreFile(const std::string &file, std::string_view language,
                                              const Words &includeFolders) {
  const Path suffix = Path(file).extension();
  if (language == "vsm" || (language.empty() && isReadyForMncore(file)))
    return MncoreFile{file, language.empty() && suffix == ".bin" ? Kind::Binary : Kind::Vsm};
  const bool mayBeSource =
      suffix == ".c" || suffix == ".cc" || suffix == ".cpp" || suffix == ".cxx";
  if (language != "mncl" && !(language.empty() && mayBeSource))
    return std::nullopt;
  MnclUse use = scanSource(file, {includeFolders.begin(), includeFolders.end()}).mncl;
  if (language.empty() && !use.includesDeviceHeader)
    return std::nullopt;
  return MncoreFile{file, Kind::Source, std::move(use.entries)};
}

MnclBinary openMnclBinary(const std::string &name, std::string_view contents) {
  try {
    return readMnclBinary(contents);
  } catch (const ContainerError &error) {
    fail("'{}': {}", name, error.what());
  }
}

SourceBuild compileMncl(const MnclJob &job) {
  SourceBuild build = compile(job);
  listIfAsked(build);
  return build;
}

SourceBuild buildMnclBinary(const BuildRequest &request, const MncoreFile &file,
                            const std::string &entry) {
  if (file.kind == Kind::Vsm)
    fail("'{}' is VSM text, which `crosslane run` and clCreateProgramWithIL take as it is",
         file.path);
  if (file.kind == Kind::Binary) {
    SourceBuild read{.succeeded = true, .output = readFile(file.path), .dependencies = {file.path}};
    openMnclBinary(file.path, read.output);
    return read;
  }
  const MnclJob job{file.path, entry, request.common.flags};
  SourceBuild build = reuseOrBuild(requestKey(job), [&] { return compile(job); });
  listIfAsked(build);
  return build;
}

Words provideMnclBinaries(const BuildRequest &request, const MnclUse &host, const Path &folder) {
  const size_t sourceCount =
      std::ranges::count(request.mncoreFiles, Kind::Source, &MncoreFile::kind);
  Words filesRead;
  for (const MncoreFile &source : request.mncoreFiles) {
    readSource(source.path);
    filesRead.push_back(source.path);
    if (source.kind != Kind::Source)
      continue; // The host opens it itself.
    for (const auto &[named, entry] : binariesOf(source, sourceCount, host, folder)) {
      const SourceBuild binary = buildMnclBinary(request, source, entry);
      append(filesRead, binary.dependencies);
      const Path file = placeIn(folder, named);
      if (tryReadFile(file) == binary.output)
        continue;
      if (exists(symlink_status(file)) && !holdsOurBinary(file))
        fail("refusing to overwrite '{}', which is no MNCL binary of Crosslane's; move it away, or "
             "work in another folder",
             file.native());
      replaceFile(file, binary.output);
    }
  }
  return filesRead;
}

Words commandWithoutHost(const BuildRequest &request, std::vector<Path> &inputs) {
  const MncoreFile &file = request.mncoreFiles.front();
  if (request.mncoreFiles.size() > 1)
    fail("only one MN-Core kernel can run without a host program");
  const Path runner = prefixDirectory() / "lib/crosslane-mncore-run";
  if (file.kind == Kind::Vsm) {
    readSource(file.path);
    inputs.push_back(absolute(Path(file.path)));
    return {runner, "vsm", file.path};
  }
  const SourceBuild binary = buildMnclBinary(request, file);
  for (const Path read : binary.dependencies)
    inputs.push_back(absolute(read));
  if (const KernelSignature kernel = readMnclBinary(binary.output).kernel;
      !kernel.arguments.empty())
    fail("the kernel '{}' takes arguments, so name its host program too", kernel.name);
  return {runner, "binary", inheritedFile(binary.output)};
}

} // namespace crosslane::cli
