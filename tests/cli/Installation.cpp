#include "workspace/Workspace.h"

namespace crosslane::cli {
namespace {

using Installation = Workspace;

TEST_F(Installation, WorksWhereverItIsMovedAndNeverNamesTheCheckout) {
  output("cmake --install \"$BUILD_TREE\" --strip --prefix \"$PWD/first\"; "
         "test \"$(cat first/etc/OpenCL/vendors/crosslane.icd)\" -ef "
         "first/lib/libcrosslane-opencl.so; "
         "mv first 'moved, here'");
  EXPECT_EQ(output("cd moved*; test ! -e tests; find . -lname '/*' -o -xtype l; "
                   "! grep -rlF -e \"$CHECKOUT/\" -e \"$BUILD_TREE/\" ."),
            "");
  EXPECT_THAT(output("moved*/bin/crosslane exec nvcc moved*/share/doc/crosslane/examples/hello.cu; "
                     "env -i ./a.out; ldd a.out"),
              testing::AllOf(HasSubstr("= 999000"), HasSubstr("moved, here/lib")));
  EXPECT_THAT(
      output("moved*/bin/crosslane exec cc moved*/share/doc/crosslane/examples/opencl/hello.c "
             "-lOpenCL; env -i ./a.out"),
      testing::AllOf(HasSubstr("Platform: Crosslane"), HasSubstr("= 999000")));
}

TEST_F(Installation, TheManPageAndTheCompletionKnowEveryCommand) {
  write("complete", R"(. "$CHECKOUT/packaging/crosslane.bash"
    COMP_WORDS=(crosslane "$@") COMP_CWORD=$#; _crosslane; printf '%s\n' "${COMPREPLY[@]}")");
  const std::string commands = output("bash complete ''");
  EXPECT_THAT(commands, testing::StartsWith("run\ncheck\n"));
  EXPECT_EQ(output(R"(sed -n '/^.SH COMMANDS/,/^.SH/s/^.B //p' "$CHECKOUT/packaging/crosslane.1")"),
            commands);
  EXPECT_EQ(output("bash complete profile --ti"), "--time-only\n");
  EXPECT_EQ(output("bash complete run --device r"), "reference\n");
}

TEST_F(Installation, CMakeTakesItForACudaToolkit) {
  write("CMakeLists.txt", R"(cmake_minimum_required(VERSION 3.20)
    project(Trial CXX CUDA)
    find_package(CUDAToolkit REQUIRED)
    find_package(hip REQUIRED)
    add_executable(hello $ENV{CHECKOUT}/examples/hello.cu)
    set_target_properties(hello PROPERTIES CUDA_SEPARABLE_COMPILATION ON))");
  EXPECT_THAT(output("crosslane exec cmake -B tree; cmake --build tree; tree/hello"),
              HasSubstr("= 999000"));
}

} // namespace
} // namespace crosslane::cli
