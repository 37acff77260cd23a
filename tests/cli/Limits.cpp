// Past each limit of docs/runtime.md there is a message, and no crash.
#include "workspace/Workspace.h"

namespace crosslane::cli {
namespace {

std::string repeated(std::string_view text, unsigned times) {
  std::string result;
  while (times-- != 0)
    result += text;
  return result;
}

class Limits : public Workspace {
protected:
  void expectRefusal(const std::string &body, const std::string &words) {
    write("k.cu", "__global__ void k(int *p) {\n" + body + "}");
    write("k.cl", "kernel void k(global int *p) {\n" + body + "}");
    write("k.metal", "kernel void k(device int *p) {\n" + body + "}");
    for (const std::string name : {"k.cu", "k.cl", "k.metal"})
      EXPECT_THAT(complaint("crosslane inspect " + name),
                  testing::ContainsRegex(name + ":2:[0-9]+: fatal error: [^\n]*" + words));
  }
};

TEST_F(Limits, Brackets) {
  expectRefusal(repeated("(", 3000) + "*p = 1" + repeated(")", 3000) + ";", "2048");
}

TEST_F(Limits, Nesting) { expectRefusal("*p = " + repeated("~", 150'000) + "1;", "too deeply"); }

TEST_F(Limits, NestingInAMethodThatIsParsedAfterItsClass) {
  write("k.cu", "struct S { int f() { return " + repeated("~", 190'000) + "1; } };");
  EXPECT_THAT(complaint("nvcc -c k.cu"), HasSubstr("too deeply"));
}

TEST_F(Limits, AnExpressionsLength) {
  expectRefusal("int x = *p; *p = " + repeated("x+", 200'001) + "1;", "at most 200000 operators");
}

TEST_F(Limits, AnExpressionsLengthCountsAcrossCommasAndBraces) {
  for (const std::string &body : {"(void)0" + repeated(",(void)0", 200'001) + ";",
                                  "*p = " + repeated("__builtin_expect(1,1)+", 70'000) + "1;",
                                  "*p = " + repeated("(int){1}+", 70'000) + "1;"})
    expectRefusal(body, "at most 200000 operators");
}

TEST_F(Limits, ListsAndBlocksAreNoLongExpressions) {
  write("k.cl", "constant int table[][1] = {" + repeated("{-1},", 200'001) +
                    "};\nstatic void unused(int x) {" + repeated("if (x) {}", 70'000) +
                    "}\nkernel void k(global int *p) { *p = table[*p][0]; }");
  EXPECT_THAT(output("crosslane inspect k.cl"), HasSubstr("kernel k"));
}

TEST_F(Limits, ShrinkWithTheAddressSpace) {
#if __has_feature(address_sanitizer) || __has_feature(thread_sanitizer)
  GTEST_SKIP() << "a sanitizer needs terabytes of address space";
#endif
  write("main.cu", "__global__ void k() {}\nint main() { k<<<1, 1>>>(); }");
  write("k.cl", "kernel void k(global int *p) { *p = " + repeated("1+", 25'001) + "1; }");
  const std::string limit = "ulimit -v 1048576; ";
  output(limit + "nvcc -c main.cu");
  EXPECT_THAT(complaint(limit + "crosslane inspect k.cl"), HasSubstr("at most 25000 operators"));
  EXPECT_THAT(complaint("ulimit -d 30000; crosslane inspect k.cl"),
              HasSubstr("error: cannot start the compiler's thread"));
}

TEST_F(Limits, ASourcesSize) {
  write("main.cu", "#include \"big.h\"");
  output("truncate -s 513M big.cu big.cl big.vsm big.h");
  for (const std::string command :
       {"run big.cu", "run big.vsm", "inspect big.cl", "launch big.cl k --grid 1 --block 1"})
    EXPECT_THAT(complaint("crosslane " + command), HasSubstr("at most 512 MiB")) << command;
  EXPECT_THAT(complaint("crosslane run main.cu"), HasSubstr("big.h': File too large"));
}

TEST_F(Limits, PrivateMemory) {
  write("k.cl", "kernel void k(global int *p) { int a[1L << 36]; a[p[0]] = 1; *p = a[p[1]]; }");
  const std::string launch = "crosslane launch k.cl k --grid 1 --block 1024 zeros:2 --device ";
  EXPECT_THAT(complaint(launch + "cpu"), HasSubstr("out of address space in kernel 'k'"));
  EXPECT_THAT(complaint(launch + "reference"), HasSubstr("stack overflow in kernel 'k'"));
}

} // namespace
} // namespace crosslane::cli
