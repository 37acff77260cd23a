#include "ir/Container.h"
#include "ir/Forgery.h"
#include "opencl/Child.h"

#include <filesystem>
#include <thread>

namespace crosslane::test {
namespace {

namespace fs = std::filesystem;
using testing::HasSubstr;

const std::string storesValue = "kernel void k(global int *out) { *out = VALUE; }";

class Programs : public OpenClTest {
protected:
  int resultOf(cl_program program) {
    cl_kernel kernel = created(clCreateKernel, program, "k");
    cl_mem out = bufferOf<int>({0});
    setArguments(kernel, out);
    run(kernel, {1});
    succeed(clReleaseKernel(kernel));
    return read<int>(out)[0];
  }

  static cl_int tryBuild(cl_program program, const char *options = nullptr) {
    return clBuildProgram(program, 0, nullptr, options, nullptr, nullptr);
  }

  cl_program compiled(const std::string &source) {
    cl_program program = programOf(source);
    succeed(clCompileProgram(program, 0, nullptr, "", 0, nullptr, nullptr, nullptr, nullptr));
    return program;
  }

  cl_program linked(const std::vector<cl_program> &inputs, const char *options = "") {
    return own(created(clLinkProgram, context, 0, nullptr, options, inputs.size(), inputs.data(),
                       nullptr, nullptr),
               clReleaseProgram);
  }

  static std::string binaryOf(cl_program program) {
    std::string bytes(info<size_t>(clGetProgramInfo, program, CL_PROGRAM_BINARY_SIZES), '\0');
    char *to = bytes.data();
    succeed(clGetProgramInfo(program, CL_PROGRAM_BINARIES, sizeof to, &to, nullptr));
    return bytes;
  }

  /// Null if the bytes are refused as an invalid binary.
  cl_program fromBinary(const std::string &bytes) {
    const auto *start = reinterpret_cast<const unsigned char *>(bytes.data());
    const size_t size = bytes.size();
    cl_int status = 1;
    cl_int code = 1;
    cl_program program =
        clCreateProgramWithBinary(context, 1, &device, &size, &start, &status, &code);
    EXPECT_EQ(code, program ? CL_SUCCESS : CL_INVALID_BINARY);
    EXPECT_EQ(status, code);
    return program ? own(program, clReleaseProgram) : nullptr;
  }

  template <typename Value> Value buildInfo(cl_program program, cl_program_build_info name) {
    return info<Value>(clGetProgramBuildInfo, program, device, name);
  }
};

TEST_F(Programs, JoinSourcesWithAndWithoutLengths) {
  const char *parts[] = {"#define VALUE 7\nnot part", "// terminated\n\0@ stale bytes",
                         storesValue.c_str()};
  const size_t lengths[] = {16, 20, 0};
  cl_program program =
      own(created(clCreateProgramWithSource, context, 3, parts, lengths), clReleaseProgram);
  EXPECT_EQ(infoText(clGetProgramInfo, program, CL_PROGRAM_SOURCE),
            "#define VALUE 7\n// terminated\n" + storesValue);
  ASSERT_CL(tryBuild(program));
  EXPECT_EQ(resultOf(program), 7);
}

TEST_F(Programs, EachSourceMayStartWithAByteOrderMark) {
  const std::string second = "\uFEFF" + storesValue + "\r\n";
  const char *parts[] = {"\uFEFF#define VALUE 7 // größer\r\n", second.c_str()};
  cl_program program =
      own(created(clCreateProgramWithSource, context, 2, parts, nullptr), clReleaseProgram);
  ASSERT_CL(tryBuild(program));
  EXPECT_EQ(resultOf(program), 7);
}

TEST_F(Programs, AFailedBuildLeavesALogAndNoExecutable) {
  cl_program program = programOf("\n" + storesValue);
  EXPECT_EQ(buildInfo<cl_build_status>(program, CL_PROGRAM_BUILD_STATUS), CL_BUILD_NONE);
  ASSERT_CL(tryBuild(program, "-DVALUE=1"));
  EXPECT_EQ(tryBuild(program), CL_BUILD_PROGRAM_FAILURE);
  EXPECT_THAT(logOf(program), HasSubstr("<program>:2:41: error: use of undeclared identifier"));
  EXPECT_EQ(buildInfo<cl_build_status>(program, CL_PROGRAM_BUILD_STATUS), CL_BUILD_ERROR);
  EXPECT_EQ(refusal(clCreateKernel, program, "k"), CL_INVALID_PROGRAM_EXECUTABLE);
  EXPECT_EQ(binaryOf(program), "");
  EXPECT_EQ(tryBuild(program, "-no-such-option"), CL_INVALID_BUILD_OPTIONS);
}

TEST_F(Programs, AreBuiltAgainOnlyWhileTheyHaveNoKernels) {
  cl_program program = build(storesValue, "-DVALUE=1");
  EXPECT_EQ(resultOf(program), 1);
  EXPECT_EQ(refusal(clCreateKernel, program, "other"), CL_INVALID_KERNEL_NAME);
  ASSERT_CL(tryBuild(program, "-DVALUE=2"));
  kernelOf(program, "k");
  EXPECT_EQ(tryBuild(program, "-DVALUE=3"), CL_INVALID_OPERATION);
  EXPECT_EQ(resultOf(program), 2);
  EXPECT_EQ(infoText(clGetProgramBuildInfo, program, device, CL_PROGRAM_BUILD_OPTIONS),
            "-DVALUE=2");
}

TEST_F(Programs, TheCallbackSeesTheResult) {
  const auto record = [](cl_program program, void *log) {
    *static_cast<std::string *>(log) =
        infoText(clGetProgramBuildInfo, program, theDevice(), CL_PROGRAM_BUILD_LOG);
  };
  std::string log;
  clBuildProgram(programOf("#error noticed"), 1, &device, "", record, &log);
  EXPECT_THAT(log, HasSubstr("noticed"));
}

TEST_F(Programs, EachHasItsOwnVariables) {
  const std::string counts = "global int calls = 5; kernel void k(global int *n) { *n = ++calls; }";
  cl_program program = build(counts, "-cl-std=CL3.0");
  EXPECT_EQ(resultOf(program), 6);
  EXPECT_EQ(resultOf(program), 7);
  EXPECT_EQ(resultOf(build(counts, "-cl-std=CL3.0")), 6);
  EXPECT_EQ(buildInfo<size_t>(program, CL_PROGRAM_BUILD_GLOBAL_VARIABLE_TOTAL_SIZE), 4U);
}

TEST_F(Programs, TheFirstEmbeddedHeaderOfANameIsUsed) {
  cl_program program = programOf("#include <dir/value.h>\n" + storesValue);
  const cl_program headers[] = {programOf("#define VALUE 1"), programOf("#define VALUE 2")};
  const char *names[] = {"dir/value.h", "dir/value.h"};
  for (const int first : {0, 1}) {
    ASSERT_CL(clCompileProgram(program, 0, nullptr, "", 2 - first, headers + first, names, nullptr,
                               nullptr));
    EXPECT_EQ(resultOf(linked({program})), 1 + first);
  }
}

TEST_F(Programs, BinariesKeepTheirTypeAndStillLink) {
  const auto reloaded = [&](cl_program original, cl_program_binary_type type) {
    cl_program program = fromBinary(binaryOf(original));
    EXPECT_EQ(buildInfo<cl_program_binary_type>(program, CL_PROGRAM_BINARY_TYPE), type);
    return program;
  };
  cl_program caller = reloaded(compiled("int f(void);\n#define VALUE f()\n" + storesValue),
                               CL_PROGRAM_BINARY_TYPE_COMPILED_OBJECT);
  cl_program library = reloaded(linked({compiled("int f(void) { return 9; }")}, "-create-library"),
                                CL_PROGRAM_BINARY_TYPE_LIBRARY);
  cl_program whole = reloaded(linked({caller, library}), CL_PROGRAM_BINARY_TYPE_EXECUTABLE);
  EXPECT_EQ(tryBuild(library), CL_INVALID_BINARY);
  EXPECT_EQ(refusal(clCreateKernel, caller, "k"), CL_INVALID_PROGRAM_EXECUTABLE);
  ASSERT_CL(tryBuild(whole));
  EXPECT_EQ(resultOf(whole), 9);
  EXPECT_EQ(refusal(clLinkProgram, context, 0, nullptr, "", 1, &whole, nullptr, nullptr),
            CL_INVALID_OPERATION);
}

TEST_F(Programs, AnExecutableBinaryRunsEvenIfItIsNotBuilt) {
  EXPECT_EQ(resultOf(fromBinary(binaryOf(build(storesValue, "-DVALUE=3")))), 3);
}

TEST_F(Programs, AFailedLinkStillGivesItsLog) {
  cl_program input = compiled("int missing(void);\n#define VALUE missing()\n" + storesValue);
  cl_int code = CL_SUCCESS;
  cl_program program = clLinkProgram(context, 0, nullptr, "", 1, &input, nullptr, nullptr, &code);
  EXPECT_EQ(code, CL_LINK_PROGRAM_FAILURE);
  EXPECT_THAT(logOf(own(program, clReleaseProgram)), HasSubstr("missing"));
  EXPECT_EQ(refusal(clLinkProgram, context, 0, nullptr, "-nonsense", 1, &input, nullptr, nullptr),
            CL_INVALID_LINKER_OPTIONS);
}

TEST_F(Programs, ADamagedOrForeignBinaryIsRefused) {
  const std::string bytes = binaryOf(build(storesValue, "-DVALUE=1"));
  testing::internal::CaptureStderr();
  for (size_t at = 1; at < bytes.size(); at += 1 + (at / 16)) {
    std::string flipped = bytes;
    flipped[at] ^= 1;
    EXPECT_FALSE(fromBinary(flipped)) << at;
    EXPECT_FALSE(fromBinary(bytes.substr(0, at))) << at;
  }
  EXPECT_FALSE(fromBinary(bytes + "more"));
  EXPECT_FALSE(fromBinary(storesValue));
  EXPECT_THAT(testing::internal::GetCapturedStderr(), HasSubstr("checksum"));
  EXPECT_TRUE(fromBinary(bytes + '\0'));
}

TEST_F(Programs, ABinaryOfANewerFormatIsRefusedByItsVersion) {
  const std::string bytes = withFormatVersion(binaryOf(build(storesValue, "-DVALUE=1")), 2);
  testing::internal::CaptureStderr();
  EXPECT_FALSE(fromBinary(bytes));
  EXPECT_THAT(testing::internal::GetCapturedStderr(), HasSubstr("format version 2"));
}

TEST_F(Programs, AContainerOfAnotherLanguageIsRefusedByName) {
  testing::internal::CaptureStderr();
  EXPECT_FALSE(fromBinary(writeContainer({.signature = {.dialect = "cuda"}})));
  EXPECT_THAT(testing::internal::GetCapturedStderr(), HasSubstr("holds cuda code"));
}

TEST_F(Programs, AreBuiltOnSeveralThreadsAtOnce) {
  std::vector<cl_program> programs(4);
  std::vector<std::jthread> threads;
  for (size_t index = 0; index < programs.size(); ++index) {
    programs[index] = programOf("#define VALUE " + std::to_string(index) + "\n" + storesValue);
    threads.emplace_back([&, index] { EXPECT_CL(tryBuild(programs[index])); });
  }
  threads.clear();
  for (size_t index = 0; index < programs.size(); ++index)
    EXPECT_EQ(resultOf(programs[index]), index);
}

TEST_F(Programs, ASecondProcessNeedsNoCompilerAndSeesTheSameWarnings) {
  cl_program program = build("#warning mind this\n" + storesValue, "-DVALUE=4");
  EXPECT_THAT(logOf(program), HasSubstr("mind this"));
  EXPECT_EQ(resultOf(program), 4);
  // The new process runs this test from its start.
  EXPECT_IN_NEW_PROCESS(EXPECT_FALSE(compilerIsMapped()), 0, "");
}

TEST_F(Programs, TheCacheFollowsHeadersAndTheWorkingDirectory) {
  const fs::path start = fs::current_path();
  const fs::path root = fs::path(testing::TempDir()) / ("crosslane cl " + std::to_string(getpid()));
  const auto define = [&](const fs::path &folder, int value) {
    create_directories(root / folder);
    std::ofstream(root / folder / "value.h") << "#define VALUE " << value;
    // A file as new as the build is not trusted, and so nothing would be cached.
    std::this_thread::sleep_for(std::chrono::milliseconds(20));
  };
  const auto resultIn = [&](const fs::path &folder) {
    current_path(root / folder);
    return resultOf(build("#include \"value.h\"\n" + storesValue, "-I near -I far"));
  };
  define("a/far", 1);
  define("b/far", 2);
  EXPECT_EQ(resultIn("a"), 1);
  EXPECT_EQ(resultIn("b"), 2);
  define("b/far", 3);
  EXPECT_EQ(resultIn("b"), 3);
  define("b/near", 4);
  EXPECT_EQ(resultIn("b"), 4);
  current_path(start);
  remove_all(root);
}

TEST_F(Programs, CanBeBuiltAndRunAtExit) {
  static std::function<void()> atExit;
  atExit = [&] { std::fprintf(stderr, "got %d", resultOf(build(storesValue, "-DVALUE=8"))); };
  EXPECT_IN_NEW_PROCESS(std::atexit([] { atExit(); });
                        resultOf(build(storesValue, "-DVALUE=1")), 0, "got 8");
}

} // namespace
} // namespace crosslane::test
