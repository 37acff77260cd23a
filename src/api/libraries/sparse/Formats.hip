// Conversions and sorts.
#include "api/libraries/sparse/HostCopies.cuh"

namespace crosslane::libraries::sparse {
namespace {

template <typename T> Rows<T> nonzerosOf(cudaStream_t stream, const Dense &given) {
  const DenseCopy a(stream, given);
  Rows<T> rows{a.columns};
  for (Index i = 0; i < a.rows; ++i) {
    for (Index j = 0; j < a.columns; ++j)
      if (const T value = a.get<T>(i, j); !(value == T(0))) {
        rows.columns.push_back(j);
        rows.values.push_back(value);
      }
    rows.starts.push_back(std::ssize(rows.values));
  }
  return rows;
}

std::vector<int> inOrder(Index count) {
  std::vector<int> order(count);
  std::iota(order.begin(), order.end(), 0);
  return order;
}

void rearrange(cudaStream_t stream, int *array, const std::vector<int> &order) {
  if (array == nullptr)
    return;
  const std::vector<int> old = libraries::download<int>(stream, array, std::ssize(order));
  std::vector<int> arranged(order.size());
  std::ranges::transform(order, arranged.begin(), [&](int from) { return old[from]; });
  libraries::upload(stream, array, arranged);
}

} // namespace

void compress(Context context, Dense a, Sparse &b, bool writesEntries) {
  require(a.rows == b.rows && a.columns == b.columns);
  withComputeType(a.values.type, [&]<typename T>(T) {
    const Rows<T> rows = nonzerosOf<T>(context.stream, a.under(Operation(b.isByColumns())));
    if (writesEntries)
      return upload(context.stream, b, rows);
    b.count = std::ssize(rows.values);
    if (b.isCompressed())
      upload(context.stream, b.major, rows.starts);
  });
}

void countEntries(Context context, Dense given, int *counts, int *total) {
  const DenseCopy a(context.stream, given);
  std::vector<int> perRow(a.rows);
  withComputeType(a.values.type, [&]<typename T>(T) {
    for (Index i = 0; i < a.rows; ++i)
      for (Index j = 0; j < a.columns; ++j)
        perRow[i] += a.get<T>(i, j) == T(0) ? 0 : 1;
  });
  libraries::upload(context.stream, counts, perRow);
  libraries::upload(context.stream, total, std::vector{std::reduce(perRow.begin(), perRow.end())});
}

void convert(Context context, const Sparse &from, const Sparse &to, bool transposes) {
  withComputeType(from.values.type, [&]<typename T>(T) {
    upload(context.stream, to, download<T>(context.stream, from, Operation(transposes)));
  });
}

void countRows(Context context, const int *rows, int count, int m, int *starts, int base) {
  require(count >= 0 && m >= 0);
  const auto indices = [&](const int *array) {
    return Indices(array, CUSPARSE_INDEX_32I, cusparseIndexBase_t(base));
  };
  upload(context.stream, indices(starts),
         startsOf(download(context.stream, indices(rows), count, m), m));
}

void sortRows(Context context, const Sparse &a, int *permutation) {
  const Rows<float> rows = download<float>(context.stream, a);
  std::vector<int> order = inOrder(a.count);
  for (Index row = 0; row < a.rows; ++row)
    std::ranges::stable_sort(order.begin() + rows.starts[row], order.begin() + rows.starts[row + 1],
                             {}, [&](int at) { return rows.columns[at]; });
  rearrange(context.stream, static_cast<int *>(a.minor.data), order);
  rearrange(context.stream, permutation, order);
}

void sortPairs(Context context, int count, int *first, int *second, int *permutation) {
  require(count >= 0);
  const auto major = libraries::download<int>(context.stream, first, count);
  const auto minor = libraries::download<int>(context.stream, second, count);
  std::vector<int> order = inOrder(count);
  std::ranges::stable_sort(order, {}, [&](int at) { return std::pair(major[at], minor[at]); });
  for (int *array : {first, second, permutation})
    rearrange(context.stream, array, order);
}

} // namespace crosslane::libraries::sparse
