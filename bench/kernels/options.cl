// The Black-Scholes prices of European calls and puts.
static inline float normalCdf(float d) {
  float k = 1.0f / (1.0f + 0.2316419f * fabs(d));
  float series =
      k * (0.31938153f +
           k * (-0.356563782f + k * (1.781477937f + k * (-1.821255978f + k * 1.330274429f))));
  float tail = 0.39894228f * exp(-0.5f * d * d) * series;
  return d > 0.0f ? 1.0f - tail : tail;
}

__kernel void price(__global const float *spots, __global const float *strikes,
                    __global const float *years, __global float *calls, __global float *puts,
                    float rate, float volatility, int n) {
  int i = get_global_id(0);
  if (i >= n)
    return;
  float spot = spots[i], strike = strikes[i], t = years[i];
  float spread = volatility * sqrt(t);
  float d1 = (log(spot / strike) + (rate + 0.5f * volatility * volatility) * t) / spread;
  float n1 = normalCdf(d1);
  float n2 = normalCdf(d1 - spread);
  float discounted = strike * exp(-rate * t);
  calls[i] = spot * n1 - discounted * n2;
  puts[i] = discounted * (1.0f - n2) - spot * (1.0f - n1);
}
