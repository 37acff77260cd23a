// Stockham's transform, one kernel for each factor of the length; and Bluestein's for the rest.
#include "api/libraries/fft/Transforms.cuh"

#include <bit>
#include <numbers>

namespace crosslane::libraries::fft {
namespace {

constexpr int radices[] = {8, 4, 2, 3, 5, 7};

bool isSmooth(Index length) {
  for (const int radix : radices)
    while (length % radix == 0)
      length /= radix;
  return length == 1;
}

/// e to the power of -2 pi i times the fraction.
template <typename R> Complex<R> turned(Index numerator, Index denominator) {
  const double angle = -2 * std::numbers::pi * (numerator % denominator) / denominator;
  return {R(cos(angle)), R(sin(angle))};
}

/// A plan may be made while a stream is captured, so this keeps to one of its own.
template <typename R>
std::shared_ptr<Complex<R>> tableOf(const std::vector<Complex<R>> &values, auto prepare) {
  Complex<R> *data = nullptr;
  cudaStream_t stream = nullptr;
  check(cudaMalloc(&data, values.size() * sizeof *data));
  const std::shared_ptr<Complex<R>> table(data, [](void *each) { cudaFree(each); });
  check(cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking));
  const std::shared_ptr<CUstream_st> owner(stream, cudaStreamDestroy);
  upload(stream, data, values);
  prepare(stream, data);
  check(cudaStreamSynchronize(stream));
  return table;
}

/// In place. `roots[step]` is the radix's own root of unity.
template <int radix, typename R>
__device__ void butterfly(Complex<R> (&x)[radix], const Complex<R> *roots, unsigned step) {
  if constexpr (radix % 2 == 0) {
    constexpr int half = radix / 2;
    Complex<R> even[half], odd[half];
    for (int i = 0; i < half; ++i) {
      even[i] = x[2 * i];
      odd[i] = x[2 * i + 1];
    }
    butterfly(even, roots, 2 * step);
    butterfly(odd, roots, 2 * step);
    for (int i = 0; i < half; ++i) {
      const Complex<R> term = i == 0          ? odd[i]
                              : 2 * i == half ? Complex<R>(odd[i].im, -odd[i].re)
                                              : odd[i] * roots[i * step];
      x[i] = even[i] + term;
      x[i + half] = even[i] - term;
    }
  } else {
    Complex<R> sums[radix];
#pragma unroll
    for (int i = 0; i < radix; ++i) {
      sums[i] = x[0];
#pragma unroll
      for (int j = 1; j < radix; ++j)
        sums[i] = sums[i] + (i == 0 ? x[j] : x[j] * roots[i * j % radix * step]);
    }
    for (int i = 0; i < radix; ++i)
      x[i] = sums[i];
  }
}

/// Divides the length that is left by the radix. `done` is the product of the radices so far.
template <int radix, typename R>
void pass(cudaStream_t stream, const Complex<R> *from, Complex<R> *to, const Complex<R> *roots,
          Index outer, Index length, Index inner, Index done) {
  const unsigned run = done * inner, step = length / radix;
  const Index part = step * inner, whole = length * inner;
  forEach(stream, {part, outer}, [=] __device__(Index at, Index line, Index) {
    const unsigned turn = unsigned(at) / run;
    Complex<R> x[radix];
    for (int i = 0; i < radix; ++i)
      x[i] = from[line * whole + at + i * part];
    butterfly(x, roots, step);
    const Complex<R> root = roots[turn * unsigned(done)];
    Complex<R> *first = to + line * whole + at + Index(turn) * run * (radix - 1);
    first[0] = x[0];
    for (int i = 1; i < radix; ++i)
      first[i * Index(run)] = x[i] * (i == 1 ? root : roots[i * turn * unsigned(done)]);
  });
}

} // namespace

template <typename R> Transform<R>::Transform(Index length) : length(length) {
  const bool isDirect = isSmooth(length);
  std::vector<Complex<R>> values;
  for (Index i = 0; i < length; ++i)
    values.push_back(isDirect ? turned<R>(i, length) : turned<R>(i * i, 2 * length));
  factors = tableOf(values, [](cudaStream_t, Complex<R> *) {});
  if (isDirect)
    return;
  const Index size = std::bit_ceil(2 * size_t(length) - 1);
  padded = std::make_unique<Transform>(size);
  std::vector<Complex<R>> response(size, R(0));
  for (Index i = 0; i < length; ++i)
    response[i] = response[(size - i) % size] = conjugate(values[i]) * (R(1) / size);
  filter = tableOf(response, [&](cudaStream_t stream, Complex<R> *table) {
    const Scratch<Complex<R>> room(stream, size);
    Complex<R> *data = table, *spare = room.data;
    padded->run(stream, data, spare, 1, 1);
    if (data != table)
      copyNow(stream, table, data, size * sizeof *data);
  });
}

template <typename R>
void Transform<R>::run(cudaStream_t stream, Complex<R> *&data, Complex<R> *&spare, Index outer,
                       Index inner) const {
  if (length * inner > UINT32_MAX)
    refuseUnsupported("transforms of more than 2^32 points");
  if (padded)
    return convolve(stream, data, outer, inner);
  Index done = 1;
  [&]<size_t... which>(std::index_sequence<which...>) {
    const auto passes = [&](auto run, int radix) {
      for (; length / done % radix == 0; done *= radix, std::swap(data, spare))
        run(stream, data, spare, factors.get(), outer, length, inner, done);
    };
    (passes(pass<radices[which], R>, radices[which]), ...);
  }(std::make_index_sequence<std::size(radices)>());
}

template <typename R>
void Transform<R>::convolve(cudaStream_t stream, Complex<R> *data, Index outer, Index inner) const {
  const Index n = length, size = padded->length, total = outer * size * inner;
  const Scratch<Complex<R>> room(stream, 2 * total);
  Complex<R> *work = room.data, *spare = work + total;
  const Complex<R> *chirp = factors.get(), *response = filter.get();
  forEach(stream, {size, inner, outer}, [=] __device__(Index i, Index j, Index line) {
    work[(line * inner + j) * size + i] =
        i < n ? data[(line * n + i) * inner + j] * chirp[i] : R(0);
  });
  padded->run(stream, work, spare, outer * inner, 1);
  // Between two conjugations, a forward transform is an inverse one.
  forEach(stream, {size, outer * inner}, [=] __device__(Index i, Index line, Index) {
    work[line * size + i] = conjugate(work[line * size + i] * response[i]);
  });
  padded->run(stream, work, spare, outer * inner, 1);
  forEach(stream, {n, inner, outer}, [=] __device__(Index i, Index j, Index line) {
    data[(line * n + i) * inner + j] = conjugate(work[(line * inner + j) * size + i]) * chirp[i];
  });
}

template class Transform<float>;
template class Transform<double>;

} // namespace crosslane::libraries::fft
