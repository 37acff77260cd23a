#include "workspace/Workspace.h"

namespace crosslane::cli {
namespace {

using testing::AllOf;
using testing::ContainsRegex;

constexpr const char *platformLister = R"(
  #define CL_TARGET_OPENCL_VERSION 120
  #include <OpenCL/opencl.h>
  #include <stdio.h>
  int main(void) {
    cl_platform_id platforms[16];
    cl_uint count = 0;
    clGetPlatformIDs(16, platforms, &count);
    for (cl_uint i = 0; i < count; ++i) {
      char name[256];
      clGetPlatformInfo(platforms[i], CL_PLATFORM_NAME, sizeof name, name, NULL);
      printf("%s;", name);
    }
  })";

/// A platform with a name and one GPU, which a loader would sort ahead of a CPU.
constexpr const char *otherVendor = R"(
  #define CL_TARGET_OPENCL_VERSION 120
  #include <CL/cl_icd.h>
  #include <string.h>
  static cl_int info(cl_platform_id self, cl_uint key, size_t room, void *value, size_t *size) {
    const char *text = key == CL_PLATFORM_EXTENSIONS ? "cl_khr_icd" : "Other";
    if (value) strcpy(value, text);
    if (size) *size = strlen(text) + 1;
    return CL_SUCCESS;
  }
  static cl_int devices(cl_platform_id self, cl_device_type type, cl_uint room, cl_device_id *found,
                        cl_uint *count) {
    *count = 1;
    return CL_SUCCESS;
  }
  static cl_icd_dispatch table = {.clGetPlatformInfo = info, .clGetDeviceIDs = devices};
  static cl_icd_dispatch *platform = &table;
  static cl_int list(cl_uint room, cl_platform_id *found, cl_uint *count) {
    if (found) *found = (cl_platform_id)&platform;
    if (count) *count = 1;
    return CL_SUCCESS;
  }
  void *clGetExtensionFunctionAddress(const char *name) {
    return strcmp(name, "clGetPlatformInfo") == 0 ? (void *)info : (void *)list;
  })";

/// The folder `system` stands for the machine's vendors, and starts empty.
class OpenCl : public Workspace {
protected:
  OpenCl() {
    write("list.c", platformLister);
    write("system/README", "");
  }

  std::string isolated(const std::string &script) const {
    return output("unset OCL_ICD_VENDORS OCL_ICD_FILENAMES OCL_ICD_PLATFORM_SORT\n"
                  "export OPENCL_VENDOR_PATH=\"$PWD/system\"\n" +
                  script);
  }

  void installOtherVendors() const {
    write("other.c", otherVendor);
    output(R"(crosslane exec cc -shared -fPIC other.c -o other.so
      for name in a m z; do cp other.so $name.so; echo "$PWD/$name.so" >system/$name.icd; done)");
  }
};

TEST_F(OpenCl, CrosslaneComesFirstAndOtherPlatformsFollow) {
  installOtherVendors();
  const std::string all = "Crosslane;Other;Other;Other;";
  EXPECT_EQ(isolated("crosslane run list.c"), all);
  EXPECT_EQ(isolated("crosslane build list.c -o list; ./list"), all);
  EXPECT_EQ(isolated("crosslane exec crosslane run list"), all);
  EXPECT_EQ(isolated(R"sh(eval "$(crosslane env)"; ./list)sh"), all);
  EXPECT_THAT(isolated("crosslane devices"), AllOf(HasSubstr("OpenCL"), HasSubstr("/m.so")));
}

TEST_F(OpenCl, TheUsersChoiceOfVendorsReplacesTheSystems) {
  installOtherVendors();
  output("crosslane build list.c -o list; mkdir mine; cp system/a.icd mine");
  for (const std::string choice : {"mine", "a.icd", "system/a.icd", "./a.so"}) {
    EXPECT_EQ(isolated("OCL_ICD_VENDORS=" + choice + " crosslane exec ./list"), "Crosslane;Other;");
    EXPECT_EQ(isolated("OCL_ICD_VENDORS=" + choice + " ./list"), "Other;");
  }
  EXPECT_EQ(isolated("OCL_ICD_VENDORS=/absent OCL_ICD_FILENAMES=./a.so:./m.so crosslane run list"),
            "Crosslane;Other;Other;");
}

TEST_F(OpenCl, OtherVendorsAreMappedBeforeOursBringsInLibstdcxx) {
  installOtherVendors();
  const std::string log = isolated("crosslane build list.c -o list; LD_DEBUG=files ./list 2>&1");
  ASSERT_THAT(log, HasSubstr("libcrosslane-opencl.so"));
  EXPECT_LT(log.find("/z.so"), log.find("libcrosslane-opencl.so"));
}

TEST_F(OpenCl, LoadsAfterAPluginHasThrownAnException) {
  write("plugin.cpp",
        "static const int thrown = [] { try { throw 1; } catch (int n) { return n; } }();");
  write("host.c", R"(#include <dlfcn.h>
    __attribute__((constructor)) static void load(void) { dlopen("./plugin.so", RTLD_NOW); })");
  EXPECT_EQ(isolated("c++ -shared -fPIC plugin.cpp -o plugin.so; crosslane run list.c host.c"),
            "Crosslane;");
}

TEST_F(OpenCl, ARegisteredCrosslaneIsListedOnce) {
  EXPECT_EQ(isolated("cp \"$BUILD_TREE\"/prefix/etc/OpenCL/vendors/* system; crosslane run list.c"),
            "Crosslane;");
}

TEST_F(OpenCl, ADamagedOrUnwritableCacheStillGivesCrosslane) {
  installOtherVendors();
  EXPECT_EQ(isolated(R"(crosslane build list.c -o list; ./list >/dev/null
    for file in "$CROSSLANE_CACHE_DIR"/opencl-vendors/*/*; do echo junk >"$file"; done; ./list)"),
            "Crosslane;Other;Other;Other;");
  EXPECT_EQ(isolated("CROSSLANE_CACHE_DIR=list.c/cache ./list"), "Crosslane;");
}

TEST_F(OpenCl, BuildSystemsUseOurHeadersAndLoaderAndTheResultRunsAlone) {
  write("CMakeLists.txt", R"(cmake_minimum_required(VERSION 3.20)
    project(Trial C)
    find_package(OpenCL REQUIRED)
    add_executable(list list.c)
    target_link_libraries(list OpenCL::OpenCL))");
  EXPECT_EQ(isolated(R"(crosslane exec cc list.c -lOpenCL -o plain; ./plain
    crosslane exec sh -c 'cmake -B tree && cmake --build tree' >&2; tree/list
    nvcc list.c -lOpenCL; ./a.out)"),
            "Crosslane;Crosslane;Crosslane;");
  EXPECT_THAT(output("crosslane exec cc -M list.c"), Not(HasSubstr("/usr/include/CL")));
}

TEST_F(OpenCl, PkgConfigGivesFlagsThatWorkOutsideTheEnvironment) {
  if (shell("command -v pkg-config").status != 0)
    GTEST_SKIP() << "pkg-config is not installed";
  EXPECT_EQ(isolated(R"sh(eval "cc list.c $(crosslane exec pkg-config --cflags --libs OpenCL)"
    ./a.out)sh"),
            "Crosslane;");
}

TEST_F(OpenCl, ProgramsMayOpenTheLoaderByEitherName) {
  write("open.c", R"(#include <dlfcn.h>
    int main(int count, char **names) {
      int (*list)(unsigned, void *, unsigned *) = dlsym(dlopen(names[1], RTLD_NOW), "clGetPlatformIDs");
      unsigned platforms = 0;
      return list(0, 0, &platforms) != 0 || platforms != 1;
    })");
  EXPECT_EQ(isolated("cc open.c; for name in libOpenCL.so libOpenCL.so.1; do "
                     "crosslane exec ./a.out $name; echo opened; done"),
            "opened\nopened\n");
}

TEST_F(OpenCl, AHostProgramStartsWhereItWillFindItsKernels) {
  write("the sample/k.cl", "kernel void k() { DEFINED_BY_THE_HOST; }");
  write("the sample/host.c", programPrinting("fopen(\"k.cl\", \"r\") != NULL"));
  const Outcome moved = shell("crosslane run the*/host.c the*/k.cl");
  EXPECT_EQ(moved.out, "1");
  EXPECT_THAT(moved.err, HasSubstr("running in 'the sample'"));
  const Outcome stayed = shell("cd the*; crosslane run k.cl host.c");
  EXPECT_EQ(stayed.out + stayed.err, "1");
  EXPECT_THAT(complaint("crosslane run the*/host.c absent.cl"), HasSubstr("absent.cl"));
}

TEST_F(OpenCl, RunOffersAGpuToAProgramThatCanAskForNothingElse) {
  write("gpu.c", R"(#define CL_TARGET_OPENCL_VERSION 120
    #include <CL/cl.h>
    #include <stdio.h>
    int main(void) { // Not CL_DEVICE_TYPE_CPU.
      printf("%d", clCreateContextFromType(NULL, CL_DEVICE_TYPE_GPU, NULL, NULL, NULL) != NULL);
    })");
  write("cpu.c", "#include <CL/cl.h>\ncl_device_type fallback = CL_DEVICE_TYPE_CPU;");
  EXPECT_EQ(isolated("crosslane run gpu.c"), "1");
  EXPECT_EQ(isolated("crosslane run gpu.c cpu.c"), "0");
  EXPECT_EQ(isolated("CROSSLANE_OPENCL_TYPE=cpu crosslane run gpu.c"), "0");
}

TEST_F(OpenCl, InspectReadsSourcesWithTheirOptions) {
  write("my headers/size.h", "#define SIZE (FACTOR * sizeof TEXT)");
  write("a.cl", R"(#include "size.h"
    __attribute__((reqd_work_group_size(8, 2, 1))) kernel void reverse(global char *data) {
      local char tile[SIZE];
      tile[get_local_id(0)] = data[get_global_id(0)];
      work_group_barrier(CLK_LOCAL_MEM_FENCE);
      data[get_global_id(0)] = tile[7 - get_local_id(0)];
    })");
  EXPECT_THAT(output(R"(crosslane inspect a.cl -I 'my headers' '-DTEXT="a b"' -std=CL2.0 \
                        --cl-options -DFACTOR=512)"),
              AllOf(HasSubstr("kernel reverse"), HasSubstr("a.cl:2"), HasSubstr("2 KiB"),
                    HasSubstr("8 x 2 x 1"), ContainsRegex("engine +vector")));
  EXPECT_THAT(complaint("crosslane inspect a.cl"), HasSubstr("a.cl:1:10: "));
  EXPECT_THAT(complaint("crosslane inspect a.cl -cl-std=CL9"), HasSubstr("CL9"));
}

TEST_F(OpenCl, KernelFilesAloneBuildAProgramBinary) {
  write("a.clcpp",
        "template <class T> T twice(T); kernel void k(global int *x) { *x = twice(1); }");
  write("b.clcpp", "template <class T> T twice(T x) { return 2 * x; } template int twice(int);");
  EXPECT_THAT(output("crosslane build a.clcpp b.clcpp -o k.bin; crosslane inspect k.bin"),
              HasSubstr("kernel k"));
  EXPECT_THAT(output("crosslane inspect --rdc a.clcpp b.clcpp"), HasSubstr("kernel k"));
  EXPECT_THAT(complaint("crosslane build a.clcpp -o k.bin"), HasSubstr("twice"));
  EXPECT_THAT(complaint("crosslane build -c a.clcpp -o a.clcpp"), HasSubstr("refusing"));
  EXPECT_THAT(complaint("head -c 100 k.bin >cut.bin; crosslane inspect cut.bin"),
              HasSubstr("cut.bin"));
}

} // namespace
} // namespace crosslane::cli
