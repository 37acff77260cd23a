#include "report/LoggedRun.h"

namespace crosslane::cli {
namespace {

using Rendering = LoggedRun;

TEST_F(Rendering, ARaceShowsBothLinesTheCureAndItsRepeatsFromEitherSide) {
  Finding mirrored = race();
  std::swap(mirrored.locations[0], mirrored.locations[1]);
  mirrored.count = 31;
  mirrored.process = 2;
  EXPECT_EQ(render({race(), mirrored}),
            R"(sum.cu:3:16: error: data race on shared memory 'tile[33]' [race]
    3 |     tile[t] += tile[t + 32];
      |                ^ read by thread (1,0,0)
sum.cu:1:11: note: written by thread (33,0,0)
    1 |   tile[t] = in[i];
      |           ^
hint: call __syncthreads() after line 1
31 more races between these two lines are not shown
)");
}

TEST_F(Rendering, WhereMemoryWasAllocatedDoesNotTellFindingsApart) {
  std::vector<Finding> entries;
  for (const uint32_t line : {1, 2}) {
    entries.push_back(errorAt("sum.cu", 3, line));
    entries.back().locations.push_back(at("sum.cu", line, 1, "allocated here"));
    entries.back().locations.back().identifies = false;
  }
  EXPECT_THAT(render(entries), EndsWith("\n1 more like it at this line\n"));
}

TEST_F(Rendering, ThePlaceIsTheInnermostInTheUsersCode) {
  Finding finding = errorAt("sum.cu", 3, 5);
  auto &places = finding.locations[0].places;
  places.insert(places.begin(), {{"/opt/x/lib/crosslane/toolkit/include/atomics.h", "", 9, 1},
                                 {"../include/math.h", "/usr/src", 9, 1},
                                 {"sum.cu", folder(), 0, 0}});
  places.push_back({"sum.cu", folder(), 1, 3, "outer"});
  const std::string text = render({finding});
  EXPECT_THAT(text, StartsWith("sum.cu:3:5: error:"));
  EXPECT_THAT(text, EndsWith("^ here\n        called from sum.cu:1:3 in 'outer'\n"));
}

TEST_F(Rendering, TheCaretAllowsForTabsWideLettersAndAByteOrderMark) {
  write("my dir/ü.cu", "\xEF\xBB\xBF"
                       "a = b;\r\n\t/*漢é*/ x;\r\n/*\xE9*/ y;\r\n");
  const std::string text = render(
      {errorAt("my dir/ü.cu", 1, 8), errorAt("my dir/ü.cu", 2, 12), errorAt("my dir/ü.cu", 3, 7)});
  EXPECT_THAT(text, StartsWith("my dir/ü.cu:1:5: error:"));
  EXPECT_THAT(text, HasSubstr("| a = b;\n      |     ^"));
  EXPECT_THAT(text, HasSubstr("|         /*漢é*/ x;\n      |                 ^"));
  EXPECT_THAT(text, HasSubstr("| /*<E9>*/ y;\n      |          ^"));
}

TEST_F(Rendering, ALongLineIsCutAroundTheCaret) {
  write("long.cu", std::string(5000, 'a') + "X" + std::string(5000, 'b'));
  EXPECT_THAT(render({errorAt("long.cu", 1, 5001)}),
              EndsWith("| ..." + std::string(40, 'a') + "X" + std::string(39, 'b') +
                       "...\n      | " + std::string(43, ' ') + "^ here\n"));
}

TEST_F(Rendering, ControlCharactersDoNotReachTheTerminal) {
  write("a\33.cu", "x\33[2J\a\xC2\x9B;\n");
  Finding finding = errorAt("a\33.cu", 1);
  finding.message = finding.hint = finding.locations[0].label = "\33[1m";
  const std::string text = render({finding});
  EXPECT_THAT(text, HasSubstr("x<U+001B>[2J<U+0007><U+009B>;"));
  EXPECT_THAT(text, Not(HasSubstr("\33")));
}

TEST_F(Rendering, WithoutItsSourceOrAnyPlaceAFindingKeepsItsWords) {
  EXPECT_EQ(render({errorAt("gone.cu", 7, 2), {.kind = kind::leak, .message = "lost"}}),
            "gone.cu:7:2: error: too far [out-of-bounds]\ngone.cu:7:2: note: here\n"
            "crosslane: error: lost [leak]\n");
}

TEST_F(Rendering, AFileIsNamedAsTheUserGaveIt) {
  const std::string path = folder() / "sum.cu";
  EXPECT_THAT(render({errorAt("sum.cu", 1)}, path), StartsWith(path + ":1:1:"));
  EXPECT_THAT(render({errorAt(path, 1)}), StartsWith("sum.cu:1:1:"));
}

TEST_F(Rendering, OnlyATerminalGetsColour) {
  stage("entries", {race()});
  const std::string onTerminal = R"(TERM=xterm python3 -c 'import pty
pty.spawn(["sh", "-c", "crosslane __render run <entries"])')";
  EXPECT_THAT(output("NO_COLOR= " + onTerminal), HasSubstr("\33[1;31merror:"));
  EXPECT_THAT(output("NO_COLOR=1 " + onTerminal), StartsWith("sum.cu:3:16: error:"));
}

class OpenClText : public LoggedRun {
protected:
  static constexpr const char *kernel = "kernel void k(global int *a) {\n  a[9] = 1;\n}\n";

  /// For an error at the line and column of a program with this text.
  [[nodiscard]] std::string renderIn(const std::string &text, uint32_t line, uint32_t column,
                                     const std::string &inputs = "") const {
    const std::string saved = "program-0123456789abcdef.cl";
    write("run/" + saved, text);
    Finding finding = errorAt(saved, line, column);
    finding.hint = "see line " + std::to_string(line);
    return render({finding}, inputs);
  }
};

TEST_F(OpenClText, IsUnnamedButShownWhenNoFileHoldsIt) {
  EXPECT_THAT(renderIn(kernel, 2, 8),
              StartsWith("<program>:2:8: error: too far [out-of-bounds]\n    2 |   a[9] = 1;\n"));
}

TEST_F(OpenClText, TakesTheNameOfAKernelFileEvenAfterAddedMacros) {
  write("k.cl", kernel);
  EXPECT_THAT(renderIn(kernel, 2, 8), StartsWith("k.cl:2:8:"));
  const std::string longer = std::string("#define A 1\n#define B 2\n") + kernel;
  EXPECT_THAT(renderIn(longer, 4, 8), StartsWith("k.cl:2:8:"));
  EXPECT_THAT(renderIn(longer, 1, 9), StartsWith("<program>:1:9:"));
}

TEST_F(OpenClText, IsFoundWithinAScriptAndHintsFollowItsLines) {
  write("app.py",
        "import os\r\n\r\nsrc = '''kernel void k(global int *a) {\r\n  a[9] = 1;\r\n}\r\n'''\r\n");
  const std::string text = renderIn(kernel, 2, 8, "app.py");
  EXPECT_THAT(text, StartsWith("app.py:4:8:"));
  EXPECT_THAT(text, EndsWith("hint: see line 4\n"));
  EXPECT_THAT(renderIn(kernel, 1, 13, "app.py"), StartsWith("app.py:3:22:"));
}

TEST_F(OpenClText, BothLinesOfARacesHintFollowTheScript) {
  const std::string saved = "program-0123456789abcdef.cl";
  write("run/" + saved, kernel);
  write("app.py", std::string(9, '\n') + "src = '''" + kernel + "'''\n");
  Finding finding = errorAt(saved, 1);
  finding.locations.push_back(at(saved, 2, 3));
  finding.hint = "call it between lines 1 and 2, for 1 and 2";
  EXPECT_THAT(render({finding}, "app.py"), EndsWith("between lines 10 and 11, for 1 and 2\n"));
}

} // namespace
} // namespace crosslane::cli
