#pragma once

#include "workspace/Workspace.h"

namespace crosslane::cli {

using testing::ContainsRegex;

/// A workspace with a copy of programs/, in which a real gdb runs. Skipped without one.
class Debugger : public Workspace {
protected:
  void SetUp() override;

  /// The number of the line that ends in "// TAG".
  [[nodiscard]] std::string line(const std::string &file, const std::string &tag) const;
  /// "FILE:LINE" of that line.
  [[nodiscard]] std::string at(const std::string &file, const std::string &tag) const;

  /// All that gdb and the program print, when `crosslane debug ARGUMENTS` runs the commands.
  [[nodiscard]] std::string session(const std::string &arguments,
                                    const std::vector<std::string> &commands) const;
};

/// Whether the text holds all the pieces, one after another.
testing::AssertionResult shows(const std::string &text, const std::vector<std::string> &pieces);

} // namespace crosslane::cli
