#include "cli/commands/Reports.h"

#include "cli/system/Failure.h"

#include <algorithm>
#include <fstream>

namespace crosslane::cli {
namespace {

using namespace reports;

/// As when the report's name was forgotten, and the next word took its place.
bool holdsCode(const Path &file) {
  if (std::error_code error; !is_regular_file(file, error))
    return false;
  std::string start(4, '\0');
  std::ifstream(file).read(start.data(), std::ssize(start));
  return hasSourceSuffix(file) || hasOpenClSuffix(file) || hasLinkableSuffix(file) ||
         hasShaderLibrarySuffix(file) || file.extension() == ".py" || start == "\177ELF" ||
         start.starts_with("#!");
}

} // namespace

std::list<ReportFile>
openReports(const std::vector<std::pair<std::string_view, std::string>> &named) {
  std::list<ReportFile> outputs;
  for (auto entry = named.begin(); entry != named.end(); ++entry) {
    const auto &[option, name] = *entry;
    if (name.empty())
      continue;
    if (holdsCode(name))
      fail("refusing to overwrite '{}', which is a source or a program", name);
    outputs.emplace_back(name);
    for (const auto &[earlierOption, earlier] : std::span(named.begin(), entry))
      if (earlier == name || isSameFile(earlier, name))
        fail("{} and {} both name '{}'", earlierOption, option, earlier);
  }
  return outputs;
}

void protect(const std::list<ReportFile> &outputs, const std::vector<Path> &inputs) {
  for (const ReportFile &output : outputs)
    if (std::ranges::any_of(inputs, [&](const Path &in) { return isSameFile(in, output.path); }))
      fail("refusing to overwrite '{}', which is an input of this run", output.name);
}

Words givenFiles(const ProgramRequest &request) {
  Words files;
  if (request.build) {
    files = request.build->kernelFiles;
    append(files, request.build->shaderFiles);
    append(files, request.build->swiftFiles);
    for (const MncoreFile &file : request.build->mncoreFiles)
      files.push_back(file.path);
    for (const Input &input : request.build->inputs)
      files.push_back(input.text);
  }
  append(files, request.words);
  std::erase_if(files, [](const std::string &word) { return !isPresent(word); });
  return files;
}

RunFiles describeFiles(const Words &given) {
  RunFiles files{.userFolder = std::filesystem::current_path(), .given = given};
  for (const Path file : given)
    files.inputs.push_back(absolute(file));
  return files;
}

} // namespace crosslane::cli
