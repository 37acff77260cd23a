// Triangular systems, incomplete factors, and products of two sparse matrices.
#include "api/libraries/sparse/HostCopies.cuh"

#include <any>

struct cusparseAnalysis {
  /// Rows of the type that was asked for.
  std::any matrix;
  bool isUpper = false, hasUnitDiagonal = false;
  int zeroPivot = -1;
};

namespace crosslane::libraries::sparse {
namespace {

template <typename T> const Rows<T> &rowsIn(const cusparseAnalysis &analysis) {
  return required(std::any_cast<Rows<T>>(&analysis.matrix));
}

template <typename T> T read(Context context, Values scalar) {
  return context.hasDevicePointers() ? download<T>(context.stream, scalar, 1).front()
                                     : Scalar<T>(scalar, false).value;
}

/// Gustavson's method. Each row of the result is in order.
template <typename T> Rows<T> product(const Rows<T> &a, const Rows<T> &b, T scale) {
  Rows<T> c{b.width};
  std::vector<T> sums(b.width, T(0));
  std::vector<Index> lastRow(b.width, -1);
  for (Index row = 0; row < a.lines(); ++row) {
    for (Index at = a.starts[row]; at < a.starts[row + 1]; ++at)
      for (Index other = b.starts[a.columns[at]]; other < b.starts[a.columns[at] + 1]; ++other) {
        const Index column = b.columns[other];
        if (std::exchange(lastRow[column], row) != row)
          c.columns.push_back(column);
        sums[column] = sums[column] + a.values[at] * b.values[other];
      }
    std::sort(c.columns.begin() + c.starts.back(), c.columns.end());
    for (Index at = c.starts.back(); at < std::ssize(c.columns); ++at)
      c.values.push_back(scale * std::exchange(sums[c.columns[at]], T(0)));
    c.starts.push_back(std::ssize(c.columns));
  }
  return c;
}

/// ILU(0), in place. Gives the first row whose pivot is missing or, if they count, zero.
template <typename T> Index eliminate(Rows<T> &a, bool hasValues) {
  std::vector<Index> diagonal(a.lines(), -1), placeInRow(a.width, -1);
  for (Index row = 0; row < a.lines(); ++row) {
    for (Index at = a.starts[row]; at < a.starts[row + 1]; ++at)
      placeInRow[a.columns[at]] = at;
    if (placeInRow[row] < a.starts[row])
      return row;
    diagonal[row] = placeInRow[row];
    for (Index at = a.starts[row]; hasValues && a.columns[at] < row; ++at) {
      const Index above = a.columns[at];
      const T multiple = a.values[at] = a.values[at] / a.values[diagonal[above]];
      for (Index other = diagonal[above] + 1; other < a.starts[above + 1]; ++other)
        if (const Index place = placeInRow[a.columns[other]]; place >= a.starts[row])
          a.values[place] = a.values[place] - multiple * a.values[other];
    }
    if (hasValues && a.values[diagonal[row]] == T(0))
      return row;
  }
  return -1;
}

} // namespace

cusparseAnalysis *newAnalysis() { return new cusparseAnalysis; }
void deleteAnalysis(cusparseAnalysis *analysis) { delete analysis; }

void analyse(Context context, Operation op, const Sparse &a, cudaDataType type,
             cusparseAnalysis &analysis) {
  require(a.rows == a.columns);
  withComputeType(type, [&]<typename T>(T) {
    analysis = {download<T>(context.stream, a, op),
                a.isUpper != (op != CUSPARSE_OPERATION_NON_TRANSPOSE), a.hasUnitDiagonal};
  });
}

void solve(Context context, Values alpha, const cusparseAnalysis &analysis, Dense given,
           Dense result) {
  withComputeType(alpha.type, [&]<typename T>(T) {
    const Rows<T> &a = rowsIn<T>(analysis);
    require(given.rows == a.lines() && result.rows == a.lines() &&
            given.columns == result.columns && given.values.type == typeOf<T> &&
            result.values.type == typeOf<T>);
    const DenseCopy b(context.stream, given), x(context.stream, result);
    const T scale = read<T>(context, alpha);
    std::vector<T> known(a.lines());
    for (Index j = 0; j < x.columns; ++j)
      for (Index step = 0; step < a.lines(); ++step) {
        const Index row = analysis.isUpper ? a.lines() - 1 - step : step;
        T rest = scale * b.get<T>(row, j), pivot = 0;
        for (Index at = a.starts[row]; at < a.starts[row + 1]; ++at)
          if (a.columns[at] == row)
            pivot = a.values[at];
          else if ((a.columns[at] > row) == analysis.isUpper)
            rest = rest - a.values[at] * known[a.columns[at]];
        x.set(row, j, 0, known[row] = analysis.hasUnitDiagonal ? rest : rest / pivot);
      }
    libraries::upload(context.stream, result.values.data, x.bytes);
  });
}

void multiplySparse(Context context, Values alpha, Operation opA, const Sparse &a, Operation opB,
                    const Sparse &b, Values beta, Sparse &c, cusparseAnalysis &analysis) {
  withComputeType(alpha.type, [&]<typename T>(T) {
    if (!(read<T>(context, beta) == T(0)) || c.isByColumns())
      refuseUnsupported("adding to a sparse product, or making one by columns");
    const Rows<T> left = download<T>(context.stream, a, opA),
                  right = download<T>(context.stream, b, opB);
    require(left.lines() == c.rows && left.width == right.lines() && right.width == c.columns);
    c.count = std::ssize(
        analysis.matrix.emplace<Rows<T>>(product(left, right, read<T>(context, alpha))).values);
  });
}

void deliver(Context context, const cusparseAnalysis &analysis, const Sparse &c) {
  withComputeType(c.values.type,
                  [&]<typename T>(T) { upload(context.stream, c, rowsIn<T>(analysis)); });
}

void factor(Context context, const Sparse &a, cusparseAnalysis &analysis) {
  withComputeType(a.values.type, [&]<typename T>(T) {
    Rows<T> rows = download<T>(context.stream, a);
    const Index row = eliminate(rows, a.values.data != nullptr);
    analysis.zeroPivot = row < 0 ? -1 : row + a.major.base;
    upload(context.stream, a.values, rows.values);
  });
}

void reportPivot(Context context, const cusparseAnalysis &analysis, int *position) {
  libraries::upload(context.stream, position, std::vector{analysis.zeroPivot});
  if (analysis.zeroPivot >= 0)
    throw CUSPARSE_STATUS_ZERO_PIVOT;
}

} // namespace crosslane::libraries::sparse
