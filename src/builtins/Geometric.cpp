// The geometric functions. A length comes straight from the sum of squares; only if that overflowed
// or underflowed is the vector scaled and summed again.

#include "builtins/Real.h"

namespace crosslane::builtins {

using math::perType;
using math::select;

template <typename V> auto sumOfProducts(V x, V y) {
  auto sum = x[0] * y[0];
#pragma unroll
  for (unsigned index = 1; index < __builtin_vectorelements(V); ++index)
    sum = math::mulAdd(x[index], y[index], sum);
  return sum;
}

template <typename T> bool isOutOfRange(T squares) {
  return !((squares > perType<T>(0x1p-100, 0x1p-900)) & (squares < math::infinity<T>));
}

/// The factor that brings a vector's squares back into range.
template <typename T> T rescaling(T squares) {
  return select(squares > 1, perType<T>(0x1p-66, 0x1p-514), perType<T>(0x1p100, 0x1p600));
}

template <typename V> auto lengthOf(V vector) {
  const auto squares = sumOfProducts(vector, vector);
  auto length = math::sqrt(squares);
  if (rarely(isOutOfRange(squares))) {
    const V scaled = vector * rescaling(squares);
    length = math::sqrt(sumOfProducts(scaled, scaled)) / rescaling(squares);
  }
  return length;
}

inline float rsqrtOfNormal(float x) { return operation::fast_rsqrt(x); }
inline double rsqrtOfNormal(double x) { return operation::rsqrt(x); }

/// If some components are infinite, they alone give the direction.
template <typename T, int Count>
Vector<T, Count> bringIntoRange(Vector<T, Count> vector, T squares) {
  vector *= rescaling(squares);
  const bool infinite = sumOfProducts(vector, vector) == math::infinity<T>;
#pragma unroll
  for (int index = 0; index < Count; ++index) {
    const T component = vector[index];
    const T direction = math::copysign(select<T>(math::isFinite(component), 0, 1), component);
    vector[index] = select(infinite, direction, component);
  }
  return vector;
}

template <typename T, int Count> Vector<T, Count> directionOf(Vector<T, Count> vector) {
  T squares = sumOfProducts(vector, vector);
  if (rarely(isOutOfRange(squares))) {
    vector = bringIntoRange<T, Count>(vector, squares);
    squares = sumOfProducts(vector, vector);
    squares = select<T>(squares == 0, 1, squares);
  }
  return vector * rsqrtOfNormal(squares);
}

template <Real T, int Count> struct Geometry {
  using V = Vector<T, Count>;
  using W = Vector<Wide<T>, Count>;

  static T dot(V x, V y) { return sumOfProducts(wide(x), wide(y)); }
  static T length(V x) { return lengthOf(wide(x)); }
  static T distance(V x, V y) { return lengthOf(wide(x) - wide(y)); }
  static V normalize(V x) { return narrow(directionOf<Wide<T>, Count>(wide(x))); }

  static V cross(V left, V right)
    requires(Count >= 3)
  {
    const W x = wide(left);
    const W y = wide(right);
    W product = 0;
#pragma unroll
    for (int index = 0; index < 3; ++index) {
      const int next = (index + 1) % 3;
      const int last = (index + 2) % 3;
      product[index] = math::mulAdd(x[next], y[last], -(x[last] * y[next]));
    }
    return narrow(product);
  }

  static T fast_length(V x)
    requires OneOf<T, float>
  {
    return math::sqrt(dot(x, x));
  }
  static T fast_distance(V x, V y)
    requires OneOf<T, float>
  {
    return fast_length(x - y);
  }
  static V fast_normalize(V x)
    requires OneOf<T, float>
  {
    const T squares = dot(x, x);
    return x * select<T>(squares < math::smallestNormal<T>, 1, rsqrtOfNormal(squares));
  }

private:
  static W wide(V x) { return __builtin_convertvector(x, W); }
  static V narrow(W x) { return __builtin_convertvector(x, V); }
};

template <Real T> struct ScalarGeometry {
  static T dot(T x, T y) { return x * y; }
  static T length(T x) { return math::abs(x); }
  static T distance(T x, T y) { return math::abs<T>(x - y); }
  static T normalize(T x) { return select(math::abs(x) > 0, math::copysign<T>(1, x), x); }

  static T fast_length(T x)
    requires OneOf<T, float>
  {
    return length(x);
  }
  static T fast_distance(T x, T y)
    requires OneOf<T, float>
  {
    return distance(x, y);
  }
  static T fast_normalize(T x)
    requires OneOf<T, float>
  {
    return normalize(x);
  }
};

INSTANTIATE_FOR_REALS(ScalarGeometry);

#define INSTANTIATE_GEOMETRY(T)                                                                    \
  template struct Geometry<T, 2>;                                                                  \
  template struct Geometry<T, 3>;                                                                  \
  template struct Geometry<T, 4>
INSTANTIATE_GEOMETRY(half);
INSTANTIATE_GEOMETRY(float);
INSTANTIATE_GEOMETRY(double);

} // namespace crosslane::builtins
