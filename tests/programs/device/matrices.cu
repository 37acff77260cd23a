// options: --offload-arch sm_80
// mma.h multiplies in every shape, type and layout. The values are small, so the sums are exact.
#include "../api/api.h"

#include <mma.h>

using namespace nvcuda::wmma;

template <int M, int N, int K, typename Use, typename Stored, typename Sum, typename Left,
          typename Right>
__global__ void multiply(const Stored *a, const Stored *b, Sum *c) {
  constexpr bool aByRows = std::is_same_v<Left, row_major>;
  constexpr bool bByRows = std::is_same_v<Right, row_major>;
  fragment<matrix_a, M, N, K, Use, Left> left;
  fragment<matrix_b, M, N, K, Use, Right> right;
  fragment<accumulator, M, N, K, Sum> sum;
  load_matrix_sync(left, a, aByRows ? K : M);
  load_matrix_sync(right, b, bByRows ? N : K);
  load_matrix_sync(sum, c, N, mem_row_major);
  mma_sync(sum, left, right, sum);
  for (int at = 0; at < sum.num_elements; ++at)
    sum.x[at] = sum.x[at] + sum.x[at];
  store_matrix_sync(c, sum, M, mem_col_major);
}

template <int M, int N, int K, typename Use, typename Sum, typename Left, typename Right,
          typename Stored = Use>
void expectProduct() {
  const auto a = [](int row, int k) { return (row * 3 + k) % 5 - 2; };
  const auto b = [](int k, int column) { return (k + column * 2) % 7 - 3; };
  std::vector<Stored> left(M * K), right(K * N);
  std::vector<Sum> sums(M * N);
  for (int k = 0; k < K; ++k) {
    for (int row = 0; row < M; ++row)
      left[std::is_same_v<Left, row_major> ? row * K + k : k * M + row] = float(a(row, k));
    for (int column = 0; column < N; ++column)
      right[std::is_same_v<Right, row_major> ? k * N + column : column * K + k] =
          float(b(k, column));
  }
  for (int at = 0; at < M * N; ++at)
    sums[at] = float(at % 11);
  Sum *memory = upload(sums);
  multiply<M, N, K, Use, Stored, Sum, Left, Right><<<1, 32>>>(upload(left), upload(right), memory);
  sums = download(memory, M * N);
  for (int row = 0; row < M; ++row)
    for (int column = 0; column < N; ++column) {
      int want = (row * N + column) % 11;
      for (int k = 0; k < K; ++k)
        want += a(row, k) * b(k, column);
      EXPECT_EQ(float(sums[column * M + row]), float(2 * want));
    }
}

int main() {
  expectProduct<16, 16, 16, half, float, row_major, col_major>();
  expectProduct<16, 16, 16, half, half, col_major, row_major>();
  expectProduct<32, 8, 16, half, float, row_major, row_major>();
  expectProduct<8, 32, 16, __nv_bfloat16, float, col_major, col_major>();
  expectProduct<16, 16, 16, signed char, int, row_major, col_major>();
  expectProduct<16, 16, 8, precision::tf32, float, row_major, col_major, float>();
  expectProduct<8, 8, 4, double, double, row_major, col_major>();
  return verdict();
}
