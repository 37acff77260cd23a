// The ways in which a build finds crosslane.hpp.
#include "workspace/Workspace.h"

namespace crosslane::cli {
namespace {

using Library = Workspace;

const std::string sum = "32767 + 0.5 = 32767.5\n";
const std::string inExample = "cp \"$CHECKOUT\"/examples/library/* .; PREFIX=$TOOLKIT/../../..; ";

TEST_F(Library, OneHostRunsEveryLanguage) {
  EXPECT_EQ(output(inExample + "for k in add.c add.cu add.cl add.metal; do\n"
                               "crosslane run -O0 host.cc -- $k; done"),
            sum + sum + sum + sum);
}

TEST_F(Library, CmakeFindsIt) {
  write("CMakeLists.txt", R"(cmake_minimum_required(VERSION 3.21)
    project(app CXX)
    find_package(Crosslane 0.1 REQUIRED)
    add_executable(app host.cc)
    target_link_libraries(app Crosslane::crosslane))");
  EXPECT_EQ(output(inExample + "cmake -G Ninja -B built -DCMAKE_PREFIX_PATH=\"$PREFIX\" >log\n"
                               "ninja -C built >log; built/app add.cl"),
            sum);
}

TEST_F(Library, PkgConfigFindsIt) {
  EXPECT_EQ(output(inExample + "c++ host.cc $(PKG_CONFIG_PATH=\"$PREFIX/lib/pkgconfig\" "
                               "pkg-config --cflags --libs crosslane); ./a.out add.cl"),
            sum);
}

} // namespace
} // namespace crosslane::cli
