// Defines the exported functions from their table.
#include "api/libraries/sparse/Sparse.cuh"

namespace crosslane::libraries::sparse {
namespace {

constexpr cusparseStatus_t codes[] = {
    CUSPARSE_STATUS_NOT_INITIALIZED, CUSPARSE_STATUS_INVALID_VALUE, CUSPARSE_STATUS_ALLOC_FAILED,
    CUSPARSE_STATUS_NOT_SUPPORTED, CUSPARSE_STATUS_EXECUTION_FAILED};

cusparseContext &contextOf(cusparseHandle_t handle) {
  return required(handle, Failure::NotInitialised);
}

void create(cusparseHandle_t *handle) {
  int device = 0;
  require(cudaGetDevice(&device) == cudaSuccess, Failure::NotInitialised);
  required(handle) = new cusparseContext;
}

/// Not 0, since programs take a null buffer for a failure, or pass it to ask again.
void needNoBuffer(cusparseHandle_t handle, auto *bytes) {
  contextOf(handle);
  required(bytes) = 4;
}

Sparse checked(const Sparse &a) {
  require(std::min({a.rows, a.columns, a.count}) >= 0);
  sizeOf(a.values.type);
  return a;
}

Sparse *describe(cusparseFormat_t format, Index m, Index n, Index count, Indices major,
                 Indices minor, Values values) {
  return new Sparse(checked({format, m, n, count, major, minor, values}));
}

Sparse csr(int m, int n, int count, const int *starts, const int *columns, Values values,
           cusparseIndexBase_t base) {
  return checked({CUSPARSE_FORMAT_CSR,
                  m,
                  n,
                  count,
                  {starts, CUSPARSE_INDEX_32I, base},
                  {columns, CUSPARSE_INDEX_32I, base},
                  values});
}

Dense dense(Index m, Index n, Index ld, Values values, cusparseOrder_t order) {
  const bool isByRows = order == CUSPARSE_ORDER_ROW;
  require(m >= 0 && n >= 0 && ld >= (isByRows ? n : m) &&
          (isByRows || order == CUSPARSE_ORDER_COL));
  sizeOf(values.type);
  return {values, m, n, isByRows ? ld : 1, isByRows ? 1 : ld};
}

void setPointers(Sparse &a, void *major, void *minor, void *values) {
  a.major.data = major;
  a.minor.data = minor;
  a.values.data = values;
}

/// A batch of one serves every member of another operand's, whatever its steps.
void setBatches(Sparse &a, int count, Index majorStep, Index entryStep) {
  require(count >= 1);
  a.batches = count;
  a.majorStep = count > 1 ? majorStep : 0;
  a.entryStep = count > 1 ? entryStep : 0;
}

void setBatches(Dense &a, int count, Index step) {
  require(count >= 1);
  a.batches = count;
  a.batchStep = count > 1 ? step : 0;
}

void setAttribute(Sparse &a, cusparseSpMatAttribute_t attribute, const void *value, size_t bytes) {
  require(attribute <= CUSPARSE_SPMAT_DIAG_TYPE && bytes == sizeof(int));
  (attribute == CUSPARSE_SPMAT_FILL_MODE ? a.isUpper : a.hasUnitDiagonal) =
      required(static_cast<const int *>(value)) != 0;
}

} // namespace

extern "C" {

#define __CALL(name, parameters, ...)                                                              \
  cusparseStatus_t cusparse##name parameters {                                                     \
    return boundary(codes, [&] { __VA_ARGS__; });                                                  \
  }
#include <crosslane/host/sparse_calls.def>

#define NAME(name, text) status == name ? #name:
#define TEXT(name, text) status == name ? text:
const char *cusparseGetErrorName(cusparseStatus_t status) {
  return __CUSPARSE_STATUSES(NAME) "unknown";
}
const char *cusparseGetErrorString(cusparseStatus_t status) {
  return __CUSPARSE_STATUSES(TEXT) "unknown";
}

} // extern "C"

} // namespace crosslane::libraries::sparse
