// The twin of options.cl.
#include <metal_stdlib>
using namespace metal;

static float normalCdf(float d) {
  const float k = 1 / (1 + 0.2316419 * abs(d));
  const float series =
      k * (0.31938153 + k * (-0.356563782 + k * (1.781477937 + k * (-1.821255978 + k * 1.330274429))));
  const float tail = 0.39894228 * exp(-0.5 * d * d) * series;
  return d > 0 ? 1 - tail : tail;
}

kernel void price(device const float *spots, device const float *strikes, device const float *years,
                  device float *calls, device float *puts, constant float &rate,
                  constant float &volatility, constant uint &n, uint i [[thread_position_in_grid]]) {
  if (i >= n)
    return;
  const float spot = spots[i], strike = strikes[i], t = years[i];
  const float spread = volatility * sqrt(t);
  const float d1 = (log(spot / strike) + (rate + 0.5 * volatility * volatility) * t) / spread;
  const float n1 = normalCdf(d1);
  const float n2 = normalCdf(d1 - spread);
  const float discounted = strike * exp(-rate * t);
  calls[i] = spot * n1 - discounted * n2;
  puts[i] = discounted * (1 - n2) - spot * (1 - n1);
}
