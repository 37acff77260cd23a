// Evaluates OpenCL C expressions on operands that the compiler cannot see.
#pragma once

#include "Fixture.h"

#include <cmath>
#include <limits>

namespace crosslane::test {

using Half = _Float16;
using Exact = long double;

template <typename T> constexpr bool isReal = !std::is_integral_v<T>;

template <typename T> std::string typeName() {
  constexpr const char *integers[] = {"char", "short", "int", "long"};
  constexpr const char *reals[] = {"", "half", "float", "double"};
  constexpr int rank = __builtin_ctz(sizeof(T));
  return isReal<T> ? reals[rank] : (std::is_unsigned_v<T> ? "u" : "") + std::string(integers[rank]);
}

struct RealFormat {
  int digits;
  int highestExponent;

  [[nodiscard]] Exact ulpOf(Exact x) const {
    return std::ldexp(1.0L, std::max(std::ilogb(x), 1 - highestExponent) + 1 - digits);
  }
  [[nodiscard]] Exact largest() const { return std::ldexp(2 - ulpOf(1), highestExponent); }
};

template <typename T>
constexpr RealFormat formatOf = sizeof(T) == 2   ? RealFormat{11, 15}
                                : sizeof(T) == 4 ? RealFormat{24, 127}
                                                 : RealFormat{53, 1023};

inline bool identical(Exact x, Exact y) {
  return std::isnan(x) ? std::isnan(y) : x == y && std::signbit(x) == std::signbit(y);
}

/// The operands `x`, `y` and `z` of each work-item.
template <typename T> struct Operands {
  std::vector<T> x, y, z;

  static Operands allTriplesOf(const std::vector<T> &values) {
    Operands operands;
    for (const T x : values)
      for (const T y : values)
        for (const T z : values)
          operands.add(x, y, z);
    return operands;
  }

  void add(T first, T second = 0, T third = 0) {
    x.push_back(first);
    y.push_back(second);
    z.push_back(third);
  }
};

class BuiltinTest : public OpenClTest {
protected:
  /// Gives a row of results for each expression. In these, `T` is the operands' type, `T4` and so
  /// on are its vectors, and `t` and `n` are a T and an int for results that come by pointer.
  template <typename Result, typename T>
  std::vector<std::vector<Result>> evaluate(const std::vector<std::string> &expressions,
                                            const Operands<T> &operands,
                                            const std::string &options = "") {
    std::string source = "#pragma OPENCL EXTENSION cl_khr_fp16 : enable\n";
    for (const std::string count : {"", "2", "3", "4", "8", "16"})
      source += "typedef " + typeName<T>() + count + " T" + count + ";\n";
    source += "kernel void k(global T *xs, global T *ys, global T *zs, global " +
              typeName<Result>() +
              " *out) { size_t i = get_global_id(0), count = get_global_size(0);\n"
              "T x = xs[i], y = ys[i], z = zs[i], t; int n;\n";
    for (const std::string &expression : expressions)
      source += "out[i] = (" + expression + "); out += count;\n";

    const size_t count = operands.x.size();
    cl_mem results = buffer(expressions.size() * count * sizeof(Result));
    cl_kernel kernel = buildKernel(source + "}", options);
    setArguments(kernel, bufferOf(operands.x), bufferOf(operands.y), bufferOf(operands.z), results);
    run(kernel, {count});
    const std::vector<Result> all = read<Result>(results);
    std::vector<std::vector<Result>> rows;
    for (auto row = all.begin(); row != all.end(); row += count)
      rows.emplace_back(row, row + count);
    return rows;
  }

  /// Expects each condition to hold for every work-item's operands.
  template <typename T>
  void expectAll(const std::vector<std::string> &conditions, const Operands<T> &operands,
                 const std::string &options = "") {
    const auto rows = evaluate<int>(conditions, operands, options);
    for (size_t row = 0; row < rows.size(); ++row)
      EXPECT_THAT(rows[row], testing::Each(1)) << typeName<T>() << ": " << conditions[row];
  }
};

/// The expressions of a table's rows.
template <typename Rows> std::vector<std::string> expressionsOf(const Rows &rows) {
  std::vector<std::string> expressions;
  expressions.reserve(std::size(rows));
  for (const auto &row : rows)
    expressions.emplace_back(row.expression);
  return expressions;
}

} // namespace crosslane::test
