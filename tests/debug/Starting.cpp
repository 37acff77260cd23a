#include "debug/Debugger.h"

namespace crosslane::cli {
namespace {

using Starting = Debugger;

const std::string mirror = "mirror.cu";

TEST_F(Starting, NamesAndArgumentsReachTheProgramUntouchedAndNothingIsLeft) {
  write("naïve dir/it's.c", R"(#include <stdio.h>
int main(int count, char **words) {
  for (int index = 0; index < count; ++index)
    printf("<%s>", words[index]);
})");
  EXPECT_THAT(output(R"(export TMPDIR="$PWD/a tmp"; mkdir "$TMPDIR"
    crosslane debug -batch -nx -ex run "naïve dir/it's.c" -- '$HOME' 'a "b"' '' '*' -ex
    rmdir "$TMPDIR")"),
              HasSubstr(R"(<naïve dir/it's><$HOME><a "b"><><*><-ex>)"));
}

TEST_F(Starting, AScriptRunsCheckedUnlessToldOtherwise) {
  write("show", "#!/bin/sh\necho \"$1 $CROSSLANE_DEVICE ${CROSSLANE_CHECK:+checked}.\"\n");
  output("chmod +x show");
  EXPECT_THAT(session("./show -v", {"run"}), HasSubstr("-v reference checked.\n"));
  EXPECT_THAT(session("--no-check --args ./show 1", {"run"}), HasSubstr("1 reference .\n"));
}

TEST_F(Starting, GdbsCommandsRunInTheOrderGiven) {
  write("commands", "echo two\\n\n");
  EXPECT_EQ(output(R"(crosslane debug -batch -nx -ex 'echo one\n' --command commands \
                      --gdb=-ex --gdb='echo three\n' -ex 'echo [four,five]\n' true)"),
            "one\ntwo\nthree\n[four,five]\n");
}

TEST_F(Starting, CudaGdbDebugsAProgramBuiltWithoutDebugInformation) {
  EXPECT_TRUE(shows(output("nvcc mirror.cu -o app; cuda-gdb -batch -nx -ex 'break " +
                           at(mirror, "load") + " if t == 2' -ex run -ex 'print tile[t]' ./app"),
                    {"// load", "thread (2,0,0)", "= 4\n"}));
  EXPECT_THAT(output("cuda-gdb --version"), HasSubstr("GNU gdb"));
}

TEST_F(Starting, AnIdeCanBreakSwitchThreadsAndStep) {
  write("requests", "-break-insert -c \"t == 2\" " + at(mirror, "extra") + R"(
-gdb-set cuda software_preemption on
-exec-run
-cuda-focus-switch thread (1,0,0)
-stack-list-frames 0 0
-data-evaluate-expression threadIdx.x
-cuda-info-threads
-exec-next
-exec-next
-exec-next
-stack-list-variables --simple-values
-cuda-focus-query
-break-delete
-cuda-focus-switch lane 20
-exec-continue
-gdb-exit
)");
  const auto frameAt = [&](const char *tag) { return "line=\"" + line(mirror, tag) + '"'; };
  EXPECT_TRUE(shows(output("crosslane debug -nx --interpreter=mi3 mirror.cu <requests"),
                    {"has no effect", R"(*stopped,reason="breakpoint-hit")", frameAt("extra"),
                     "^done,CudaFocus={", "^done,stack=[", frameAt("extra"), R"(^done,value="1")",
                     "^done,threads=[{", "end-stepping-range", frameAt("barrier"),
                     "end-stepping-range", frameAt("load"), "end-stepping-range",
                     frameAt("shuffle"), R"({name="other",type="int",value="124"})",
                     R"x(threadIdx="(1,0,0)")x", "sum 20164\n", "exited-normally"}));
}

TEST_F(Starting, AnIdeIsToldTheKernelsFrameAtAFault) {
  write("requests", "-exec-arguments a\n-exec-run\n-exec-continue\n-gdb-exit\n");
  const std::string text =
      output("nvcc -g faults.cu -o app; cuda-gdb -nx --interpreter=mi2 ./app <requests");
  EXPECT_THAT(text, ContainsRegex(R"(\*stopped[^{]*frame=\{[^{]*func="fail")"));
  EXPECT_TRUE(shows(text, {"line=\"" + line("faults.cu", "assert") + '"', "cudaErrorAssert"}));
}

TEST_F(Starting, WhatCannotBeDebuggedIsNamed) {
  EXPECT_THAT(complaint("PATH=$TOOLKIT/bin crosslane debug mirror.cu"),
              HasSubstr("apt install gdb"));
  EXPECT_THAT(complaint("crosslane debug --device cpu mirror.cu"), HasSubstr("'reference'"));
  EXPECT_THAT(complaint("crosslane debug no-such-program"), HasSubstr("no-such-program"));
  EXPECT_THAT(session("true", {"set cuda nonsense on"}), HasSubstr("no setting 'nonsense'"));
}

} // namespace
} // namespace crosslane::cli
