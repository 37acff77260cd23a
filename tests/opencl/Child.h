// For behaviour that belongs to a whole process: settings, loading, exit.
#pragma once

#include "opencl/Fixture.h"

#include <fstream>
#include <sstream>

/// Runs the statement, and then exits with 0, in a process that has made no OpenCL call.
#define EXPECT_IN_NEW_PROCESS(statement, status, standardError)                                    \
  GTEST_FLAG_SET(death_test_style, "threadsafe");                                                  \
  EXPECT_EXIT(                                                                                     \
      {                                                                                            \
        statement;                                                                                 \
        std::exit(testing::Test::HasFailure() ? 99 : 0);                                           \
      },                                                                                           \
      testing::ExitedWithCode(status), standardError)

namespace crosslane::test {

inline bool compilerIsMapped() {
  std::ostringstream maps;
  maps << std::ifstream("/proc/self/maps").rdbuf();
  return maps.str().find("libcrosslane-compiler") != std::string::npos;
}

} // namespace crosslane::test
