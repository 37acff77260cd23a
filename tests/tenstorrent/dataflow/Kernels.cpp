// Each file in right/ asserts its own results. So does each in buggy/ unless BUG is 1; then the
// lines that must be reported say `// KIND: WORDS OF THE REPORT`.
#include "workspace/Workspace.h"

#include <fmt/format.h>
#include <fstream>
#include <nlohmann/json.hpp>
#include <regex>

namespace crosslane::cli {
namespace {

const Path tests = CHECKOUT "/tests/tenstorrent/dataflow";
const std::string runner = "'" BUILD_TREE "/prefix/tests/tensix-runner' ";

std::vector<std::string> namesIn(const char *folder) {
  std::vector<std::string> names;
  for (const auto &entry : std::filesystem::directory_iterator(tests / folder))
    if (entry.path().extension() == ".cc")
      names.push_back(entry.path().stem());
  std::ranges::sort(names);
  return names;
}

struct Mark {
  std::string kind;
  std::string words;
};

std::map<int, Mark> marksIn(const Path &file) {
  const std::regex pattern("// ([a-z-]+): (.*)");
  std::map<int, Mark> marks;
  std::ifstream text(file);
  int number = 1;
  for (std::string line; std::getline(text, line); ++number)
    if (std::smatch match; std::regex_search(line, match, pattern))
      marks[number] = {match[1], match[2]};
  return marks;
}

class Tensix : public Workspace {
protected:
  /// The command for a file of the folder, or for a kernel's text.
  static std::string fileRun(const char *folder, const std::string &name) {
    return runner + "'" + (tests / folder / name).native() + ".cc'";
  }
  std::string textRun(const std::string &text) {
    write("k.cc", text);
    return runner + "k.cc";
  }

  nlohmann::json findingsOf(const std::string &command, int status) {
    const Outcome outcome = shell("crosslane check --deadlock-timeout 1 --json found " + command);
    EXPECT_EQ(outcome.status, status) << outcome.err;
    return nlohmann::json::parse(std::ifstream(folder() / "found"))["findings"];
  }
};

class RightKernel : public Tensix, public testing::WithParamInterface<std::string> {};
class BuggyKernel : public Tensix, public testing::WithParamInterface<std::string> {};

TEST_P(RightKernel, PassesOnBothChipsAndHasNoFindings) {
  const std::string command = fileRun("right", GetParam());
  EXPECT_EQ(output("CROSSLANE_THREADS=1 " + command), "PASS\n");
  EXPECT_EQ(output("CROSSLANE_THREADS=3 ARCH_NAME=blackhole " + command), "PASS\n");
  EXPECT_EQ(findingsOf(command, 0), nlohmann::json::array());
}

TEST_P(BuggyKernel, IsReportedAtItsLinesAndItsTwinIsClean) {
  const std::string command = fileRun("buggy", GetParam());
  EXPECT_EQ(findingsOf(command, 0), nlohmann::json::array());
  std::map<int, Mark> unseen = marksIn(tests / "buggy" / (GetParam() + ".cc"));
  ASSERT_FALSE(unseen.empty());
  for (const nlohmann::json &finding : findingsOf(command + " BUG", 66)) {
    const auto place = std::ranges::find_if(finding["locations"], [&](const auto &location) {
      return unseen.contains(location.value("line", 0));
    });
    ASSERT_NE(place, finding["locations"].end()) << finding.dump(1);
    const Mark mark = unseen.extract(place->value("line", 0)).mapped();
    EXPECT_EQ(finding["kind"], mark.kind);
    EXPECT_EQ(finding["severity"], "error");
    EXPECT_THAT(finding.dump(), HasSubstr(mark.words));
  }
  EXPECT_TRUE(unseen.empty());
}

constexpr auto ownName = [](const auto &file) { return file.param; };
INSTANTIATE_TEST_SUITE_P(Tensix, RightKernel, testing::ValuesIn(namesIn("right")), ownName);
INSTANTIATE_TEST_SUITE_P(Tensix, BuggyKernel, testing::ValuesIn(namesIn("buggy")), ownName);

TEST_F(Tensix, APlainRunReportsADeadlockToo) {
  EXPECT_THAT(complaint(fileRun("buggy", "counts_disagree") + " BUG"),
              testing::ContainsRegex("counts_disagree.cc:8: BRISC of core .[0-2],0. on device 0, "
                                     "like 2 more, waits for 1 page"));
}

TEST_F(Tensix, FaultsAndCompileErrorsNameTheirLines) {
  const std::pair<const char *, const char *> cases[] = {
      {"*(volatile int *)0x200000 = 1;", "0x200000 is outside L1"},
      {"volatile int *volatile none = nullptr; *none = 1;", "null or wild pointer"},
      {"ASSERT(get_arg_val<int>(0) == 1);", "'get_arg_val<int>(0) == 1' has failed"},
      {"cb_push_back(5, 1);", "has no circular buffer 5"},
      {"noc_async_read(get_noc_addr(0), MEM_L1_SIZE, 4);", "outside the L1 of core"},
      {"int x = oops;", "undeclared identifier 'oops'"},
      {"*new int = 1;", "'operator new(unsigned long)' is not defined"},
      {"get_compile_time_arg_val(1);", "the host gave a compile-time argument with this index"},
      {"constexpr auto x = get_compile_time_arg_val(1);",
       "the_host_gave_no_argument_with_this_index"}};
  for (const auto &[statement, words] : cases)
    EXPECT_THAT(
        complaint(textRun(fmt::format("// READER\nvoid kernel_main() {{\n{}\n}}", statement))),
        AllOf(HasSubstr(words), HasSubstr("k.cc:3")));
}

TEST_F(Tensix, WhatACardForgivesIsAWarning) {
  const std::pair<const char *, const char *> cases[] = {
      {"noc_async_read(dram().get_noc_addr(0, 32), slot, 32);", "would be misaligned on Blackhole"},
      {"noc_async_read(dram().get_noc_addr(0), slot + 4, 4);", "is misaligned"},
      {"noc_async_read_page(0, dram(), slot); DPRINT << *(int *)slot;", "used before the read"},
      {"noc_async_read(get_noc_addr(1, 6, dram().bank_base_address), slot, 32); "
       "noc_async_read_barrier(); ASSERT(*words(slot) == 1);",
       "DRAM bank 1, which only Grayskull has there"}};
  write("rig.h", "#include \"" + (tests / "rig.h").native() + "\"\n");
  for (const auto &[statements, words] : cases) {
    const std::string command = textRun(fmt::format(
        "#include \"rig.h\" // READER\nvoid kernel_main() {{ uint32_t slot = get_write_ptr(0);\n"
        "{}\nnoc_async_read_barrier(); }}",
        statements));
    const nlohmann::json findings = findingsOf("env TT_METAL_DPRINT_CORES=all " + command, 0);
    ASSERT_EQ(findings.size(), 1) << statements;
    EXPECT_THAT(findings[0].dump(), AllOf(HasSubstr(words), HasSubstr("warning")));
  }
}

TEST_F(Tensix, DprintHasBothFormsAndObeysItsVariables) {
  const std::string command = textRun(R"(// READER COMPUTE
    void kernel_main() {
      DPRINT_DATA0(DPRINT << SETW(4) << 42 << ' ' << HEX() << 255 << ' ' << FIXED()
                          << SETPRECISION(2) << BF16(0x3fc0) << ENDL());
      DPRINT_UNPACK({ DPRINT << TSLICE(0, 0, SliceRange::hw0_32_16()); });
      DPRINT_MATH("{} {:.1f} {:#x}\n", -1, 0.25f + 1, 16u);
      DPRINT_PACK(DPRINT("{}", "unended"));
    })");
  EXPECT_EQ(output("TT_METAL_DPRINT_CORES=1,0 " + command),
            "0:(x=1,y=0):NC:   42 ff 1.50\n0:(x=1,y=0):TR0: 0 0\n0:(x=1,y=0):TR0: 0 0\n"
            "0:(x=1,y=0):TR1: -1 1.2 0x10\n0:(x=1,y=0):TR2: unended\nPASS\n");
  EXPECT_EQ(output("TT_METAL_DPRINT_CORES='(0,0)-(1,0)' TT_METAL_DPRINT_RISCVS=BR+TR2 "
                   "TT_METAL_DPRINT_FILE=log "
                   "TT_METAL_DPRINT_PREPEND_DEVICE_CORE_RISC=0 " +
                   command + " && cat log"),
            "PASS\nunended\nunended\n");
  const Outcome silent = shell(command);
  EXPECT_EQ(silent.out, "PASS\n");
  EXPECT_THAT(silent.err, testing::MatchesRegex("[^\n]*set TT_METAL_DPRINT_CORES[^\n]*\n"));
  EXPECT_THAT(complaint("TT_METAL_DPRINT_CORES=first " + command),
              HasSubstr("takes values such as"));
}

TEST_F(Tensix, DprintShowsANullString) {
  const std::string command = textRun(R"(// READER
    void kernel_main() { DPRINT << static_cast<const char *>(nullptr) << ENDL(); })");
  EXPECT_EQ(output("TT_METAL_DPRINT_CORES=1,0 " + command), "0:(x=1,y=0):NC: (null)\nPASS\n");
}

} // namespace
} // namespace crosslane::cli
