// The part of a command line that says what to build or run, which most commands share.
#pragma once

#include "cli/commands/Program.h"

#include <CLI/CLI.hpp>

namespace crosslane::cli {

void parse(CLI::App &app, Words arguments);

/// Spells the options that compilers and gdb give one dash as CLI11 wants them.
std::string withTwoDashes(const std::string &word);

void addDeviceOption(CLI::App &app, std::string &device);

/// The options of the commands that compile.
class SourceOptions {
public:
  explicit SourceOptions(CLI::App &app);

  void addLinkOptions();
  BuildRequest read(Words arguments);

private:
  CLI::Option *addList(const char *name, Words &values, const char *type, const char *help);
  void addFile(const std::string &file);
  void addInputs();
  void addFlags();
  void addShaderSettings();

  CLI::App &app;
  BuildRequest request;
  Words files, includeFolders, macros, libraries, libraryFolders;
  std::string language;
  std::string metalOptions;
  std::string optimisation = "2";
  uint32_t warpSize = 0;
  bool debugInformation = false;
};

/// Reads what `run` takes, or else options and then any command. The caller has added its own
/// options.
ProgramRequest readProgramOrCommand(CLI::App &app, const Words &arguments);

} // namespace crosslane::cli
