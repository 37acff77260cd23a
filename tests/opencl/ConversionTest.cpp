// convert_T from every type to every type, in every mode, against rounding of the exact value.

#include "Builtins.h"

#include <algorithm>

namespace crosslane::test {
namespace {

struct Mode {
  const char *suffix;
  Exact (*round)(Exact);
};

const Mode modes[] = {{"_rte", rintl}, {"_rtz", truncl}, {"_rtp", ceill}, {"_rtn", floorl}};

Exact roundToFormat(Exact x, RealFormat format, const Mode &mode) {
  if (x == 0 || !std::isfinite(x))
    return x;
  const Exact rounded = mode.round(x / format.ulpOf(x)) * format.ulpOf(x);
  if (std::fabs(rounded) <= format.largest())
    return rounded;
  const bool roundsAway = mode.round(std::copysign(0.75L, x)) != 0;
  return std::copysign(roundsAway ? HUGE_VALL : format.largest(), x);
}

/// Powers of two with neighbours near and far, which make ties and near ties in every format.
template <typename T> Operands<T> awkwardValues() {
  Operands<T> operands;
  for (const int exponent : {-1074, -150, -149, -127, -25, -24, -15, -1, 0,  1,  7,  8,   11,
                             12,    15,   16,   24,   25,  31,  32,  53, 54, 63, 64, 127, 128}) {
    for (const int gap : {1, 8, 11, 12, 24, 25, 31, 53, 54, 63}) {
      for (const Exact nudge : {0.0L, 0x1p-50L, -0x1p-50L}) {
        for (const Exact mantissa :
             {1.0L, 1 + std::ldexp(1.0L, -gap), 1 - std::ldexp(1.0L, -gap)}) {
          const Exact value = std::ldexp(mantissa + nudge, exponent);
          using Via = std::conditional_t<isReal<T>, Exact, __int128>;
          if (isReal<T> || exponent <= 64) {
            operands.add(static_cast<T>(static_cast<Via>(value)));
            operands.add(static_cast<T>(static_cast<Via>(-value)));
          }
        }
      }
    }
  }
  if constexpr (isReal<T>)
    for (const float special : {NAN, INFINITY, -INFINITY, -0.0F})
      operands.add(special);
  return operands;
}

struct Row {
  std::string expression;
  std::function<Exact(Exact)> expected;
  /// The result's value, from the 64 bits that the expression gives.
  Exact (*decode)(cl_ulong bits);
};

template <typename To> void addRows(std::vector<Row> &rows) {
  const std::string name = "convert_" + typeName<To>();
  if constexpr (isReal<To>) {
    const auto decode = [](cl_ulong bits) -> Exact { return std::bit_cast<double>(bits); };
    const auto add = [&](const char *suffix, const Mode &mode) {
      rows.push_back({"as_ulong((double)" + name + suffix + "(x))",
                      [&mode](Exact x) { return roundToFormat(x, formatOf<To>, mode); }, decode});
    };
    add("", modes[0]);
    for (const Mode &mode : modes)
      add(mode.suffix, mode);
  } else {
    const auto decode = [](cl_ulong bits) -> Exact { return static_cast<To>(bits); };
    const auto add = [&](const char *suffix, const Mode &mode) {
      const auto expected = [&mode](Exact x) {
        using Limits = std::numeric_limits<To>;
        return std::isnan(x) ? 0
                             : std::clamp<Exact>(mode.round(x), Limits::min(), Limits::max()) + 0;
      };
      rows.push_back({name + "_sat" + suffix + "(x)", expected, decode});
    };
    add("", modes[1]);
    for (const Mode &mode : modes)
      add(mode.suffix, mode);
  }
}

class Conversions : public BuiltinTest {
protected:
  template <typename From> void check(const std::vector<Row> &rows) {
    const Operands<From> operands = awkwardValues<From>();
    const auto results = evaluate<cl_ulong>(expressionsOf(rows), operands);
    const std::vector<Exact> values(operands.x.begin(), operands.x.end());
    for (size_t row = 0; row < rows.size(); ++row)
      expectResults(rows[row], values, results[row], typeName<From>());
  }

  static void expectResults(const Row &row, const std::vector<Exact> &values,
                            const std::vector<cl_ulong> &results, const std::string &from) {
    for (size_t i = 0; i < values.size(); ++i)
      ASSERT_PRED2(identical, row.decode(results[i]), row.expected(values[i]))
          << row.expression << " of " << from << ' ' << std::hexfloat << values[i];
  }

  template <typename... Types> void checkAmong() {
    std::vector<Row> rows;
    (addRows<Types>(rows), ...);
    (check<Types>(rows), ...);
  }
};

TEST_F(Conversions, RoundAndSaturateBetweenAllTypes) {
  checkAmong<cl_char, cl_uchar, cl_short, cl_ushort, cl_int, cl_uint, cl_long, cl_ulong, Half,
             float, double>();
}

TEST_F(Conversions, WithoutSaturationWrapIntegersAndTruncateReals) {
  expectAll({"convert_uchar(x) == (x & 255)", "convert_ulong3((int3)x).z == (ulong)(long)x",
             "convert_int(x / 4.0F) == x / 4",
             "convert_short16_rtn((float16)(x / 4.0F)).s9 == x >> 2"},
            Operands<int>::allTriplesOf({0, 7, -7, 300, -70001}));
}

TEST_F(Conversions, StoredHalvesAreRoundedOnce) {
  std::vector<std::string> conditions;
  for (const Mode &mode : modes)
    conditions.push_back(
        std::string("({ half2 h; vstore_half2") + mode.suffix +
        "((T2)x, 0, (half *)&h); isnan(x) || as_short(h.y) == as_short(convert_half" + mode.suffix +
        "(x)); })");
  expectAll(conditions, awkwardValues<float>());
  expectAll(conditions, awkwardValues<double>());
}

} // namespace
} // namespace crosslane::test
