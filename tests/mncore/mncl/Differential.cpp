// Generated programs, whose results on every PE must be the host's bit for bit.
#include "mncore/mncl/Fixture.h"

#include <random>

namespace crosslane::mncl {
namespace {

constexpr size_t outputCount = 24;

/// Writes only what C defines, and what the board rounds as IEEE does: its multiplier is exact for
/// short factors.
class Generator {
public:
  explicit Generator(uint64_t seed) : random(seed) {}

  std::string program() {
    std::string text = R"(
      #define BITS(x) ({ f64 real = (x) + 0.0; u64 bits; __builtin_memcpy(&bits, &real, 8); bits; })
      void compute(const u64 *in, u64 *out) {
        u64 a = in[0]; u32 b = in[1], c = in[1] >> 32; u16 d = in[2]; u8 e = in[2] >> 40;
        u32 table[4] = {in[3], 7, in[3] >> 32, b};
        u32x4x2 v; __builtin_memcpy(&v, in, 32);
    )";
    for (size_t index = 0; index < outputCount; ++index) {
      text += statement(2);
      text += fmt::format("\nout[{}] = {};\n", index,
                          below(3) == 0 ? "BITS(" + real(3) + ")" : integer(3));
    }
    return text + "}\n";
  }

private:
  size_t below(size_t limit) { return random() % limit; }
  const char *any(std::initializer_list<const char *> choices) {
    return choices.begin()[below(choices.size())];
  }

  /// Each mark is replaced, from left to right, so that a seed means one program everywhere.
  std::string expand(std::string_view pattern, int depth) {
    std::string text;
    for (size_t at = 0; at < pattern.size(); ++at) {
      if (pattern[at] != '$') {
        text += pattern[at];
        continue;
      }
      switch (pattern[++at]) {
      case 'i':
        text += integer(depth - 1);
        break;
      case 'f':
        text += real(depth - 1);
        break;
      case 'v':
        text += vector(depth - 1);
        break;
      case 'c':
        text += expand(any({"$i $< $i", "($t)$i $< ($t)$i", "$f $< $f", "$i & 4", "!($c) && $i % 3",
                            "$c || $f < 0"}),
                       depth);
        break;
      case 's':
        text += statement(depth - 1);
        break;
      case '<':
        text += any({"<", "<=", ">", ">=", "==", "!="});
        break;
      case 't':
        text += any({"i8", "u8", "i16", "u16", "i32", "u32", "i64", "u64"});
        break;
      case 'n':
        text += std::to_string(below(8));
        break;
      default:
        text += std::to_string(random() >> below(64)) + "u";
      }
    }
    return text;
  }

  std::string integer(int depth) {
    if (depth <= 0)
      return expand(any({"a", "b", "c", "d", "e", "$k", "v[$n]", "table[$n % 4]"}), 0);
    return expand(any({"(($t)$i)",
                       "((u32)$i + (u32)$i)",
                       "((u64)$i - $i)",
                       "((u32)$i * (u32)$i)",
                       "((u64)$i * $k)",
                       "((u64)$i * (u16)$i)",
                       "($i & $i)",
                       "($i | $i)",
                       "($i ^ $i)",
                       "(~$i)",
                       "((u32)$i << ($i & 31))",
                       "((i32)$i >> ($i & 31))",
                       "((u64)$i >> ($i & 63))",
                       "((i64)$i >> $n)",
                       "((u32)$i / ((u32)$i | 1))",
                       "((i16)$i % ((i8)$i | 2))",
                       "((i32)$i / 8)",
                       "((u64)$i % 1000003)",
                       "(($c) ? $i : $i)",
                       "(!!($c))",
                       "table[$i & 3]",
                       "v[$i & 7]",
                       "((i32)((f32)(i16)$i * 0.3125f))",
                       "((u64)((f64)(u32)$i * 1.5))",
                       "((i64)(f32)(i32)$i)",
                       "$v[$n]"}),
                  depth);
  }

  std::string real(int depth) {
    if (depth <= 0)
      return expand(any({"((f32)($t)$i)", "((f64)($t)$i)", "$n.25f", "0.$n"}), 0);
    return expand(any({"($f + $f)", "($f - $f)", "(-$f)", "((f32)$f)", "((f64)$f)",
                       "((f32)(i16)$i * $f)", "((f64)(i32)$i * (f64)$f)", "($f / 16)",
                       "((f32)($t)$i)", "((f64)($t)$i)", "(($c) ? $f : $f)", "__builtin_fabs($f)",
                       "__builtin_floor($f)", "__builtin_ceilf($f)", "__builtin_fmax($f, $f)"}),
                  depth);
  }

  std::string vector(int depth) {
    if (depth <= 0)
      return expand(any({"v", "v", "((u32x4x2){b, $n, c, d, e, b, 9, (u32)a})"}), 0);
    return expand(any({"($v + $v)", "($v ^ (u32)$i)", "($v >> $n)", "($v.s$n$n$n$n$n$n$n$n)",
                       "((u32x4x2)($v $< $v))", "((u32x4x2)((u16x4x4)$v - (u16x4x4)$v))",
                       "((u32x4x2)((u64x4)$v + (u64x4)$v))", "($v * 5)"}),
                  depth);
  }

  std::string statement(int depth) {
    if (depth <= 0 || below(2) == 0)
      return expand(
          any({"a += $i;", "b ^= $i;", "c -= (u32)$i;", "d += (u16)$i;", "++e;", "v += $v;",
               "v[$n] ^= $i;", "{ u32 at = $i & 3, value = $i; table[at] += value; }"}),
          2);
    return expand(any({"if ($c) { $s } else { $s }", "if ($c) { $s $s }",
                       "for (int i = 0; i < 3; ++i) { $s if ($c) break; b += i; }",
                       "for (int i = 0; i < 2; ++i) { if ($c) continue; $s }",
                       "switch ($i & 3) { case 0: $s case 1: $s break; default: $s }"}),
                  depth);
  }

  std::mt19937_64 random;
};

class Differential : public Fixture, public testing::WithParamInterface<uint64_t> {};

TEST_P(Differential, AGeneratedProgramComputesWhatTheHostDoes) {
  expectSameAsHost("#pragma clang diagnostic ignored \"-Weverything\"\n" +
                       Generator(GetParam()).program(),
                   outputCount, GetParam());
}

/// MNCL_TEST_SEEDS asks for a longer search.
uint64_t seedCount() {
  const char *asked = std::getenv("MNCL_TEST_SEEDS");
  return asked ? std::stoull(asked) : 8;
}

INSTANTIATE_TEST_SUITE_P(Seeds, Differential, testing::Range<uint64_t>(0, seedCount()));

} // namespace
} // namespace crosslane::mncl
