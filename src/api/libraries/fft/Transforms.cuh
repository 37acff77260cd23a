#pragma once

#include "api/libraries/Work.cuh"

#include <memory>

namespace crosslane::libraries::fft {

/// What the transforms of one length keep on the device.
template <typename R> class Transform {
public:
  explicit Transform(Index length);

  /// Forward, along the middle axis of `data[outer][length][inner]`. The result is in `data`, which
  /// may have changed places with `spare`.
  void run(cudaStream_t stream, Complex<R> *&data, Complex<R> *&spare, Index outer,
           Index inner) const;

private:
  using Table = std::shared_ptr<Complex<R>>;

  void convolve(cudaStream_t stream, Complex<R> *data, Index outer, Index inner) const;

  const Index length;
  /// The roots of unity, or else the chirp.
  Table factors;
  /// For a length with a large prime factor.
  std::unique_ptr<Transform> padded;
  Table filter;
};

} // namespace crosslane::libraries::fft
