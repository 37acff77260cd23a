// cuSPARSE's descriptors and routines. Calls.hip exports them.
#pragma once

#include "api/libraries/Work.cuh"

#include <cusparse.h>

namespace crosslane::libraries::sparse {

/// An array of either width and either base, read as if from 0.
struct Indices {
  Indices(const void *data, cusparseIndexType_t kind, cusparseIndexBase_t base)
      : data(const_cast<void *>(data)), isWide(kind == CUSPARSE_INDEX_64I), base(base) {
    require((isWide || kind == CUSPARSE_INDEX_32I) && base <= CUSPARSE_INDEX_BASE_ONE);
  }

  ANYWHERE Index operator[](Index at) const {
    return (isWide ? static_cast<Index *>(data)[at] : static_cast<int *>(data)[at]) - base;
  }

  void *data;
  bool isWide;
  int base;
};

/// A vector is one column.
struct Dense {
  template <typename T> ANYWHERE T get(Index row, Index column, Index batch = 0) const {
    const T value = values.get<T>(row * rowStep + column * columnStep + batch * batchStep);
    return isConjugated ? conjugate(value) : value;
  }
  template <typename T> ANYWHERE void set(Index row, Index column, Index batch, T value) const {
    values.set(row * rowStep + column * columnStep + batch * batchStep, value);
  }

  Dense under(cusparseOperation_t op) const {
    require(op <= CUSPARSE_OPERATION_CONJUGATE_TRANSPOSE);
    if (op == CUSPARSE_OPERATION_NON_TRANSPOSE)
      return *this;
    return {values,  columns, rows,      columnStep,
            rowStep, batches, batchStep, op == CUSPARSE_OPERATION_CONJUGATE_TRANSPOSE};
  }

  Values values;
  Index rows, columns, rowStep, columnStep;
  Index batches = 1, batchStep = 0;
  bool isConjugated = false;
};

} // namespace crosslane::libraries::sparse

struct cusparseContext {
  bool hasDevicePointers() const { return pointerMode == CUSPARSE_POINTER_MODE_DEVICE; }

  cudaStream_t stream = nullptr;
  cusparsePointerMode_t pointerMode = CUSPARSE_POINTER_MODE_HOST;
};

struct cusparseMatDescr {
  cusparseMatrixType_t type = CUSPARSE_MATRIX_TYPE_GENERAL;
  cusparseIndexBase_t base = CUSPARSE_INDEX_BASE_ZERO;
  cusparseFillMode_t fill = CUSPARSE_FILL_MODE_LOWER;
  cusparseDiagType_t diagonal = CUSPARSE_DIAG_TYPE_NON_UNIT;
};

/// Its lines are rows, or in CSC columns.
struct cusparseSpMatDescr {
  using Index = crosslane::libraries::Index;
  using Indices = crosslane::libraries::sparse::Indices;

  ANYWHERE bool isByColumns() const { return format == CUSPARSE_FORMAT_CSC; }
  ANYWHERE bool isCompressed() const { return format != CUSPARSE_FORMAT_COO; }
  ANYWHERE Index lines() const { return isByColumns() ? columns : rows; }

  ANYWHERE Index lineOf(Index entry, Index batch) const {
    if (!isCompressed())
      return major[batch * majorStep + entry];
    Index line = 0;
    for (Index rest = lines(); rest > 1; rest -= rest / 2)
      line += major[batch * majorStep + line + rest / 2] <= entry ? rest / 2 : 0;
    return line;
  }

  cusparseFormat_t format;
  Index rows, columns, count;
  /// Where each line starts, or in COO each entry's row; and each entry's place in its line.
  Indices major, minor;
  crosslane::libraries::Values values;
  Index batches = 1, majorStep = 0, entryStep = 0;
  bool isUpper = false, hasUnitDiagonal = false;
};

struct cusparseSpVecDescr {
  crosslane::libraries::Index size, count;
  crosslane::libraries::sparse::Indices indices;
  crosslane::libraries::Values values;
};

struct cusparseDnMatDescr : crosslane::libraries::sparse::Dense {};
struct cusparseDnVecDescr : crosslane::libraries::sparse::Dense {};

namespace crosslane::libraries::sparse {

using Context = const cusparseContext &;
using Sparse = cusparseSpMatDescr;
using Operation = cusparseOperation_t;

// Kernels.

void multiply(Context, Values alpha, Operation, Sparse a, Dense b, Values beta, Dense c);
void sample(Context, Values alpha, Dense a, Dense b, Values beta, Sparse c);
void axpby(Context, const void *alpha, cusparseSpVecDescr x, const void *beta, Dense y);
void move(Context, cusparseSpVecDescr x, Dense y, bool gathers);
void expand(Context, Sparse a, Dense b);
void listRows(Context, Sparse a, int *rows);
void number(Context, int count, int *order);

// Work in which each step needs the one before it. The host does it, on copies, and waits.

cusparseAnalysis *newAnalysis();
void deleteAnalysis(cusparseAnalysis *analysis);
void analyse(Context, Operation, const Sparse &a, cudaDataType type, cusparseAnalysis &);
void solve(Context, Values alpha, const cusparseAnalysis &, Dense b, Dense c);
void multiplySparse(Context, Values alpha, Operation, const Sparse &a, Operation, const Sparse &b,
                    Values beta, Sparse &c, cusparseAnalysis &);
void deliver(Context, const cusparseAnalysis &, const Sparse &c);
/// Without values, it only looks for a missing diagonal.
void factor(Context, const Sparse &a, cusparseAnalysis &);
void reportPivot(Context, const cusparseAnalysis &, int *position);

void compress(Context, Dense a, Sparse &b, bool writesEntries);
void countEntries(Context, Dense a, int *counts, int *total);
void convert(Context, const Sparse &from, const Sparse &to, bool transposes);
void countRows(Context, const int *rows, int count, int m, int *starts, int base);
void sortRows(Context, const Sparse &a, int *order);
void sortPairs(Context, int count, int *first, int *second, int *order);

} // namespace crosslane::libraries::sparse
