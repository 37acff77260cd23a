// Bessel functions of integer order, in double. They are rare in kernels, so they branch freely.
#pragma once

#include "Logarithm.h"
#include "Trigonometry.h"

namespace crosslane::math {

constexpr int besselPieceCount = sizeof(j0Pieces) / sizeof(BesselPiece);
constexpr double firstBesselEdge = besselEdges[0];
constexpr double lastBesselEdge = besselEdges[besselPieceCount];

inline double evaluatePiece(const BesselPiece *pieces, double x) {
  int index = 0;
  for (int edge = 1; edge < besselPieceCount; ++edge)
    index += static_cast<int>(x >= besselEdges[edge]);
  const BesselPiece &piece = pieces[index];
  return (x - piece.zero[0] - piece.zero[1]) * polynomial(x - piece.centre, piece.terms);
}

struct BesselValues {
  double j;
  double y;
};

/// Hankel's form, for x past the last edge.
template <int order> BesselValues farBessel(double x) {
  if (x == infinity<double>)
    return {0, 0};
  const double v = 64 / (x * x);
  const double real = polynomial(v, order == 0 ? hankel0RealTerms : hankel1RealTerms);
  const double imaginary =
      polynomial(v, order == 0 ? hankel0ImaginaryTerms : hankel1ImaginaryTerms) / x;
  double sine = 0;
  double cosine = 0;
  sincos(x, &sine, &cosine);
  // sqrt(2) times the cosine and sine of x - (2 order + 1) pi/4.
  const double along = order == 0 ? sine + cosine : sine - cosine;
  const double across = order == 0 ? sine - cosine : -(sine + cosine);
  const double scale = sqrt(1 / pi) / sqrt(x);
  return {scale * (real * along - imaginary * across), scale * (real * across + imaginary * along)};
}

template <int order> double besselJNearZero(double x) {
  return order == 0 ? polynomial(x * x, j0Terms) : x * polynomial(x * x, j1Terms);
}

template <int order> double besselJ(double x) {
  const double size = abs(x);
  if (size < firstBesselEdge)
    return besselJNearZero<order>(x);
  const double value = size < lastBesselEdge ? evaluatePiece(order == 0 ? j0Pieces : j1Pieces, size)
                                             : farBessel<order>(size).j;
  return order == 0 ? value : flipSign(value, toBits(x));
}

template <int order> double besselY(double x) {
  if (x >= lastBesselEdge)
    return farBessel<order>(x).y;
  if (x >= firstBesselEdge)
    return evaluatePiece(order == 0 ? y0Pieces : y1Pieces, x);
  const double singular = 2 / pi * log(x) * besselJNearZero<order>(x);
  if constexpr (order == 0)
    return singular + polynomial(x * x, y0Terms);
  else
    return select(x == 0, -infinity<double>,
                  singular + x * polynomial(x * x, y1Terms) - 2 / pi / x);
}

/// Raises the order from 0 and 1 to n. This is stable for Y, and for J while n < x.
inline double recurUpward(int n, double x, double previous, double current) {
  for (int k = 1; k < n && isFinite(current); ++k) {
    const double next = 2.0 * k / x * current - previous;
    previous = current;
    current = next;
  }
  return select(n == 0, previous, current);
}

/// Miller's method: recurs down from an order where J is negligible, then scales to J0 or J1.
inline double recurDownward(int n, double x) {
  if (n * log(1.36 * x / n) < -746) // J is less than (e x / 2 n)^n.
    return 0;
  double ratio = 0; // J(k) / J(k - 1)
  double product = 1;
  for (unsigned k = n + 16U + static_cast<unsigned>(5 * sqrt<double>(n)); k > 1; --k) {
    ratio = x / (2.0 * k - x * ratio);
    product *= select(k <= static_cast<unsigned>(n), ratio, 1.0);
  }
  const double first = besselJ<1>(x);
  const double zeroth = besselJ<0>(x);
  return product * select(abs(first) > abs(zeroth), first, zeroth * x / (2 - x * ratio));
}

// As in CUDA, a negative order gives NaN.
inline double jn(int n, double x) {
  if (n < 0 || isNan(x))
    return notANumber<double>;
  const double size = abs(x);
  const double value = n < 2 || n < size ? recurUpward(n, size, besselJ<0>(size), besselJ<1>(size))
                                         : recurDownward(n, size);
  return select(n % 2 == 0, value, flipSign(value, toBits(x)));
}

inline double yn(int n, double x) {
  return n < 0 ? notANumber<double> : recurUpward(n, x, besselY<0>(x), besselY<1>(x));
}

template <int order> double besselI(double x) {
  const double size = atMost(abs(x), 720.0);
  if (size < 8)
    return order == 0 ? polynomial(x * x, i0Terms) : x * polynomial(x * x, i1Terms);
  const double root = exp(size / 2); // exp(x) overflows before the result does.
  const double scaled = polynomial(16 / size - 1, order == 0 ? i0TailTerms : i1TailTerms);
  const double value = root * (scaled / sqrt(size)) * root;
  return order == 0 ? value : copysign(value, x);
}

} // namespace crosslane::math
