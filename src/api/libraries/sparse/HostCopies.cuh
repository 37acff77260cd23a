// Matrices as the host holds them.
#pragma once

#include "api/libraries/sparse/Sparse.cuh"

#include <numeric>

namespace crosslane::libraries::sparse {

/// Compressed rows, from 0.
template <typename T> struct Rows {
  Index lines() const { return std::ssize(starts) - 1; }

  /// Each of its rows is in order.
  Rows transposed() const {
    Rows other{lines(), std::vector<Index>(width + 2), columns, values};
    for (const Index column : columns)
      ++other.starts[column + 2];
    std::partial_sum(other.starts.begin(), other.starts.end(), other.starts.begin());
    for (Index row = 0; row < lines(); ++row)
      for (Index at = starts[row]; at < starts[row + 1]; ++at) {
        const Index place = other.starts[columns[at] + 1]++;
        other.columns[place] = row;
        other.values[place] = values[at];
      }
    other.starts.pop_back();
    return other;
  }

  Index width = 0;
  std::vector<Index> starts = {0};
  std::vector<Index> columns;
  std::vector<T> values;
};

/// Refuses one outside the range from 0 to `end`, which is not in it.
inline std::vector<Index> download(cudaStream_t stream, const Indices &given, Index count,
                                   Index end) {
  std::vector<char> bytes =
      libraries::download<char>(stream, given.data, count * (given.isWide ? 8 : 4));
  Indices own = given;
  own.data = bytes.data();
  std::vector<Index> indices(count);
  for (Index at = 0; at < count; ++at)
    require((indices[at] = own[at]) >= 0 && own[at] < end);
  return indices;
}

inline void upload(cudaStream_t stream, const Indices &to, std::vector<Index> indices) {
  for (Index &each : indices)
    each += to.base;
  if (to.isWide)
    libraries::upload(stream, to.data, indices);
  else
    libraries::upload(stream, to.data, std::vector<int>(indices.begin(), indices.end()));
}

/// Zeros if there are none.
template <typename T>
std::vector<T> download(cudaStream_t stream, const Values &given, Index count) {
  std::vector<T> values(count, T(0));
  if (given.data == nullptr)
    return values;
  given.requireFits<T>();
  const std::vector<char> bytes =
      libraries::download<char>(stream, given.data, count * sizeOf(given.type));
  for (Index at = 0; at < count; ++at)
    values[at] = Values(bytes.data(), given.type).get<T>(at);
  return values;
}

template <typename T>
void upload(cudaStream_t stream, const Values &to, const std::vector<T> &values) {
  if (to.data == nullptr)
    return;
  to.requireFits<T>();
  std::vector<char> bytes(values.size() * sizeOf(to.type));
  for (size_t at = 0; at < values.size(); ++at)
    Values(bytes.data(), to.type).set(at, values[at]);
  libraries::upload(stream, to.data, bytes);
}

/// From each entry's row, in any order, to where each row would start.
inline std::vector<Index> startsOf(const std::vector<Index> &rows, Index count) {
  std::vector<Index> starts(count + 1);
  for (const Index row : rows)
    ++starts[row + 1];
  std::partial_sum(starts.begin(), starts.end(), starts.begin());
  return starts;
}

template <typename T>
Rows<T> download(cudaStream_t stream, const Sparse &a,
                 Operation op = CUSPARSE_OPERATION_NON_TRANSPOSE) {
  Rows<T> rows{a.isByColumns() ? a.rows : a.columns};
  rows.starts = a.isCompressed() ? download(stream, a.major, a.lines() + 1, a.count + 1)
                                 : download(stream, a.major, a.count, a.rows);
  require(std::ranges::is_sorted(rows.starts));
  if (!a.isCompressed())
    rows.starts = startsOf(rows.starts, a.rows);
  require(rows.starts.front() == 0 && rows.starts.back() == a.count);
  rows.columns = download(stream, a.minor, a.count, rows.width);
  rows.values = download<T>(stream, a.values, a.count);
  if (op == CUSPARSE_OPERATION_CONJUGATE_TRANSPOSE)
    for (T &value : rows.values)
      value = conjugate(value);
  return a.isByColumns() != (op != CUSPARSE_OPERATION_NON_TRANSPOSE) ? rows.transposed() : rows;
}

/// The rows are the lines of `to`.
template <typename T> void upload(cudaStream_t stream, const Sparse &to, const Rows<T> &rows) {
  require(to.count == std::ssize(rows.values));
  std::vector<Index> major = to.isCompressed() ? rows.starts : std::vector<Index>();
  for (Index row = 0; !to.isCompressed() && row < rows.lines(); ++row)
    major.resize(rows.starts[row + 1], row);
  upload(stream, to.major, major);
  upload(stream, to.minor, rows.columns);
  upload(stream, to.values, rows.values);
}

/// The host's copy of a dense matrix, with its padding.
struct DenseCopy : Dense {
  DenseCopy(cudaStream_t stream, const Dense &given) : Dense(given) {
    const Index span =
        rows * columns == 0 ? 0 : (rows - 1) * rowStep + (columns - 1) * columnStep + 1;
    bytes = libraries::download<char>(stream, values.data, span * sizeOf(values.type));
    values.data = bytes.data();
  }

  std::vector<char> bytes;
};

} // namespace crosslane::libraries::sparse
