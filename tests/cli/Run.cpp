#include "workspace/Workspace.h"

#include <csignal>

namespace crosslane::cli {
namespace {

using Running = Workspace;
using Building = Workspace;

TEST_F(Running, ArgumentsStreamsAndStatusPassThrough) {
  write("echo.c", R"(#include <stdio.h>
    int main(int argc, char **argv) {
      for (int i = 1; i < argc; ++i) printf("<%s>", argv[i]);
      fputc(getchar(), stderr);
      return 42;
    })");
  const Outcome outcome =
      shell("echo x | crosslane run echo.c -- 'a b' --help '' -- -std=c '[1,2]'");
  EXPECT_EQ(outcome.status, 42);
  EXPECT_EQ(outcome.out, "<a b><--help><><--><-std=c><[1,2]>");
  EXPECT_EQ(outcome.err, "x");
}

TEST_F(Running, ASignalEndsTheCommandAsItEndsTheProgram) {
  write("a.c", "#include <signal.h>\nint main(void) { raise(SIGUSR1); }");
  EXPECT_EQ(shell("exec crosslane run a.c").status, 128 + SIGUSR1);
}

TEST_F(Running, LeavesNothingBehind) {
  write("a.c", programPrinting("1"));
  EXPECT_EQ(output("mkdir tmp; TMPDIR=tmp crosslane run a.c; rmdir tmp; ls -A"), "1a.c\n");
}

TEST_F(Running, TakesCompilerFlagsAndMixedSources) {
  write("include/two.h", "#define TWO 2");
  write("main.c", programPrinting("TWO + SUM(1, 2) + year()", "#include <two.h>\nint year(void);"));
  write("other/main.cpp", "extern \"C\" int year() { return __cplusplus / 100; }");
  EXPECT_EQ(
      output("crosslane run -I include '-DSUM(a,b)=a+b' -O0 -std=c++20 main.c other/main.cpp"),
      "2025");
}

TEST_F(Running, FindsASharedLibraryWhereItWasLinkedFrom) {
  write("seven.c", "int seven(void) { return 7; }");
  write("a.c", programPrinting("seven()", "int seven(void);"));
  EXPECT_EQ(output("mkdir lib; crosslane build seven.c -o lib/libseven.so; "
                   "crosslane run a.c -Llib -lseven"),
            "7");
}

TEST_F(Running, HipWithOpenMpNeedsNoFlags) {
  write("main.cpp", R"(# include <hip/hip_runtime.h>
    #include <omp.h>
    __global__ void report() { printf("%d\n", warpSize); }
    int main() {
      int sum = 0;
    #pragma omp parallel for schedule(dynamic) reduction(+ : sum) num_threads(3)
      for (int i = 0; i < 10; ++i) sum += omp_get_num_threads();
      hipLaunchKernelGGL(report, 1, 1, 0, 0);
      return hipDeviceSynchronize() != hipSuccess || sum != 30;
    })");
  EXPECT_EQ(output("crosslane run main.cpp"), "32\n");
  EXPECT_EQ(output("crosslane run --offload-arch=gfx90a main.cpp"), "64\n");
}

TEST_F(Running, AnExecutableRunsAsItIsInOurEnvironment) {
  write("tool", "#!/bin/sh\ntest \"$HIP_PATH\" = \"$TOOLKIT\" && echo \"$CROSSLANE_DEVICE $1\"");
  EXPECT_EQ(output("chmod +x tool; crosslane run --device reference tool -- x"), "reference x\n");
}

TEST_F(Running, APythonFileGoesToTheInterpreter) {
  write("bin/python3", "#!/bin/sh\necho \"$@\"");
  write("a.py", "");
  EXPECT_EQ(output("chmod +x bin/*; PATH=$PWD/bin:$PATH crosslane run a.py -- x"), "./a.py x\n");
}

TEST_F(Running, ACompileErrorNamesTheFileAndLine) {
  write("my kernel.cu",
        "\xef\xbb\xbf// caf\xc3\xa9\r\n__global__ void k() {\r\n  missing();\r\n}\r\n");
  EXPECT_THAT(complaint("crosslane run 'my kernel.cu'"), HasSubstr("my kernel.cu:3:3: error"));
}

TEST_F(Running, ALinkErrorNamesTheSymbol) {
  write("a.c", programPrinting("nowhere()", "int nowhere(void);"));
  EXPECT_THAT(complaint("crosslane run a.c"), HasSubstr("nowhere"));
}

TEST_F(Running, FileNamesStayText) {
  for (const char *name :
       {"$(touch x) `touch y`; 'é\".c", "-o.c", "@a.c", "a,b [c].c", "new\nline.c"})
    write(name, programPrinting("1"));
  EXPECT_EQ(output("for f in ./*.c; do crosslane run \"$f\"; done; crosslane run @a.c; "
                   "crosslane build -o out -- -o.c; ./out; test ! -e x; test ! -e y"),
            "1111111");
}

TEST_F(Running, BadRequestsAreNamed) {
  write("a.c", programPrinting("1"));
  write("a.cl", "");
  write("notes.txt", "");
  write("wide.cu", "\xff\xfei");
  const std::pair<const char *, const char *> cases[] = {
      {"crosslane", "Usage"},
      {"crosslane walk", "unknown command 'walk'"},
      {"crosslane run", "FILE"},
      {"crosslane run gone.cu", "'gone.cu': No such file"},
      {"mkdir d.cu; crosslane run d.cu", "Not a regular file"},
      {"crosslane run a.c 100", "after --"},
      {"crosslane run notes.txt", "--language"},
      {"crosslane run a.cl", "name the host program too"},
      {"nvcc a.cl", "built by its host program"},
      {"crosslane run wide.cu", "UTF-16"},
      {"crosslane run --frobnicate a.c", "--frobnicate"},
      {"crosslane run --language cobol a.c", "cobol"},
      {"crosslane run --warp-size 48 a.c", "48"},
      {"crosslane run --device abacus a.c", "abacus"},
      {"CROSSLANE_DEVICE=abacus crosslane run a.c", "reference"},
      {"PATH=$TOOLKIT/bin crosslane run a.c", "C++ compiler"},
      {"crosslane build a.c", "--output"},
      {"crosslane build a.c -o no/such/folder", "no/such/folder"},
  };
  for (const auto &[script, cause] : cases)
    EXPECT_THAT(complaint(script), HasSubstr(cause)) << script;
}

TEST_F(Building, ObjectsAndArchivesLinkIntoAProgramThatNeedsNoEnvironment) {
  write("one.c", "int one(void) { return 1; }");
  write("two.c", "int two(void) { return 2; }");
  write("a.c", programPrinting("one() + two()", "int one(void), two(void);"));
  EXPECT_EQ(output("crosslane build a.c one.c -o both.o; crosslane build two.c -o libtwo.a; "
                   "crosslane build both.o libtwo.a -o a; env -i ./a"),
            "3");
}

TEST_F(Building, NeverOverwritesASource) {
  const std::string source = programPrinting("1", "#include \"table\"");
  write("a.c", source);
  write("b.cu", "kept");
  write("table", "// kept");
  output("ln -s a.c link");
  for (const char *command : {"crosslane build a.c", "nvcc a.c", "hipcc -c a.c"})
    for (const char *target : {"a.c", "link", "table", "b.cu"})
      EXPECT_THAT(complaint(std::string(command) + " -o " + target), HasSubstr("refusing"));
  EXPECT_THAT(complaint("nvcc -E a.c -o a.c"), HasSubstr("refusing"));
  EXPECT_EQ(output("cat a.c b.cu table"), source + "kept// kept");
}

} // namespace
} // namespace crosslane::cli
