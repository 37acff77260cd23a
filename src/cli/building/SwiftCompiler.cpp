#include "cli/building/SwiftCompiler.h"

#include "cli/system/Failure.h"
#include "cli/system/Process.h"
#include "support/BuildCache.h"
#include "support/Prefix.h"

#include <algorithm>

namespace crosslane::cli {
namespace {

/// The compiled module names this library, so only a program that imports it links it.
constexpr const char *libraryName = "crosslane-metal-swift";

Path sourceDirectory() { return resourceDirectory() / "swift"; }

Words moduleSources() {
  Words sources;
  for (const auto &entry : std::filesystem::directory_iterator(sourceDirectory()))
    if (entry.path().extension() == ".swift")
      sources.push_back(entry.path());
  std::ranges::sort(sources);
  return sources;
}

void runStep(const Words &command) {
  if (const auto [status, messages] = runCaptured(command); status != 0)
    fail("'{}' could not build the Swift module Metal:\n{}", command.front(), messages);
}

} // namespace

SwiftCompiler findSwiftCompiler() {
  const auto program = findForeignProgram("swiftc");
  if (!program)
    fail("Swift hosts need a Swift compiler, and no swiftc is in PATH; on Debian 13 or Ubuntu, "
         "run: sudo apt install swiftlang");
  auto [status, version] = runCaptured({*program, "--version"});
  if (status != 0)
    fail("'{} --version' failed:\n{}", program->native(), version);
  return {*program, std::move(version)};
}

std::string swiftModuleIdentity(const SwiftCompiler &compiler) {
  CacheKey key;
  key.add("swift module").add(CROSSLANE_VERSION).add(prefixDirectory().native());
  key.add(canonical(compiler.program).native()).add(compiler.version);
  addFile(key, toolkitDirectory() / "include/crosslane/metal.h");
  for (const auto &source : moduleSources())
    addFile(key, source);
  return key.text();
}

SwiftMetalModule::SwiftMetalModule(const SwiftCompiler &compiler) {
  const Path interface = folder.path() / "Metal.swiftmodule";
  const Path archive = folder.path() / fmt::format("lib{}.a", libraryName);
  // Both files are one entry, so they always come from the same build.
  const Cache cache;
  const CacheKey key = CacheKey().add(swiftModuleIdentity(compiler));
  if (const auto entry = cache.load(key)) {
    const size_t start = entry->find('\n') + 1;
    const size_t interfaceSize = std::stoull(entry->substr(0, start));
    writeFile(interface, std::string_view(*entry).substr(start, interfaceSize));
    writeFile(archive, std::string_view(*entry).substr(start + interfaceSize));
    return;
  }

  const Path object = folder.path() / "Metal.o";
  Words command = {compiler.program, "-O", "-wmo", "-parse-as-library", "-swift-version", "5"};
  append(command, {"-module-name", "Metal", "-module-link-name", libraryName});
  append(command, {"-I", sourceDirectory(), "-emit-module-path", interface, "-c", "-o", object});
  append(command, moduleSources());
  runStep(command);
  runStep({"ar", "qcs", archive, object});
  const std::string interfaceBytes = readFile(interface);
  cache.store(key, fmt::format("{}\n", interfaceBytes.size()) + interfaceBytes + readFile(archive));
}

Words SwiftMetalModule::flags() const {
  const Path libraries = toolkitDirectory() / "lib64";
  Words flags = {"-I", folder.path(), "-I", sourceDirectory(), "-L", folder.path()};
  append(flags, {"-L", libraries, "-Xlinker", "-rpath", "-Xlinker", libraries});
  return flags;
}

} // namespace crosslane::cli
