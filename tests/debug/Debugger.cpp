#include "debug/Debugger.h"

#include "cli/system/Process.h"

#include <algorithm>

namespace crosslane::cli {

void Debugger::SetUp() {
  if (!findProgram("gdb"))
    GTEST_SKIP() << "gdb is not installed";
  copy(Path(CHECKOUT) / "tests/debug/programs", folder());
}

std::string Debugger::line(const std::string &file, const std::string &tag) const {
  const std::string text = readFile(folder() / file);
  const size_t place = text.find("// " + tag + "\n");
  EXPECT_NE(place, std::string::npos) << tag;
  return std::to_string(std::ranges::count(text.substr(0, place), '\n') + 1);
}

std::string Debugger::at(const std::string &file, const std::string &tag) const {
  return file + ":" + line(file, tag);
}

std::string Debugger::session(const std::string &arguments, const Words &commands) const {
  Words options = {"-batch", "-nx"};
  for (const std::string &command : commands)
    append(options, {"-ex", command});
  const Outcome outcome =
      shell("crosslane debug " + joinForShell(options) + " " + arguments + " 2>&1");
  EXPECT_THAT(outcome.out, Not(HasSubstr("Python Exception")));
  EXPECT_THAT(outcome.out, Not(HasSubstr("internal to GDB")));
  return outcome.out;
}

testing::AssertionResult shows(const std::string &text, const Words &pieces) {
  size_t place = 0;
  for (const std::string &piece : pieces) {
    place = text.find(piece, place);
    if (place == std::string::npos)
      return testing::AssertionFailure() << "no '" << piece << "' in its turn in:\n" << text;
    place += piece.size();
  }
  return testing::AssertionSuccess();
}

} // namespace crosslane::cli
