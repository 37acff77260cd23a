#include "cli/drivers/Invocation.h"
#include "workspace/Workspace.h"

namespace crosslane::cli {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::IsSupersetOf;
using testing::StartsWith;

Invocation nvcc(std::string_view line) {
  return parseInvocation(Personality::Nvcc, splitQuoted(line));
}

Invocation hipcc(std::string_view line) {
  return parseInvocation(Personality::Hipcc, splitQuoted(line));
}

Words inputsOf(const Invocation &call) {
  Words words;
  for (const auto &input : call.request.inputs)
    words.push_back(input.text);
  return words;
}

TEST(DriverOptions, TakeOneDashOrTwoAndEqualsOrASpace) {
  for (const char *line :
       {"-arch=sm_70", "-arch sm_70", "--gpu-architecture=sm_70", "--arch sm_70"})
    EXPECT_THAT(nvcc(line).request.architectures, ElementsAre("sm_70")) << line;
  for (const char *line : {"-Ia", "-I a", "-I=a", "--include-path a"})
    EXPECT_THAT(nvcc(line).request.common.flags, IsSupersetOf({"-I", "a"})) << line;
  for (const char *line : {"-O2", "-O 2", "--optimize=2", "-Xcompiler -O2"})
    EXPECT_EQ(nvcc(line).request.common.hostFlags.back(), "-O2") << line;
}

TEST(DriverOptions, GeneratedCodeListsGiveArchitectures) {
  EXPECT_THAT(nvcc("-gencode arch=compute_60,code=sm_60 "
                   "--generate-code=code=[sm_75,compute_75],arch=compute_75")
                  .request.architectures,
              ElementsAre("compute_60", "compute_75"));
}

TEST(DriverOptions, AWholeNameWinsOverTheStartOfOne) {
  const Invocation call = nvcc("-lineinfo -lm,dl -maxrregcount 32 -ftz=true -odir out -m64");
  EXPECT_THAT(inputsOf(call), ElementsAre("-lm", "-ldl"));
  EXPECT_EQ(call.outputFolder, "out");
  EXPECT_TRUE(call.request.common.flushDenormals);
}

TEST(DriverOptions, HostOptionsGoWhereTheyBelong) {
  const Invocation call = nvcc("-Xcompiler='-fopenmp -DN=1,-ffast-math -Wl,-rpath,x'");
  EXPECT_TRUE(call.request.openMp);
  EXPECT_THAT(call.request.common.flags, Contains("N=1"));
  EXPECT_THAT(call.request.common.hostFlags, Contains("-ffast-math"));
  EXPECT_FALSE(call.request.common.fastMath);
  EXPECT_THAT(inputsOf(call), ElementsAre("-Wl,-rpath,x"));
}

TEST(DriverOptions, ArithmeticModesReachTheJob) {
  const SourceJob fast = nvcc("--use_fast_math").request.common;
  EXPECT_TRUE(fast.fastMath && fast.flushDenormals);
  EXPECT_FALSE(nvcc("-fmad false").request.common.fuseMultiplyAdd);
  EXPECT_TRUE(hipcc("-ffast-math").request.common.fastMath);
  EXPECT_FALSE(hipcc("-ffp-contract=off").request.common.fuseMultiplyAdd);
}

TEST(DriverOptions, HipccTakesNvccsToo) {
  const Invocation call = hipcc("-arch=sm_60 -Xcompiler -Wall -Werror -O -dc a.cu");
  EXPECT_THAT(inputsOf(call), ElementsAre("a.cu"));
  EXPECT_TRUE(call.request.common.relocatable);
  EXPECT_THAT(call.request.common.flags, IsSupersetOf({"-Wall", "-Werror"}));
}

TEST(DriverOptions, OnlyNvccsLanguageReachesBackwards) {
  EXPECT_EQ(nvcc("a.cpp -x cu").request.inputs[0].language, Language::Cuda);
  EXPECT_EQ(hipcc("a.cpp -x c").request.inputs[0].language, std::nullopt);
}

using Drivers = Workspace;

TEST_F(Drivers, SayFirstThatTheyAreOurs) {
  EXPECT_THAT(output("nvcc --version"), StartsWith("Crosslane"));
  EXPECT_THAT(output("hipcc --version"), StartsWith("Crosslane"));
}

TEST_F(Drivers, ClaimTheReleasesThatTheHeadersDo) {
  write("a.c", R"(#include <cuda_runtime_api.h>
    #include <hip/hip_version.h>
    #include <stdio.h>
    int main(void) {
      printf("release %d.%d,\nversion: %d.%d.\n", CUDART_VERSION / 1000, CUDART_VERSION % 100 / 10,
             HIP_VERSION_MAJOR, HIP_VERSION_MINOR);
    })");
  EXPECT_EQ(output("nvcc -run a.c >claims; (nvcc -V; hipcc --version) | grep -cFf claims"), "2\n");
}

TEST_F(Drivers, BadOptionsAreNamed) {
  write("a.cu", "");
  write("loop", "@loop");
  const std::pair<const char *, const char *> cases[] = {
      {"nvcc", "no input files"},
      {"nvcc --lost-option a.cu", "unknown option '--lost-option'"},
      {"nvcc -optix-ir a.cu", "'-optix-ir' is not supported"},
      {"nvcc -fnonsense -c a.cu", "-fnonsense"},
      {"nvcc a.cu -o", "'-o' needs a value"},
      {"nvcc -arch=sm_x a.cu", "sm_x"},
      {"nvcc -ftz=maybe a.cu", "maybe"},
      {"hipcc -fgpu-default-stream=perthread a.cu", "perthread"},
      {"nvcc -c a.cu a.cu -o a.o", "2 sources"},
      {"nvcc @loop", "nest"},
  };
  for (const auto &[script, cause] : cases)
    EXPECT_THAT(complaint(script), HasSubstr(cause)) << script;
}

TEST_F(Drivers, WriteRulesThatMakeCanRead) {
  write("my $dir/a.h", "");
  write("a.c", "#include <stddef.h>\n#include \"a.h\"");
  EXPECT_EQ(output("nvcc -I 'my $dir' -MM a.c"), "a.o: a.c \\\n  my\\ $$dir/a.h\n");
  EXPECT_EQ(output("hipcc -I 'my $dir' -MMD -MP -c a.c -o b.o; test -s b.o; cat b.d"),
            "b.o: a.c \\\n  my\\ $$dir/a.h\n\nmy\\ $$dir/a.h:\n");
  EXPECT_THAT(output("nvcc -I 'my $dir' -MD -MT t -MF r -c a.c; cat r"),
              testing::AllOf(StartsWith("t: a.c"), HasSubstr("stddef.h")));
  EXPECT_THAT(output("hipcc -I 'my $dir' -MM -MT '$(t)' -MQ 'u $v' a.c"),
              StartsWith("$(t) u\\ $$v: a.c"));
}

TEST_F(Drivers, PreprocessEachSourceIntoAFileOfItsOwnName) {
  write("a.c", "first");
  write("b.c", "second");
  EXPECT_EQ(output("mkdir out; nvcc -lm -cuda -P -odir out a.c b.c; grep . out/*"),
            "out/a.c.cpp.ii:first\nout/b.c.cpp.ii:second\n");
}

TEST_F(Drivers, RulesNameTheLibrarysHeadersAsNinjaReadsThem) {
  write("a.cpp", "#include <cstddef>");
  EXPECT_THAT(output("nvcc -M a.cpp"), testing::AllOf(HasSubstr("cstddef"), Not(HasSubstr(".."))));
}

TEST_F(Drivers, ReadOptionsFromFilesAndTheEnvironment) {
  write("a.c", "A B C");
  write("options", "\xef\xbb\xbf\"-DA=1 + 1\"\r\n-DB=2\r\n");
  EXPECT_THAT(output("NVCC_APPEND_FLAGS=-DC=3 nvcc --options-file options -E a.c"),
              HasSubstr("1 + 1 2 3"));
}

TEST_F(Drivers, ARealSdkInTheFlagsIsPassedOver) {
  write("sdk/cuda_runtime_api.h", "#error the vendor's");
  write("sdk/libcudart.so", "no library");
  write("sdk/libcusolver.so", "no library");
  write("a.c", programPrinting("cudaGetLastError()", "#include <cuda_runtime_api.h>"));
  const Outcome outcome = shell("nvcc -Isdk -Lsdk a.c -lcudart -lcusolver; ./a.out");
  EXPECT_EQ(outcome.out, "0");
  EXPECT_THAT(outcome.err, HasSubstr("libcusolver is not supported yet"));
}

TEST_F(Drivers, SeparatelyCompiledDeviceCodeLinksWithEitherCompiler) {
  write("twice.cu", "__device__ int twice(int n) { return 2 * n; }");
  write("main.cu", R"(#include <cstdio>
    __device__ int twice(int n);
    __global__ void report() {
    #ifdef __CUDA_ARCH__
      printf("%d ", twice(__CUDA_ARCH__));
    #endif
    }
    int main() {
      report<<<1, 1>>>();
      return cudaDeviceSynchronize();
    })");
  write("Makefile", "all:\n"
                    "\t'$(CUDA_HOME)'/bin/nvcc -arch=sm_60 -dc main.cu twice.cu\n"
                    "\tnvcc -lib twice.o -o libtwice.a\n"
                    "\tnvcc -arch=sm_60 -rdc=true libtwice.a main.cu -o ours\n"
                    "\tnvcc -dlink main.o twice.o -o link.o\n"
                    "\tc++ main.o twice.o link.o -L'$(CUDA_HOME)'/lib64 -lcudart -o hosts\n");
  EXPECT_EQ(output("crosslane exec make -s; ./ours; ./hosts"), "1200 1200 ");
}

TEST_F(Drivers, HipccTakesCudaAsItIs) {
  EXPECT_THAT(output("hipcc \"$CHECKOUT/examples/hello.cu\"; ./a.out"), HasSubstr("= 999000"));
}

} // namespace
} // namespace crosslane::cli
