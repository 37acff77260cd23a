#include "cli/drivers/Driver.h"

#include "cli/building/Compile.h"
#include "cli/building/Link.h"
#include "cli/building/Outputs.h"
#include "cli/drivers/Banners.h"
#include "cli/drivers/MakeRules.h"
#include "cli/system/Failure.h"
#include "cli/system/Process.h"
#include "compiler/PtxImage.h"

#include <algorithm>

namespace crosslane::cli {
namespace {

/// Carries out an invocation that has files to work on.
class Driver {
public:
  explicit Driver(const Invocation &call) : call(call), plan(planBuild(call.request)) {}

  void run() {
    const bool stopsBeforeLinking = call.goal >= Goal::Objects;
    if (stopsBeforeLinking && plan.jobs.empty())
      fail("no source files");
    if (makesFileOfEach() && plan.jobs.size() > 1 && !call.output.empty())
      fail("-o names one object, but there are {} sources", plan.jobs.size());
    if (call.verbose)
      printSteps();
    if (call.dryRun)
      return;
    builds = compileAll(plan.jobs, compileAfresh);
    inputs = filesReadBy(plan, builds);
    if (call.dependencies.besideOutput && call.goal != Goal::Dependencies)
      writeRulesBesideOutputs();
    finish();
  }

private:
  [[nodiscard]] std::string outputOr(const Path &name) const {
    return call.output.empty() ? (call.outputFolder / name).string() : call.output;
  }

  [[nodiscard]] bool makesFileOfEach() const {
    return call.goal >= Goal::Objects && call.goal <= Goal::Ptx;
  }

  [[nodiscard]] Path defaultObject(size_t index) const {
    const std::string suffix = call.goal == Goal::Ptx          ? "ptx"
                               : call.goal == Goal::Containers ? call.containerSuffix
                                                               : "o";
    return call.outputFolder / Path(plan.jobs[index].path).filename().replace_extension(suffix);
  }

  [[nodiscard]] std::string objectOf(size_t index) const {
    return call.output.empty() ? defaultObject(index).string() : call.output;
  }

  [[nodiscard]] Linked linkedKind() const {
    if (call.goal == Goal::Archive)
      return Linked::Archive;
    return call.shared ? Linked::SharedLibrary : Linked::Executable;
  }

  [[nodiscard]] std::string linkedOutput() const {
    return outputOr(call.goal == Goal::Archive ? "a.a" : "a.out");
  }

  void printSteps() const {
    printCompileSteps(plan);
    if (call.goal > Goal::Archive)
      return;
    Words command = linkCommand(plan, linkedKind(), linkedOutput());
    for (size_t index = 0; index < plan.jobs.size(); ++index)
      *std::ranges::find(command, "") = defaultObject(index);
    printStep(command);
  }

  void writeBinary(const std::string &file, std::string_view contents) const {
    protectSources(file, inputs);
    writeFile(file, contents);
  }

  /// To stdout when there is no file.
  void writeText(const std::string &file, std::string_view text) const {
    if (file.empty() || file == "-") {
      fmt::print("{}", text);
      return;
    }
    protectInputs(file, inputs);
    writeFile(file, text);
  }

  [[nodiscard]] std::string ruleOf(size_t index, const std::string &target) const {
    return makeRule(target, plan.jobs[index].path, builds[index].dependencies, call.dependencies);
  }

  void writeRulesBesideOutputs() const {
    Words targets;
    for (size_t index = 0; index < builds.size(); ++index)
      targets.push_back(objectOf(index));
    const auto rule = [&](size_t index) { return ruleOf(index, targets[index]); };
    for (const auto &[file, rules] : ruleFilesOf(targets, rule, call.dependencies))
      writeText(file, rules);
  }

  void writeListing() const {
    const bool listsRules = call.goal == Goal::Dependencies;
    std::string text;
    for (size_t index = 0; index < builds.size(); ++index)
      text += listsRules ? ruleOf(index, defaultObject(index)) : builds[index].output;
    const std::string &rulesFile = call.dependencies.file;
    writeText(listsRules && !rulesFile.empty() ? rulesFile : call.output, text);
  }

  void writePreprocessedFiles() const {
    for (size_t index = 0; index < builds.size(); ++index)
      writeText(outputOr(Path(plan.jobs[index].path).filename() += call.preprocessedSuffix),
                builds[index].output);
  }

  /// The runtime links device code as it loads it, so this step's object has nothing to hold.
  void writeDeviceLinkObject() const {
    const SourceJob empty{.path = "/dev/null", .language = Language::C};
    writeBinary(outputOr("a_dlink.o"), compileAll({empty}, compileAfresh).front().output);
  }

  void linkAndRun() const {
    const std::string output = linkedOutput();
    protectSources(output, inputs);
    link(plan, builds, linkedKind(), output);
    if (call.goal != Goal::Run)
      return;
    Words command = {"." / Path(output)};
    append(command, call.runArguments);
    becomeCommand(command);
  }

  void finish() const {
    if (call.goal == Goal::Ptx)
      for (size_t index = 0; index < builds.size(); ++index)
        writeText(objectOf(index), ptxImageOf(builds[index].output));
    else if (makesFileOfEach())
      for (size_t index = 0; index < builds.size(); ++index)
        writeBinary(objectOf(index), builds[index].output);
    else if (call.goal == Goal::Preprocessed && !call.preprocessedSuffix.empty() &&
             call.output.empty())
      writePreprocessedFiles();
    else if (call.goal > Goal::Objects)
      writeListing();
    else if (call.goal == Goal::DeviceLink)
      writeDeviceLinkObject();
    else
      linkAndRun();
  }

  const Invocation &call;
  BuildPlan plan;
  std::vector<SourceBuild> builds;
  Words inputs;
};

} // namespace

int runDriver(Personality personality, const Words &arguments) {
  Invocation call = parseInvocation(personality, arguments);
  if (call.verbose)
    printSettings();
  if (call.goal == Goal::Preprocessed || call.goal == Goal::Dependencies)
    call.request.common.output = SourceOutput::Preprocessed;
  else if (call.goal == Goal::Containers || call.goal == Goal::Ptx)
    call.request.common.output = SourceOutput::Container;

  if (call.goal == Goal::Help)
    printHelp(personality);
  else if (call.goal == Goal::Version)
    printVersion(personality);
  else if (!hasHostFiles(call.request))
    fail("no input files; see --help");
  else
    Driver(call).run();
  return 0;
}

} // namespace crosslane::cli
