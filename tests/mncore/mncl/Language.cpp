#include "mncore/mncl/Fixture.h"

#include <bit>
#include <cmath>
#include <random>

namespace crosslane::mncl {
namespace {

using Language = Fixture;

TEST_F(Language, PesLeaveLoopsAndFunctionsAtDifferentTimes) {
  expectSameAsHost(R"(
    static int firstSetBit(u32 x) {
      for (int bit = 0; bit < 32; ++bit)
        if (x >> bit & 1)
          return bit;
      return -1;
    }
    void compute(const u64 *in, u64 *out) {
      out[0] = firstSetBit(in[0]);
      u32 n = in[1] % 64 + 1, steps = 0;
      for (; steps < 40 && n != 1; ++steps)
        n = n % 2 ? 3 * n + 1 : n / 2;
      out[1] = steps;
      for (int i = 0; i < 4; ++i)
        for (int j = 0; j < 4; ++j) {
          if ((in[2] >> (4 * i + j) & 7) == 5)
            goto found;
          out[2] += i * j;
        }
      out[2] += 1000;
    found:
      out[3] = out[2] + 1;
    })",
                   4);
}

TEST_F(Language, StructuresUnionsPointersAndRecursionResolve) {
  expectSameAsHost(R"(
    typedef struct { u8 tag; i16 low : 5, high : 11; u32 parts[3]; } Record;
    static const u16 primes[] = {2, 3, 5, 7, 11, 13, 17, 19};
    static Record changed(Record record) { record.parts[1] += record.low; ++record.tag; return record; }
    static u64 sum(const u64 *first, const u64 *end) { return first == end ? 0 : *first + sum(first + 1, end); }
    static u32 twice(u32 x) { return 2 * x; }
    void compute(const u64 *in, u64 *out) {
      Record record;
      record.tag = in[0], record.low = in[1], record.high = in[2];
      for (int i = 0; i < 3; ++i)
        record.parts[i] = in[i] >> 8 * i;
      const Record other = changed(record);
      out[0] = other.tag + record.tag + other.high + other.parts[1] + record.parts[1];
      union { u64 whole; u8 bytes[8]; } both = {in[3]};
      for (u8 *left = both.bytes, *right = left + 7; left < right; ++left, --right) {
        const u8 kept = *left;
        *left = *right, *right = kept;
      }
      out[1] = both.whole;
      u32 (*const apply)(u32) = twice;
      out[2] = sum(in, in + 4) + apply(in[0]);
      out[3] = primes[in[0] & 7] + both.bytes[in[1] & 7];
    })",
                   4);
}

TEST_F(Language, EachPeCanChooseItsOwnVariable) {
  expectSameAsHost(R"(
    static u32 *larger(u32 *a, u32 *b) { return *a < *b ? b : a; }
    void compute(const u64 *in, u64 *out) {
      u32 one = in[0], many[3] = {in[1], in[2], 5};
      *larger(larger(&one, many + 1), many + in[3] % 3) /= 2;
      out[0] = one, out[1] = many[0], out[2] = many[1], out[3] = many[2];
    })",
                   4);
}

TEST_F(Language, EveryVectorTypeComputesLaneByLane) {
  expectSameAsHost(R"(
    typedef u8 Bytes __attribute__((vector_size(32)));
    typedef u32 Long __attribute__((ext_vector_type(16)));
    #define PUT(at, ...) { typeof(__VA_ARGS__) x = __VA_ARGS__; __builtin_memcpy(out + 4 * at, &x, 32); }
    void compute(const u64 *in, u64 *out) {
      i16x4x4 s; __builtin_memcpy(&s, in, 32);
      const i32x4x2 i = (i32x4x2)s >> 16;
      const f32x4x2 f = __builtin_convertvector(i, f32x4x2);
      const f64x4 d = __builtin_convertvector(f.odd, f64x4);
      PUT(0, (u16x4x4)s * (u16x4x4)s.sfedcba9876543210);
      PUT(1, s / (s.s0000111122223333 >> 9 & ~1 | 2));
      PUT(2, f * f.s76543210 - 0.5f);
      PUT(3, d * d.wzyx + 0.25);
      PUT(4, __builtin_convertvector(d < d.yzwx, i64x4) + __builtin_convertvector(d, i64x4));
      PUT(5, (Bytes)s + ((Bytes)s >> 3));
      Long both; both.lo = (u32x4x2)s; both.hi = (u32x4x2)i;
      PUT(6, (both + 3).even);
      PUT(7, __builtin_elementwise_max(i, i.s11335577));
    })",
                   32);
}

TEST_F(Language, ValuesFillMostOfAPe) {
  expectSameAsHost(R"(
    void compute(const u64 *in, u64 *out) {
      u64x4 kept[1000], sum = 0;
      __builtin_memcpy(kept, in, 32);
      for (int i = 1; i < 1000; ++i)
        kept[i] = (kept[i - 1] ^ kept[i / 2] >> 3) + i;
      for (int i = 999; i >= 0; --i)
        sum = (sum ^ kept[i]) + (kept[i * 7 % 1000] ^ kept[999 - i]);
      __builtin_memcpy(out, &sum, 32);
    })",
                   4);
}

TEST_F(Language, AnArrayOfScalarsTakesNoRegisterForEach) {
  expectSameAsHost(R"(
    void compute(const u64 *in, u64 *out) {
      u32 kept[2000] = {in[0]};
      for (int i = 1; i < 2000; ++i)
        kept[i] = (kept[i - 1] ^ kept[i - 1] >> 5) + i;
      for (int i = 1999; i >= 0; --i)
        out[0] += kept[i];
    })",
                   1);
}

template <typename Real, typename Bits> void expectWithinAnUlp(uint64_t actual, Real expected) {
  if (std::fpclassify(expected) == FP_SUBNORMAL)
    expected = 0;
  const auto wanted = std::bit_cast<Bits>(expected == 0 ? Real{0} : expected);
  ASSERT_LE(std::max<uint64_t>(actual, wanted) - std::min<uint64_t>(actual, wanted), 1U)
      << expected;
}

TEST_F(Language, QuotientsAndRootsAreWithinAnUlpOverTheWholeRange) {
  std::mt19937_64 random(5); // NOLINT(bugprone-random-generator-seed): it must repeat.
  const auto anyReal = [&](int range) {
    const double significand = 1 + std::ldexp(random() >> 12, -52);
    return std::ldexp(random() % 2 == 0 ? significand : -significand,
                      static_cast<int>(random() % (2 * range)) - range);
  };
  LongWords input;
  for (size_t pe = 0; pe < peCount; ++pe)
    input.insert(input.end(),
                 {std::bit_cast<uint32_t>(static_cast<float>(anyReal(126))),
                  std::bit_cast<uint32_t>(static_cast<float>(anyReal(126))),
                  std::bit_cast<uint64_t>(anyReal(1022)), std::bit_cast<uint64_t>(anyReal(1022))});
  input[0] = input[2] = input[5] = input[7] = 0;
  constexpr const char *source = R"(
    #include <math.h>
    void compute(const u64 *in, u64 *out) {
      const f32 *f = (const f32 *)in;
      const f64 *d = (const f64 *)in;
      *(f32 *)out = f[0] / f[2];
      *(f32 *)(out + 1) = sqrtf(fabsf(f[0]));
      *(f64 *)(out + 2) = d[2] / d[3];
      *(f64 *)(out + 3) = sqrt(fabs(d[2]));
    })";
  const LongWords actual = computeOnBoard(source, input, 4);
  const LongWords expected = computeOnHost(source, input, 4);
  for (size_t at = 0; at < actual.size() && !HasFailure(); ++at)
    if (at % 4 < 2)
      expectWithinAnUlp<float, uint32_t>(actual[at], std::bit_cast<float, uint32_t>(expected[at]));
    else
      expectWithinAnUlp<double, uint64_t>(actual[at], std::bit_cast<double>(expected[at]));
}

TEST_F(Language, AQuotientOrRootThatIsWholeIsExact) {
  expectSameAsHost(R"(
    void compute(const u64 *in, u64 *out) {
      const i32 a = in[0] % 4000 + 1, b = in[1] % 4000 + 1;
      out[0] = (f32)(a * b) / b == a;
      out[1] = (f64)(a * b) / b;
      out[2] = __builtin_sqrtf(a * a);
      out[3] = __builtin_sqrt(b * b);
    })",
                   4);
}

TEST_F(Language, HalvesHaveTheBoardsFormat) {
  EXPECT_EQ(printedBy(R"(
    const f16 one = 1, big = (f32)(crosslane_pe_index() + 3) * 65536.0f;
    const f16x4x4 sum = (f16x4x4){1, 2, 3} * big + one;
    printf("%#x %.0f %.0f %.0f %d", *(const u16 *)&one, (f32)big, (f32)sum.z, (f32)sum.w, big > one);)"),
            "0x3e00 196608 589824 1 1");
}

TEST_F(Language, ScalarArgumentsReachEveryPe) {
  cl_kernel kernel = build(R"(
    NO_MANGLING void k(DRAM u64 *to, i16 s, f32 f, i64 l, f64 d) {
      u64 out[4] = {s, f * 4, l + crosslane_pe_index(), d * f};
      __builtin_gather(out, sizeof out, to, NUM_PE * sizeof out);
    })");
  const int16_t s = -3;
  const float f = 2.5F;
  const int64_t l = 0x123456789a;
  const double d = 1e10;
  clSetKernelArg(kernel, 1, sizeof s, &s);
  clSetKernelArg(kernel, 2, sizeof f, &f);
  clSetKernelArg(kernel, 3, sizeof l, &l);
  clSetKernelArg(kernel, 4, sizeof d, &d);
  cl_mem to = bufferOf(LongWords(blockLength));
  launch(kernel, {to});
  LongWords expected(blockLength);
  for (size_t pe = 0; pe < peCount; ++pe)
    for (size_t index = 0;
         const uint64_t value : LongWords{uint64_t(s), 10, l + pe, 25'000'000'000})
      expected[placeOf(pe, index++)] = value;
  EXPECT_EQ(contentsOf(to), expected);
}

TEST_F(Language, VariablesOutsideFunctionsStartWithTheirInitialisers) {
  EXPECT_EQ(printedBy("next(); printf(\"%d\", next());",
                      "int step = 5; static int next(void) { static int n; return n += step; }"),
            "10");
}

TEST_F(Language, ACxxSourceHasTemplatesAndTheSameBuiltins) {
  write("k.cc", R"(#include <mncl/device/mncore2.h>
    template <typename T> const T &larger(const T &a, const T &b) { return a < b ? b : a; }
    struct Counter { int n = 0; ~Counter() { printf(" %d", n); } };
    NO_MANGLING void k() {
      L1BM f32 *shared = __builtin_l1bm_malloc(256);
      f32x4x2 v = larger(2, 7) + crosslane_pe_index(), w;
      __builtin_l1bm_gather(&v, shared);
      __builtin_l1bm_distribute(shared, &w);
      Counter counter;
      const int parts[] = {1, 2, 3};
      for (const int part : parts)
        counter.n += part;
      printf("%g", w[5]);
    })");
  EXPECT_EQ(output("crosslane run k.cc"), "7 6");
}

TEST_F(Language, AnOperationOnEachElementIsOneStepAndDeadCodeIsNone) {
  writeKernel(R"(
    NO_MANGLING void k(DRAM f32 *data, DRAM const f32 *unused) {
      f32 x[8], y[8];
      __builtin_scatter(data, NUM_PE * 32, x, 32);
      __builtin_scatter(unused, NUM_PE * 32, y, 32);
      for (int i = 0; i < 8; ++i)
        y[i] *= y[i], x[i] = x[i] * x[i] + 1;
      __builtin_gather(x, 32, data, NUM_PE * 32);
    })");
  const auto count = [&](std::string_view word, std::string_view flags = "") {
    return output(
        fmt::format("mnclc k.c --dump {} | grep -v argument | grep -c '{}' || true", flags, word));
  };
  EXPECT_EQ(count("^fv"), "1\n");
  EXPECT_EQ(count("unused"), "0\n");
  EXPECT_EQ(count("^fvfma", "--fma-disabled"), "0\n");
}

} // namespace
} // namespace crosslane::mncl
