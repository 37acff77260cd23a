// The gamma functions, in double. libclc's tgamma is exp(lgamma(x)), which magnifies the error.
#pragma once

#include "Libclc.h"
#include "Logarithm.h"

namespace crosslane::math {

/// Steps from gamma(1 + f), |f| <= 1/2, by factors that are all exact; so are the factorials.
inline double tgamma(double x) {
  constexpr double headroom = 0x1p256; // Keeps the product finite where the result is not.
  const double limited = clamp(x, -200.5, 172.0);
  const double whole = rint(limited);
  const double f = limited - whole;
  const bool rising = whole > 0;

  Pair<double> product = {1 / headroom, 0};
  const double steps = select(rising, whole - 1, -whole);
  for (int step = 1; step <= steps; ++step)
    product = product * (f + select(rising, step, -step));

  const Pair<double> inverse = orderedSum(1.0, f * polynomial(f, gammaTerms));
  if (rising)
    return rounded(product / inverse) * headroom;
  if (x == rint(x))
    return select(x == 0, 1 / x, notANumber<double>);
  if (x < limited)
    return select(x - 2 * rint(x / 2) > 0, 0.0, -0.0);
  const double divisor = rounded(product * inverse);
  return select(whole == 0, 1 / (divisor * headroom) / f, 1 / (divisor * f) / headroom);
}

inline double lgamma(double x) {
  // Here libclc's reflection formula cancels.
  if (x > -160 && x < -2.25 && x != rint(x))
    return log(abs(tgamma(x)));
  return select(x == -infinity<double>, -x, ::lgamma(x));
}

} // namespace crosslane::math
