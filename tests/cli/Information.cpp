#include "workspace/Workspace.h"

namespace crosslane::cli {
namespace {

using testing::AllOf;
using testing::ContainsRegex;

using Command = Workspace;

TEST_F(Command, HelpListsEveryCommandAndItsOptions) {
  const std::string overview = output("crosslane --help");
  for (const std::string name :
       {"run", "debug", "build", "exec", "env", "inspect", "devices", "doctor"}) {
    EXPECT_THAT(overview, HasSubstr("  " + name + " "));
    EXPECT_THAT(output("crosslane " + name + " --help"), HasSubstr("Usage: crosslane " + name));
  }
  EXPECT_THAT(output("crosslane --version"), ContainsRegex("^crosslane [0-9]+\\.[0-9]+"));
}

TEST_F(Command, ExecHandsOverItsArgumentsUntouched) {
  EXPECT_EQ(output("crosslane exec printf '<%s>' --help --device '' -- '[a,b]' '$HOME'"),
            "<--help><--device><><--><[a,b]><$HOME>");
  EXPECT_EQ(output("crosslane exec --device reference -- printenv CROSSLANE_DEVICE"),
            "reference\n");
  EXPECT_EQ(shell("crosslane exec sh -c 'exit 9'").status, 9);
  EXPECT_EQ(shell("crosslane exec no-such-program").status, 127);
}

TEST_F(Command, EnvGivesAShellWhatExecSets) {
  EXPECT_EQ(output(R"sh(export CMAKE_PREFIX_PATH="it's \$(false)"
    crosslane exec env | grep -v ^_= | sort >expected
    eval "$(crosslane env)"; eval "$(crosslane env)"
    env | grep -v ^_= | sort | diff expected -
    test -x "$HIP_PATH/bin/hipcc" && echo "${CMAKE_PREFIX_PATH#*:}")sh"),
            "it's $(false)\n");
}

TEST_F(Command, DevicesMarksTheSelectedOne) {
  EXPECT_THAT(output("crosslane devices"),
              AllOf(HasSubstr("cpu (selected)"), HasSubstr("reference")));
  EXPECT_THAT(output("CROSSLANE_DEVICE=reference crosslane devices"),
              HasSubstr("reference (selected)"));
}

TEST_F(Command, DoctorFindsASoundInstallationSound) {
  EXPECT_THAT(output("crosslane doctor"), Not(HasSubstr("PROBLEM")));
}

TEST_F(Command, DoctorNamesEachProblemAndItsRemedy) {
  write("file", "");
  const Outcome outcome =
      shell("PATH=$TOOLKIT/bin CROSSLANE_CACHE_DIR=file/cache crosslane doctor");
  EXPECT_EQ(outcome.status, 1);
  EXPECT_THAT(outcome.out, AllOf(HasSubstr("PROBLEM  linker"), HasSubstr("apt install g++"),
                                 HasSubstr("PROBLEM  cache"), HasSubstr("ok       installation")));
}

TEST_F(Command, InspectDescribesASourceAndWhatIsBuiltFromIt) {
  write("a.cu", R"(__constant__ float weights[4];
    __global__ void reverse(float *data, int count) {
      __shared__ float tile[512];
      tile[threadIdx.x] = data[threadIdx.x] * weights[0];
      __syncthreads();
      data[threadIdx.x] = tile[count - threadIdx.x];
    }
    __global__ void idle() {})");
  const auto described =
      AllOf(HasSubstr("kernel reverse"), HasSubstr("a.cu:2"), HasSubstr("count (4 bytes"),
            HasSubstr("2 KiB"), HasSubstr("weights (16 bytes)"), ContainsRegex("engine +vector"));
  EXPECT_THAT(output("crosslane inspect a.cu"), described);
  EXPECT_THAT(output("crosslane build a.cu -o a.so; crosslane inspect --block 64,1 a.so"),
              described);
  EXPECT_THAT(output("crosslane inspect --kernel idle --device reference a.so"),
              AllOf(Not(HasSubstr("reverse")), ContainsRegex("engine +reference")));
  EXPECT_THAT(output("crosslane inspect --ir a.so"), HasSubstr("ptx_kernel"));
  EXPECT_THAT(output("crosslane inspect --asm a.so"), HasSubstr("crosslane.entry"));
  EXPECT_THAT(output("crosslane inspect --ptx a.so"),
              AllOf(HasSubstr(".entry"), HasSubstr(".const")));
  EXPECT_THAT(complaint("crosslane inspect --kernel absent a.so"), HasSubstr("absent"));
  EXPECT_THAT(complaint("crosslane inspect --block 1,2,3,4 a.so"), HasSubstr("--block"));
  EXPECT_THAT(complaint("crosslane inspect /bin/sh"), HasSubstr("no Crosslane kernels"));
}

TEST_F(Command, WhatCannotBeGivenIsRefusedAndNotLeftOut) {
  output("cp \"$CHECKOUT\"/examples/library/add.* .");
  EXPECT_THAT(complaint("crosslane inspect --ptx --asm add.cu"), HasSubstr("excludes"));
  EXPECT_THAT(complaint("crosslane inspect --ptx add.c"), HasSubstr("has no PTX"));
  EXPECT_THAT(complaint("crosslane build add.c add.cl -o add.bin"), HasSubstr("cannot share"));
}

} // namespace
} // namespace crosslane::cli
