#include "cli/commands/SourceOptions.h"

#include "cli/building/Mncore.h"
#include "cli/commands/Commands.h"
#include "cli/drivers/Invocation.h"
#include "cli/system/Failure.h"
#include "cli/system/Process.h"
#include "support/Prefix.h"

namespace crosslane::cli {
namespace {

constexpr std::string_view oneDashOptions[] = {"-std", "-cl-std", "-fopenmp",    "-shared", "-rdc",
                                               "-ex",  "-iex",    "-command",    "-batch",  "-nx",
                                               "-tui", "-i",      "-interpreter"};

using Word = Words::const_iterator;

/// The next word that is neither an option nor an option's value. `--` is one.
Word findOperand(const CLI::App &app, Word word, Word end) {
  for (; word != end && word->starts_with('-') && *word != "--"; ++word) {
    const CLI::Option *option = app.get_option_no_throw(withTwoDashes(*word));
    if (option != nullptr && option->get_items_expected_min() > 0 && word + 1 != end)
      ++word;
  }
  return word;
}

/// Whether the words up to `--` or the end are long options of ours, and so not a program's.
bool areOurOptions(const CLI::App &app, Word word, Word end) {
  const auto isForeign = [&](const std::string &text) {
    return text.starts_with('-') && (!text.starts_with("--") || text == "--help" ||
                                     !app.get_option_no_throw(text.substr(0, text.find('='))));
  };
  const auto mark = std::find(word, end, "--");
  return findOperand(app, word, mark) == mark && std::none_of(word, mark, isForeign);
}

} // namespace

void parse(CLI::App &app, Words arguments) {
  std::ranges::reverse(arguments);
  app.parse(arguments);
}

std::string withTwoDashes(const std::string &word) {
  return std::ranges::count(oneDashOptions, word.substr(0, word.find('='))) != 0 ? "-" + word
                                                                                 : word;
}

void addDeviceOption(CLI::App &app, std::string &device) {
  app.add_option("--device", device, "Where kernels run; see `crosslane devices`")
      ->type_name("NAME");
}

SourceOptions::SourceOptions(CLI::App &app) : app(app) {
  app.option_defaults()->multi_option_policy(CLI::MultiOptionPolicy::TakeLast);
  app.add_option("FILE", files, "Sources, objects and libraries")->required()->take_all();
  app.add_option("-x,--language", language,
                 "cuda, hip, opencl, metal, swift, mncl, vsm, c++ or c; by default each file tells")
      ->type_name("NAME");
  addList("-I", includeFolders, "FOLDER", "Searches for headers there");
  addList("-D", macros, "NAME[=VALUE]", "Defines a macro");
  app.add_option("-O", optimisation, "Optimises host code (default 2); kernels always are")
      ->check(CLI::IsMember({"0", "1", "2", "3", "s", "z", "g", "fast"}));
  app.add_flag("-g", debugInformation, "Gives host code debug information");
  app.add_option("--std,--cl-std", request.standard, "The language standard, as in -std=c++20")
      ->type_name("NAME");
  app.add_option("--cl-options", request.openClOptions, "Build options for OpenCL kernels")
      ->type_name("TEXT");
  app.add_option("--metal-options", metalOptions, "Options of `xcrun metal`, for Metal shaders")
      ->type_name("TEXT");
  app.add_flag("--fopenmp", request.openMp, "Turns OpenMP on, as omp.h or an omp pragma does");
  app.add_flag("--fast-math", request.common.fastMath, "Trades accuracy for speed in kernels");
  app.add_flag("--rdc", request.common.relocatable, "Links device code across files");
  app.add_option("--warp-size", warpSize, "HIP's warp size (default 32)")
      ->check(CLI::IsMember({32, 64}));
  addList("--offload-arch", request.architectures, "GPU",
          "Sets __CUDA_ARCH__ (sm_70) or HIP's warp size (gfx90a)")
      ->delimiter(',');
}

void SourceOptions::addLinkOptions() {
  addList("-l", libraries, "LIBRARY", "Links with the library");
  addList("-L", libraryFolders, "FOLDER", "Searches for libraries there");
}

BuildRequest SourceOptions::read(Words arguments) {
  std::ranges::transform(arguments, arguments.begin(), withTwoDashes);
  parse(app, arguments);
  addInputs();
  addFlags();
  addShaderSettings();
  if (warpSize != 0)
    request.warpSize = warpSize;
  return request;
}

CLI::Option *SourceOptions::addList(const char *name, Words &values, const char *type,
                                    const char *help) {
  return app.add_option(name, values, help)->type_name(type)->allow_extra_args(false)->take_all();
}

void SourceOptions::addFile(const std::string &file) {
  if (auto recognised = recogniseMncoreFile(file, language, includeFolders))
    request.mncoreFiles.push_back(std::move(*recognised));
  else if (namesOpenCl(language) || hasOpenClSuffix(file))
    request.kernelFiles.push_back(file);
  else if (namesMetal(language) || hasShaderSourceSuffix(file) || hasShaderLibrarySuffix(file))
    request.shaderFiles.push_back(file);
  else if (namesSwift(language) || hasSwiftSuffix(file))
    request.swiftFiles.push_back(file);
  else if (language.empty())
    request.inputs.push_back({.text = file});
  else
    request.inputs.push_back({.text = file, .language = parseLanguage(language)});
}

void SourceOptions::addInputs() {
  for (const auto &file : files)
    addFile(file);
  for (const auto &folder : libraryFolders)
    request.inputs.push_back({"-L" + folder, Input::Kind::LinkerFlag});
  for (const auto &library : libraries)
    request.inputs.push_back({"-l" + library, Input::Kind::LinkerFlag});
}

void SourceOptions::addFlags() {
  SourceJob &job = request.common;
  for (const auto &folder : includeFolders)
    append(job.flags, {"-I", folder});
  for (const auto &macro : macros)
    append(job.flags, {"-D", macro});
  job.hostFlags.push_back("-O" + optimisation);
  if (debugInformation)
    job.hostFlags.emplace_back("-g");
  job.flushDenormals = job.fastMath;
}

void SourceOptions::addShaderSettings() {
  Words words = request.common.flags;
  if (request.standard.find("metal") != std::string::npos)
    words.push_back("-std=" + std::exchange(request.standard, ""));
  append(words, splitQuoted(metalOptions));
  const Invocation call = parseInvocation(Personality::Metal, words);
  if (call.goal != Goal::Executable || !call.output.empty() || hasHostFiles(call.request))
    fail("--metal-options takes only options that say how to compile, and no files");
  request.shaderSettings = call.request.shaderSettings;
}

ProgramRequest readProgramOrCommand(CLI::App &app, const Words &arguments) {
  std::string device;
  addDeviceOption(app, device);
  SourceOptions options(app);
  options.addLinkOptions();
  app.get_option("FILE")->required(false)->description(
      "Sources, objects and libraries; or a program, a script or any command");
  app.footer("Arguments after -- go to the program. So do those after a command.");

  const auto end = arguments.end();
  const auto first = findOperand(app, arguments.begin(), end);
  const auto isLanguage = [](const std::string &word) {
    return word.starts_with("-x") || word.starts_with("--language");
  };
  auto rest = first;
  if (first != end && *first != "--") {
    const bool isBuilt = hasSourceSuffix(*first) || hasLinkableSuffix(*first) ||
                         hasShaderLibrarySuffix(*first) || isReadyForMncore(*first) ||
                         std::any_of(arguments.begin(), first, isLanguage);
    if (!isBuilt && !readyCommand(*first).empty())
      rest = areOurOptions(app, first + 1, end) ? std::find(first, end, "--") : first + 1;
    else if (isBuilt || (isPresent(*first) && !findProgram(*first))) // Its suffix may be odd.
      rest = std::find(first, end, "--");
  }
  ProgramRequest request{options.read({arguments.begin(), rest}),
                         {rest != end && *rest == "--" ? rest + 1 : rest, end}};
  if (rest == first)
    request.build.reset();
  if (!request.build && request.words.empty())
    throw CLI::RequiredError("A file or a command");
  selectDevice(device);
  return request;
}

} // namespace crosslane::cli
