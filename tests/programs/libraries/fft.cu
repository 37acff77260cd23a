// cuFFT agrees with the transform's definition, for sizes that are smooth or prime.
#include "../api/api.h"

#include <complex>
#include <cufft.h>
#include <random>

using Complex = std::complex<double>;
using Signal = std::vector<Complex>;

Signal noise(int count, bool isReal) {
  std::mt19937 random(count);
  Signal signal(count);
  for (Complex &value : signal)
    value = {random() % 64 / 32.0 - 1, isReal ? 0 : random() % 64 / 32.0 - 1};
  return signal;
}

Complex byDefinition(const Complex *signal, int rows, int columns, int row, int column) {
  Complex sum;
  for (int at = 0; at < rows * columns; ++at)
    sum += signal[at] * std::polar(1.0, -2 * M_PI *
                                            (double(at / columns * row % rows) / rows +
                                             double(at % columns * column % columns) / columns));
  return sum;
}

void complexBatch(int size) {
  const Signal signal = noise(2 * size, false);
  auto *memory = reinterpret_cast<cufftDoubleComplex *>(upload(signal));
  cufftHandle plan;
  EXPECT_OK(cufftPlan1d(&plan, size, CUFFT_Z2Z, 2));
  EXPECT_OK(cufftExecZ2Z(plan, memory, memory, CUFFT_FORWARD));
  const Signal spectrum = download(reinterpret_cast<Complex *>(memory), 2 * size);
  EXPECT_OK(cufftExecZ2Z(plan, memory, memory, CUFFT_INVERSE));
  const Signal back = download(reinterpret_cast<Complex *>(memory), 2 * size);
  for (int at = 0; at < 2 * size; ++at) {
    EXPECT(abs(spectrum[at] - byDefinition(&signal[at / size * size], 1, size, 0, at % size)) <
           1e-9);
    EXPECT(abs(back[at] - signal[at] * double(size)) < 1e-9);
  }
  EXPECT_OK(cufftDestroy(plan));
}

void realPlane(int rows, int columns) {
  const Signal signal = noise(rows * columns, true);
  std::vector<float> reals;
  for (const Complex &value : signal)
    reals.push_back(value.real());
  const int kept = columns / 2 + 1;
  float *memory = upload(reals);
  cufftComplex *half = allocate<cufftComplex>(rows * kept);
  cufftHandle forward, inverse;
  EXPECT_OK(cufftPlan2d(&forward, rows, columns, CUFFT_R2C));
  EXPECT_OK(cufftPlan2d(&inverse, rows, columns, CUFFT_C2R));
  EXPECT_OK(cufftExecR2C(forward, memory, half));
  const auto spectrum = download(half, rows * kept);
  for (int at = 0; at < rows * kept; ++at)
    EXPECT(abs(Complex(spectrum[at].x, spectrum[at].y) -
               byDefinition(signal.data(), rows, columns, at / kept, at % kept)) < 1e-4);
  EXPECT_OK(cufftExecC2R(inverse, half, memory));
  const auto back = download(memory, rows * columns);
  for (int at = 0; at < rows * columns; ++at)
    EXPECT(std::abs(back[at] - reals[at] * rows * columns) < 1e-3);
}

int main() {
  for (const int size : {1, 2, 64, 360, 257})
    complexBatch(size);
  realPlane(6, 16);
  realPlane(5, 9);
  cufftHandle plan;
  EXPECT_EQ(cufftPlan1d(&plan, 0, CUFFT_C2C, 1), CUFFT_INVALID_SIZE);
  return verdict();
}
