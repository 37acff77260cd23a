#pragma once

#include "cli/system/Files.h"

#include <gmock/gmock.h>

namespace crosslane::cli {

using testing::HasSubstr;
using testing::Not;

struct Outcome {
  int status = 0;
  std::string out;
  std::string err;
};

/// An empty folder and an empty cache, and a shell in which `crosslane` and the drivers are ours.
class Workspace : public testing::Test {
protected:
  Workspace();

  [[nodiscard]] Path folder() const { return root.path() / "work"; }

  void write(const Path &name, std::string_view contents) const;

  [[nodiscard]] Outcome shell(const std::string &script) const;

  /// The stdout of a script that must succeed.
  std::string output(const std::string &script) const;

  /// The stderr of a script that must fail, and print nothing to stdout.
  [[nodiscard]] std::string complaint(const std::string &script) const;

private:
  TemporaryDirectory root;
};

/// A C program, which compiles in a moment, that prints the expression.
std::string programPrinting(std::string_view expression, std::string_view prelude = "");

} // namespace crosslane::cli
