#include "cli/building/SwiftHost.h"

#include "cli/building/CachedBuild.h"
#include "cli/building/SwiftCompiler.h"
#include "cli/system/Failure.h"
#include "cli/system/Process.h"

#include <algorithm>
#include <cstdio>

namespace crosslane::cli {
namespace {

Words translateFlags(const SourceJob &common) {
  Words flags;
  for (const auto &flag : common.hostFlags)
    if (flag == "-g")
      flags.push_back(flag);
    else if (flag.starts_with("-O"))
      flags.emplace_back(flag == "-O0" || flag == "-Og" ? "-Onone" : "-O");
  for (size_t at = 0; at + 1 < common.flags.size(); at += 2) {
    // Swift's conditions have no values, so a macro that has one is for the shaders alone.
    const auto &value = common.flags[at + 1];
    if (common.flags[at] == "-I" || value.find('=') == std::string::npos)
      append(flags, {common.flags[at], value});
  }
  return flags;
}

Words swiftCommand(const SwiftCompiler &compiler, const BuildRequest &request) {
  Words command = {compiler.program};
  append(command, translateFlags(request.common));
  std::ranges::transform(request.swiftFiles, std::back_inserter(command), asOperand);
  const BuildPlan plan = planBuild(request);
  if (!plan.jobs.empty())
    fail("'{}' cannot be compiled into a Swift host; make it an object with `crosslane build -c`",
         plan.jobs.front().path);
  for (const auto &argument : plan.linkArguments) {
    command.push_back(argument);
    if (argument.starts_with("-L"))
      append(command, {"-Xlinker", "-rpath", "-Xlinker", absolute(Path(argument.substr(2)))});
  }
  return command;
}

/// Swift does not tell us which modules and headers it read, so every one that it could is counted.
void addImportable(CacheKey &key, const Path &folder) {
  std::vector<Path> files;
  std::error_code error;
  for (std::filesystem::recursive_directory_iterator entry(folder, error), end;
       !error && entry != end; entry.increment(error))
    if (const Path suffix = entry->path().extension();
        suffix == ".h" || suffix == ".modulemap" || suffix == ".swiftmodule")
      files.push_back(entry->path());
  std::ranges::sort(files);
  for (const Path &file : files)
    key.add(file.native()).add(tryReadFile(file).value_or(""));
}

CacheKey hostKey(const SwiftCompiler &compiler, const Words &command) {
  CacheKey key = commandKey(command);
  key.add(swiftModuleIdentity(compiler)).add(std::filesystem::current_path().native());
  for (size_t at = 0; at + 1 < command.size(); ++at)
    if (command[at] == "-I")
      addImportable(key, command[at + 1]);
  return key;
}

} // namespace

MetalUse scanSwiftFiles(const BuildRequest &request) {
  MetalUse use;
  for (const auto &file : request.swiftFiles)
    use |= scanSource(file, {}).metal;
  return use;
}

std::string buildSwiftHost(const BuildRequest &request) {
  std::ranges::for_each(request.swiftFiles, readSource);
  const SwiftCompiler compiler = findSwiftCompiler();
  const Words command = swiftCommand(compiler, request);
  const Cache cache;
  const CacheKey key = hostKey(compiler, command);
  if (auto image = cache.load(key))
    return std::move(*image);

  const SwiftMetalModule module(compiler);
  const TemporaryDirectory scratch;
  // Swift names the main module after the output.
  const Path executable = scratch.path() / "main";
  Words complete = command;
  append(complete, module.flags());
  append(complete, {"-o", executable});
  const auto [status, messages] = runCaptured(complete);
  std::fputs(messages.c_str(), stderr);
  if (status != 0)
    fail("'{}' did not compile", request.swiftFiles.front());
  std::string image = readFile(executable);
  const bool inputsAreUnchanged = hostKey(compiler, command).text() == key.text();
  if (inputsAreUnchanged)
    cache.store(key, image);
  return image;
}

} // namespace crosslane::cli
