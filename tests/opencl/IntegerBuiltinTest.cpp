// The integer built-ins against arithmetic in 128 bits.

#include "Builtins.h"

#include <algorithm>
#include <bit>

namespace crosslane::test {
namespace {

using Big = __int128;

template <typename T> struct Reference {
  using Limits = std::numeric_limits<T>;
  using U = std::make_unsigned_t<T>;
  static constexpr int width = 8 * sizeof(T);

  static Big saturate(Big x) { return std::clamp<Big>(x, Limits::min(), Limits::max()); }
  /// Only the largest unsigned products need the sign's bit.
  static Big highHalf(Big x, Big y) { return Big(static_cast<__uint128_t>(x) * y) >> width; }
  static Big saturatedMad(Big x, Big y, Big z) {
    Big product = 0;
    return __builtin_mul_overflow(x, y, &product) ? Limits::max()
                                                  : saturate(std::min(product, Big{1} << 100) + z);
  }

  struct Row {
    const char *expression;
    Big (*expected)(Big x, Big y, Big z);
  };

  static constexpr Row rows[] = {
      {"abs(x)", [](Big x, Big, Big) { return x < 0 ? -x : x; }},
      {"abs_diff(x, y)", [](Big x, Big y, Big) { return x < y ? y - x : x - y; }},
      {"add_sat(x, y)", [](Big x, Big y, Big) { return saturate(x + y); }},
      {"sub_sat(x, y)", [](Big x, Big y, Big) { return saturate(x - y); }},
      {"hadd(x, y)", [](Big x, Big y, Big) { return (x + y) >> 1; }},
      {"rhadd(x, y)", [](Big x, Big y, Big) { return (x + y + 1) >> 1; }},
      {"clamp(x, min(y, z), max(y, z))",
       [](Big x, Big y, Big z) { return std::clamp(x, std::min(y, z), std::max(y, z)); }},
      {"clz(x)", [](Big x, Big, Big) -> Big { return std::countl_zero(U(x)); }},
      {"ctz(x)", [](Big x, Big, Big) -> Big { return std::countr_zero(U(x)); }},
      {"popcount(x)", [](Big x, Big, Big) -> Big { return std::popcount(U(x)); }},
      {"rotate(x, y)", [](Big x, Big y, Big) -> Big { return std::rotl(U(x), y & (width - 1)); }},
      {"mul_hi(x, y)", [](Big x, Big y, Big) { return highHalf(x, y); }},
      {"mad_hi(x, y, z)", [](Big x, Big y, Big z) { return highHalf(x, y) + z; }},
      {"mad_sat(x, y, z)", saturatedMad},
      {"bitselect(x, y, z)", [](Big x, Big y, Big z) { return (x & ~z) | (y & z); }},
      {"select(x, y, z)", [](Big x, Big y, Big z) { return z != 0 ? y : x; }},
      {"select((T3)x, (T3)y, (T3)z).z",
       [](Big x, Big y, Big z) { return (z >> (width - 1) & 1) != 0 ? y : x; }},
      {"max((T16)x, y).sf", [](Big x, Big y, Big) { return std::max(x, y); }},
      {"bit_reverse(x) & 1", [](Big x, Big, Big) { return x >> (width - 1) & 1; }},
      {"bitfield_insert(x, y, 2, 5)", [](Big x, Big y, Big) { return (x & ~124) | (y & 31) << 2; }},
      {"bitfield_insert(x, y, 0, 8 * sizeof(T))", [](Big, Big y, Big) { return y; }},
      {"bitfield_insert(x, y, 8 * sizeof(T), 0)", [](Big x, Big, Big) { return x; }},
      {"bitfield_extract_unsigned(x, 3, 4)", [](Big x, Big, Big) { return x >> 3 & 15; }},
      {"bitfield_extract_signed(x, 3, 4)",
       [](Big x, Big, Big) { return (x >> 3 & 7) - (x >> 3 & 8); }},
      {"bitfield_extract_signed(x, 3, 0)", [](Big, Big, Big) -> Big { return 0; }},
  };
};

class IntegerBuiltins : public BuiltinTest {
protected:
  template <typename T> void check() {
    using Limits = std::numeric_limits<T>;
    const auto operands = Operands<T>::allTriplesOf(
        {0, 1, 2, T(-1), T(-3), Limits::min(), T(Limits::min() + 1), Limits::max(),
         T(Limits::max() / 2 + 1), T(T(1) << 4 * sizeof(T)), T(0x9e3779b97f4a7c15)});
    const auto &rows = Reference<T>::rows;
    const auto results = evaluate<T>(expressionsOf(rows), operands, "-cl-std=CL3.0");
    for (size_t row = 0; row < results.size(); ++row) {
      std::vector<T> expected(operands.x.size());
      for (size_t i = 0; i < expected.size(); ++i)
        expected[i] = rows[row].expected(operands.x[i], operands.y[i], operands.z[i]);
      EXPECT_EQ(results[row], expected) << typeName<T>() << ": " << rows[row].expression;
    }
  }

  template <typename... Types> void checkEach() { (check<Types>(), ...); }
};

TEST_F(IntegerBuiltins, AreExactAtTheEdgesOfEveryType) {
  checkEach<cl_char, cl_uchar, cl_short, cl_ushort, cl_int, cl_uint, cl_long, cl_ulong>();
}

TEST_F(IntegerBuiltins, WidenTheirOperandsWithTheRightSign) {
  expectAll({"upsample((char)x, (uchar)y) == (char)x * 256 + (uchar)y",
             "upsample((ushort2)x, (ushort2)y).y == (ushort)x * 65536U + (ushort)y",
             "upsample(x, (uint)y) == x * 0x100000000L + (uint)y",
             "mul24(x, y) == (int)((long)x * y)", "mad24(x, y, z) == (int)((long)x * y + z)",
             "dot((char4)x, (uchar4)y) == 4 * (char)x * (uchar)y",
             "dot_4x8packed_us_int(x, y) == dot(as_uchar4(x), as_char4(y))",
             "dot_acc_sat((char4)x, (char4)x, INT_MAX - 3) == INT_MAX - ((char)x ? 0 : 3)"},
            Operands<int>::allTriplesOf({0, 1, -1, 200, 8388607, -8388608}), "-cl-std=CL3.0");
}

} // namespace
} // namespace crosslane::test
