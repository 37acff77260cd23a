#pragma once

#include "compiler/Compiler.h"
#include "ir/Container.h"

#include <gmock/gmock.h>

#include <filesystem>

namespace crosslane {

using testing::Contains;
using testing::ContainsRegex;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;

/// An empty folder for sources, and the compiler.
class Sources : public testing::Test {
protected:
  Sources();
  ~Sources() override;

  /// Returns the file's path.
  std::string write(const std::filesystem::path &name, std::string_view text);

  /// Writes the file, and compiles it in the language of its suffix.
  SourceBuild compile(const std::filesystem::path &name, std::string_view text, SourceJob job = {});

  /// The container of a source that must compile without a word.
  std::string containerOf(const std::filesystem::path &name, std::string_view text,
                          SourceJob job = {});

  /// The diagnostics of a source whose device code must not compile.
  std::string errorsOf(const std::filesystem::path &name, std::string_view text,
                       SourceJob job = {});

  std::filesystem::path folder;
};

std::string kernelIrOf(std::string_view container);

size_t occurrences(std::string_view text, std::string_view part);

} // namespace crosslane
