#include "cli/drivers/MetalDriver.h"

#include "cli/building/Outputs.h"
#include "cli/building/Shaders.h"
#include "cli/drivers/Banners.h"
#include "cli/drivers/MakeRules.h"
#include "cli/system/Failure.h"

#include <algorithm>
#include <iostream>
#include <sstream>

namespace crosslane::cli {
namespace {

constexpr std::string_view standardStream = "-";

std::string readStandardInput() {
  std::ostringstream text;
  text << std::cin.rdbuf();
  return std::move(text).str();
}

class MetalDriver {
public:
  MetalDriver(const Invocation &call, bool takesSources) : call(call), takesSources(takesSources) {
    for (const auto &input : call.request.inputs)
      files.push_back(input.text);
  }

  void run() {
    if (files.empty())
      fail("no input files; see --help");
    if (call.goal == Goal::Objects && files.size() > 1 && !call.output.empty())
      fail("-o names one output, but there are {} sources", files.size());
    // Nothing is written until every input has proved good.
    for (const auto &file : files)
      units.push_back(load(file));
    if (call.goal == Goal::Objects)
      for (size_t index = 0; index < units.size(); ++index)
        writeBinary(outputOf(index), units[index].output);
    else if (links())
      writeBinary(outputOf(0), linkShaders(units).output);
    else if (call.goal != Goal::Diagnostics)
      writeListing();
    if (call.dependencies.besideOutput && call.goal != Goal::Dependencies)
      writeRulesBesideOutputs();
  }

private:
  [[nodiscard]] bool links() const { return call.goal == Goal::Executable; }

  [[nodiscard]] bool isSource(const std::string &file, std::string_view contents) const {
    if (call.allAreShaderSources || hasShaderSourceSuffix(file))
      return true;
    // Text has no null, and every library has.
    if (file == standardStream)
      return takesSources && contents.find('\0') == std::string_view::npos;
    if (!hasShaderLibrarySuffix(file) && contents.find('\0') == std::string_view::npos)
      fail("cannot tell what '{}' is from its suffix; for a source, say -x metal", file);
    return false;
  }

  [[nodiscard]] SourceBuild load(const std::string &file) const {
    const bool isPiped = file == standardStream;
    const std::string name = isPiped ? "<stdin>" : file;
    std::string contents = isPiped ? readStandardInput() : readFile(file);
    if (isPiped && contents.empty() && !takesSources)
      fail("the standard input is empty");
    if (!isSource(file, contents)) {
      requireShaderLibrary(name, contents);
      if (!links())
        fail("'{}' is compiled already", name);
      return {.succeeded = true, .output = std::move(contents), .dependencies = {file}};
    }
    if (!takesSources)
      fail("'{}' is a source; compile it with `xcrun metal -c`", name);
    MetalSourceJob job = isPiped ? call.request.shaderSettings : shaderJob(call.request, file);
    if (isPiped) {
      job.path = name;
      job.text = std::move(contents);
    }
    job.onlyPreprocesses = call.goal == Goal::Preprocessed || call.goal == Goal::Dependencies;
    if (call.verbose) {
      Words step = {"compile", "Metal", job.path};
      append(step, job.arguments);
      printStep(step);
    }
    return compileShader(job);
  }

  [[nodiscard]] std::string defaultObject(size_t index) const {
    return Path(files[index]).filename().replace_extension(".air");
  }

  [[nodiscard]] std::string outputOf(size_t index) const {
    if (!call.output.empty())
      return call.output;
    if (links())
      return "default.metallib";
    return files[index] == standardStream ? files[index] : defaultObject(index);
  }

  void write(const std::string &file, std::string_view contents) const {
    if (file == standardStream) {
      if (std::fwrite(contents.data(), 1, contents.size(), stdout) != contents.size())
        fail("cannot write to standard output");
      return;
    }
    protectInputs(file, filesReadBy(units));
    writeFile(file, contents);
  }

  void writeBinary(const std::string &file, std::string_view contents) const {
    protectSources(file, filesReadBy(units));
    write(file, contents);
  }

  [[nodiscard]] std::string ruleOf(size_t index, const std::string &target) const {
    return makeRule(target, files[index], units[index].dependencies, call.dependencies);
  }

  void writeListing() const {
    const bool listsRules = call.goal == Goal::Dependencies;
    std::string text;
    for (size_t index = 0; index < units.size(); ++index)
      text += listsRules ? ruleOf(index, defaultObject(index)) : units[index].output;
    const std::string &rulesFile = call.dependencies.file;
    const std::string &file = listsRules && !rulesFile.empty() ? rulesFile : call.output;
    write(file.empty() ? std::string(standardStream) : file, text);
  }

  void writeRulesBesideOutputs() const {
    Words targets;
    for (size_t index = 0; index < units.size(); ++index)
      targets.push_back(outputOf(index) == standardStream ? defaultObject(index) : outputOf(index));
    const auto rule = [&](size_t index) { return ruleOf(index, targets[index]); };
    for (const auto &[file, rules] : ruleFilesOf(targets, rule, call.dependencies))
      write(file, rules);
  }

  const Invocation &call;
  bool takesSources;
  Words files;
  std::vector<SourceBuild> units;
};

int runTool(const Words &arguments, bool takesSources) {
  const Invocation call = parseInvocation(Personality::Metal, arguments);
  if (call.goal == Goal::Help)
    printHelp(Personality::Metal);
  else if (call.goal == Goal::Version || (call.verbose && call.request.inputs.empty()))
    printVersion(Personality::Metal);
  else
    MetalDriver(call, takesSources).run();
  return 0;
}

} // namespace

int runMetal(const Words &arguments) { return runTool(arguments, /*takesSources=*/true); }

int runMetallib(const Words &arguments) { return runTool(arguments, /*takesSources=*/false); }

} // namespace crosslane::cli
