#include "api/libraries/blas/Blas.cuh"

namespace crosslane::libraries::blas {
namespace {

/// Writes `finish(sum)` as the result.
template <typename Term, typename Finish>
void reduceTo(Handle handle, Index n, Term term, Values result, Finish finish) {
  const cublasContext &context = contextOf(handle);
  reduce(context.stream, n, term, result.data, sizeOf(result.type), context.hasDevicePointers(),
         [=] ANYWHERE(decltype(term(0)) sum, void *place) {
           Values(place, result.type).set(0, finish(sum));
         });
}

/// A sum of squares in three parts by size, so that none overflows or underflows.
struct Squares {
  static constexpr double scale = 0x1p600, large = 0x1p480;

  static ANYWHERE Squares of(double x) {
    const double size = fabs(x);
    const bool isSmall = size<1 / large, isLarge = size> large;
    const double scaled = size * (isSmall ? scale : isLarge ? 1 / scale : 1);
    const double square = scaled * scaled;
    return {isSmall ? square : 0, isSmall || isLarge ? 0 : square, isLarge ? square : 0};
  }
  ANYWHERE Squares operator+(Squares other) const {
    return {low + other.low, middle + other.middle, high + other.high};
  }
  ANYWHERE double root() const {
    return hypot(hypot(sqrt(low) / scale, sqrt(middle)), sqrt(high) * scale);
  }

  double low = 0, middle = 0, high = 0;
};

/// Of two that are equal, the earlier wins.
struct Candidate {
  ANYWHERE Candidate operator+(Candidate other) const {
    const bool wins = merit > other.merit || (merit == other.merit && number < other.number);
    return other.number == 0 || (number != 0 && wins) ? *this : other;
  }

  double merit = 0;
  /// From 1.
  Index number = 0;
};

} // namespace

void dot(Handle handle, Index n, Vector x, Vector y, bool conjugates, Values result) {
  withComputeType(x.values.type, [&]<typename T>(T) {
    const Matrix xs = x.asColumn(n), ys = y.asColumn(n);
    y.values.requireFits<T>();
    result.requireFits<T>();
    const auto term = [=] ANYWHERE(Index i) {
      const T left = xs.values.get<T>(i * xs.rowStep);
      return (conjugates ? conjugate(left) : left) * ys.values.get<T>(i * ys.rowStep);
    };
    reduceTo(handle, n, term, result, [] ANYWHERE(T sum) { return sum; });
  });
}

void nrm2(Handle handle, Index n, Vector x, Values result) {
  withComputeType(x.values.type, [&]<typename T>(T) {
    result.requireFits<RealOf<T>>();
    const auto term = [=] ANYWHERE(Index i) {
      const T each = x.values.get<T>(i * x.step);
      return Squares::of(realPart(each)) +
             (isComplex<T> ? Squares::of(imaginaryPart(each)) : Squares());
    };
    reduceTo(handle, x.step > 0 ? n : 0, term, result,
             [] ANYWHERE(Squares sum) { return RealOf<T>(sum.root()); });
  });
}

void asum(Handle handle, Index n, Vector x, Values result) {
  withComputeType(x.values.type, [&]<typename T>(T) {
    const auto term = [=] ANYWHERE(Index i) { return oneNorm(x.values.get<T>(i * x.step)); };
    reduceTo(handle, x.step > 0 ? n : 0, term, result, [] ANYWHERE(RealOf<T> sum) { return sum; });
  });
}

void extremum(Handle handle, Index n, Vector x, int sign, void *result, size_t bytes) {
  const cublasContext &context = contextOf(handle);
  withComputeType(x.values.type, [&]<typename T>(T) {
    const auto term = [=] ANYWHERE(Index i) {
      return Candidate{sign * double(oneNorm(x.values.get<T>(i * x.step))), i + 1};
    };
    reduce(context.stream, x.step > 0 ? n : 0, term, result, bytes, context.hasDevicePointers(),
           [=] ANYWHERE(Candidate best, void *place) { memcpy(place, &best.number, bytes); });
  });
}

} // namespace crosslane::libraries::blas
