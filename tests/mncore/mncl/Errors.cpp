#include "mncore/mncl/Fixture.h"

namespace crosslane::mncl {
namespace {

struct BadKernel {
  const char *name;
  /// The error is on the line that has `/*!*/`.
  const char *body;
  const char *message;
};

void PrintTo(const BadKernel &kernel, std::ostream *stream) { *stream << kernel.name; }

constexpr const char *unresolved = "control flow does not resolve when compiling";

constexpr BadKernel badKernels[] = {
    {"LoopOnAnArgument", "for (int i = 0; i < n; ++i) /*!*/\n v += v;", unresolved},
    {"LoopOnData", "while (v[0] > 1) /*!*/\n v /= 3;", unresolved},
    {"TransferInALoopOnAnArgument",
     "for (int i = 0; i < n; ++i) /*!*/\n __builtin_l1bm_gather(&v, l1);", unresolved},
    {"TransferUnderData", "if (v[0] > 0) /*!*/\n __builtin_l1bm_gather(&v, l1);", unresolved},
    {"TransferAfterAnEarlyReturn", "if (n) /*!*/\n return;\n __builtin_l1bm_gather(&v, l1);",
     unresolved},
    {"EndlessLoop", "for (;;) ++v[0], v[0] = 0; /*!*/", "unroll"},
    {"StoreToDram", "data[0] = 1; /*!*/", "cannot put data to far memory: 'data' is in DRAM"},
    {"StoreToL1bm", "l1[3] = v[0]; /*!*/", "cannot put data to far memory: 'l1' is in L1BM"},
    {"LoadFromDram", "v[0] = *data; /*!*/", "cannot get data from far memory"},
    {"HugeArray", "f32x4x2 big[5000]; /*!*/", "too big for a PE: 'big' takes 160000 bytes"},
    {"TooManyLiveValues",
     "f32x4x2 a[700], b[700];\n__builtin_scatter(data, NUM_PE * sizeof a, a, sizeof a);\n"
     "__builtin_scatter(data, NUM_PE * sizeof b, b, sizeof b); /*!*/\n"
     "for (int i = 0; i < 700; ++i) v += a[i] * b[i];",
     "too big for a PE"},
    {"TooMuchL2bm", "L2BM f32 *all = __builtin_l2bm_malloc(32768); /*!*/",
     "too big for L2BM: 'all'"},
    {"TooMuchL1bm", "__builtin_l1bm_malloc(-1); /*!*/", "too big for L1BM"},
    {"ThirdMatrix",
     "static MAB m32x8x8 a, b, c;\n__builtin_fmread0(&a), __builtin_fmread0(&b);\n"
     "__builtin_fmread0(&c); /*!*/",
     "third matrix register"},
    {"UnknownBuiltin", "__builtin_l1bm_freduce_add(&v, l1); /*!*/", "'__builtin_l1bm_freduce_add'"},
    {"BuiltinOfUnknownSignature", "__builtin_ffmaxx8(v, v); /*!*/",
     "'__builtin_ffmaxx8' is unavailable: its signature is not public"},
    {"UnsupportedMath", "v[0] = __builtin_sinf(v[0]); /*!*/", "'sin' is not supported"},
    {"UndefinedFunction", "void elsewhere(void);\nelsewhere(); /*!*/",
     "'elsewhere' is not defined"},
    {"AddressFromAnArgument", "__builtin_gather(&v, 32, data + n, NUM_PE * 32); /*!*/",
     "an address in DRAM must be known when compiling"},
    {"MisalignedTransfer", "__builtin_l1bm_gather(&v, l1 + 2); /*!*/", "needs a multiple of 512"},
    {"OddLength", "__builtin_dram_punicast_l2bm_0(data, __builtin_l2bm_malloc(64), 3); /*!*/",
     "would move 48 long words"},
    {"WrongTotal", "__builtin_gather(&v, 32, data, 32); /*!*/", "must be NUM_PE * 32 = 131072"},
    {"PartOfARegister", "__builtin_gather(&v, 4, data, NUM_PE * 4); /*!*/", "multiple of 32 bytes"},
    {"IndexPastAnArray", "f32 a[4];\nfor (int i = 0; i < 5; ++i)\n a[i] = 0; /*!*/",
     "at offset 16 of 'a', which has 16"},
    {"UnsetPointer", "int *p;\n*p = 1; /*!*/", "never been set"},
    {"NullPointer", "int *p = 0;\n*p = 1; /*!*/", "null"},
    {"DivisionByZero", "int zero = 0;\nn /= zero; /*!*/", "divides an integer by zero"},
    {"WideInteger", "n = (__int128)n * n >> 64; /*!*/", "i128 is not supported"},
    {"MissingArgument", "printf(\"%d %d\", n); /*!*/", "more conversions than"},
    {"WrongConversion", "printf(\"%d\", v); /*!*/", "argument 2 is not of a type that '%d' prints"},
    {"NoSuchPe", "crosslane_printf_pe(4096, \"\"); /*!*/", "there is no PE 4096"},
};

class Errors : public Fixture, public testing::WithParamInterface<BadKernel> {};

TEST_P(Errors, AreAtTheirLineAndWriteNothing) {
  const std::string source = fmt::format(R"(NO_MANGLING void k(DRAM f32 *data, int n) {{
    L1BM f32 *l1 = __builtin_l1bm_malloc(256);
    f32x4x2 v;
    __builtin_scatter(data, NUM_PE * 32, &v, 32);
    {}
    __builtin_gather(&v, 32, data, NUM_PE * 32);
  }})",
                                         GetParam().body);
  writeKernel(source);
  const auto line = 2 + std::count(source.begin(), source.begin() + source.find("/*!*/"), '\n');
  const std::string text = complaint("mnclc k.c -o k.bin");
  EXPECT_THAT(text, ContainsRegex(fmt::format("k.c:{}:[0-9]+: error: ", line)));
  EXPECT_THAT(text, HasSubstr(GetParam().message));
  EXPECT_FALSE(exists(folder() / "k.bin"));
}

INSTANTIATE_TEST_SUITE_P(Kernels, Errors, testing::ValuesIn(badKernels),
                         [](const auto &test) { return test.param.name; });

using Recursion = Fixture;

TEST_F(Recursion, MustEndWhenCompiling) {
  const auto complaintOf = [&](std::string_view depth) {
    writeKernel(
        fmt::format("int sum(int n) {{\n if (n != 0)\n return n + sum(n - 1);\n return 0; }}\n"
                    "NO_MANGLING void k(int n) {{ printf(\"%d\", sum({})); }}",
                    depth));
    return complaint("mnclc k.c");
  };
  EXPECT_THAT(complaintOf("-1"),
              ContainsRegex("k.c:4:[0-9]+: error: calls nest more than 256 deep"));
  EXPECT_THAT(complaintOf("n"),
              ContainsRegex("k.c:3:[0-9]+: error: control flow does not resolve"));
}

using Entries = Fixture;

TEST_F(Entries, TakeOnlyDramPointersAndScalars) {
  for (const char *parameter : {"f32 *x", "u8 x", "f32x4 x", "L2BM f32 *x"}) {
    writeKernel(fmt::format("NO_MANGLING void k({}) {{}}", parameter));
    EXPECT_THAT(complaint("mnclc k.c"),
                HasSubstr("k.c:2:1: error: 'x' cannot be an entry's argument"));
  }
}

TEST_F(Entries, AreNamedWhenTheChoiceIsNotClear) {
  writeKernel("NO_MANGLING void one(void) { printf(\"1\"); }\n"
              "NO_MANGLING void two(void) { printf(\"2\"); }");
  EXPECT_THAT(complaint("mnclc k.c"), HasSubstr("has the entries 'one', 'two'; choose one"));
  EXPECT_THAT(complaint("mnclc k.c -e three"), HasSubstr("no entry 'three'; it has 'one', 'two'"));
  EXPECT_EQ(output("mnclc k.c -e two -o k.bin; crosslane run k.bin"), "2");
  writeKernel("void plain(void) {}");
  EXPECT_THAT(complaint("mnclc k.c"), HasSubstr("mark a function with NO_MANGLING"));
}

} // namespace
} // namespace crosslane::mncl
