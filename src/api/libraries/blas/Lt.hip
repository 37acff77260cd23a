// cuBLASLt.
#include "api/libraries/blas/Blas.cuh"

#include <cublasLt.h>
#include <span>

namespace crosslane::libraries::blas {
namespace {

using Field = std::span<std::byte>;

Field fieldOf(auto &member) { return std::as_writable_bytes(std::span(&member, 1)); }

struct Layout {
  using Opaque = cublasLtMatrixLayoutOpaque_t;

  Field field(int attribute) {
    const Field fields[] = {fieldOf(type), fieldOf(order), fieldOf(rows),     fieldOf(columns),
                            fieldOf(ld),   fieldOf(count), fieldOf(batchStep)};
    require(attribute >= 0 && attribute < std::ssize(fields));
    return fields[attribute];
  }

  /// Refuses one that does not have that size under the operation.
  Matrix matrix(const void *data, Operation op, Index m, Index n) const {
    if (order > CUBLASLT_ORDER_ROW)
      refuseUnsupported("cuBLASLt's tiled orders");
    require(op == CUBLAS_OP_N ? rows == m && columns == n : rows == n && columns == m);
    const bool isByRows = order == CUBLASLT_ORDER_ROW;
    Matrix result = Matrix{{data, type}, ld, count > 1 ? batchStep : 0}.under(
        isByRows ? CUBLAS_OP_T : CUBLAS_OP_N, rows, columns);
    result.isConjugated = op == CUBLAS_OP_C;
    return op == CUBLAS_OP_N ? result : result.transposed();
  }

  cudaDataType type;
  Index rows, columns, ld;
  cublasLtOrder_t order = CUBLASLT_ORDER_COL;
  int count = 1;
  Index batchStep = 0;
};

struct Description {
  using Opaque = cublasLtMatmulDescOpaque_t;

  Field field(int attribute) {
#define FIELD(name, member)                                                                        \
  if (attribute == CUBLASLT_MATMUL_DESC_##name)                                                    \
  return fieldOf(member)
    FIELD(COMPUTE_TYPE, compute);
    FIELD(SCALE_TYPE, scaleType);
    FIELD(POINTER_MODE, pointerMode);
    FIELD(TRANSA, opA);
    FIELD(TRANSB, opB);
    FIELD(EPILOGUE, epilogue);
    FIELD(BIAS_POINTER, bias);
    FIELD(BIAS_BATCH_STRIDE, biasStep);
    FIELD(BIAS_DATA_TYPE, biasType);
    FIELD(EPILOGUE_AUX_POINTER, auxiliary);
    FIELD(EPILOGUE_AUX_LD, auxiliaryLd);
    FIELD(EPILOGUE_AUX_BATCH_STRIDE, auxiliaryStep);
    FIELD(A_SCALE_POINTER, scaleA);
    FIELD(B_SCALE_POINTER, scaleB);
    FIELD(C_SCALE_POINTER, scaleC);
    FIELD(D_SCALE_POINTER, scaleD);
    FIELD(AMAX_D_POINTER, largest);
    FIELD(FAST_ACCUM, accumulatesFast);
    refuseUnsupported("that attribute of a cuBLASLt product");
  }

  cublasComputeType_t compute;
  cudaDataType scaleType;
  cublasLtPointerMode_t pointerMode = CUBLASLT_POINTER_MODE_HOST;
  Operation opA = CUBLAS_OP_N, opB = CUBLAS_OP_N;
  unsigned epilogue = CUBLASLT_EPILOGUE_DEFAULT;
  int biasType = -1;
  int8_t accumulatesFast = 0;
  void *bias = nullptr, *auxiliary = nullptr;
  Index biasStep = 0, auxiliaryLd = 0, auxiliaryStep = 0;
  const float *scaleA = nullptr, *scaleB = nullptr, *scaleC = nullptr, *scaleD = nullptr;
  float *largest = nullptr;
};

template <typename T> T &inside(typename T::Opaque *opaque) {
  static_assert(sizeof(T) <= sizeof *opaque);
  return reinterpret_cast<T &>(required(opaque));
}

void setField(Field field, const void *value, size_t bytes) {
  require(value != nullptr && bytes == field.size());
  memcpy(field.data(), value, bytes);
}

void getField(Field field, void *value, size_t bytes, size_t *written) {
  require(bytes == 0 ? written != nullptr : value != nullptr && bytes == field.size());
  if (written != nullptr)
    *written = field.size();
  std::ranges::copy(field.first(bytes), static_cast<std::byte *>(value));
}

template <typename T> __device__ T gelu(T x, bool givesSlope) {
  const T root = 0.7978845608028654, cubic = 0.044715;
  const T t = tanh(root * (x + cubic * x * x * x));
  return givesSlope ? (1 + t + x * (1 - t * t) * root * (1 + 3 * cubic * x * x)) / 2
                    : x * (1 + t) / 2;
}

/// The plain product goes to scratch memory, and a second kernel does the rest.
template <typename T>
void multiplyWithEpilogue(cudaStream_t stream, const Description &how, const Product &p) {
  const auto has = [&](unsigned bits) { return (how.epilogue & bits) == bits; };
  const bool addsBias = has(CUBLASLT_EPILOGUE_BIAS), rectifies = has(CUBLASLT_EPILOGUE_RELU);
  const bool activates = has(CUBLASLT_EPILOGUE_GELU), keepsInput = has(CUBLASLT_EPILOGUE_GELU_AUX);
  const bool differentiates = has(CUBLASLT_EPILOGUE_DGELU);
  const bool sumsA = has(CUBLASLT_EPILOGUE_BGRADA), sumsB = has(CUBLASLT_EPILOGUE_BGRADB);
  require((how.bias || !(addsBias || sumsA || sumsB)) &&
          (how.auxiliary || !(keepsInput || differentiates)));
  const cudaDataType usual = sizeOf(p.d.values.type) == 1 ? p.c.values.type : p.d.values.type;
  const Matrix bias = {
      {how.bias, how.biasType < 0 ? usual : cudaDataType(how.biasType)}, 0, how.biasStep};
  const Matrix auxiliary = {{how.auxiliary, usual}, how.auxiliaryLd, how.auxiliaryStep};
  for (const Matrix *each : {&bias, &p.c, &p.d})
    each->values.requireFits<T>();

  const Scratch<T> room(stream, p.size.x * p.size.y * p.size.z);
  const Matrix raw = {{room.data, typeOf<T>}, p.size.x, p.size.x * p.size.y};
  const T one = 1, zero = 0;
  multiply(stream, {p.size, p.depth, {&one, typeOf<T>}, p.a, p.b, {&zero, typeOf<T>}, raw, raw});
  if (how.largest)
    check(cudaMemsetAsync(how.largest, 0, sizeof(float), stream));
  const Scalar<T> alpha(p.alpha, p.hasAlphaOnDevice), beta(p.beta, p.hasBetaOnDevice);
  forEach(stream, p.size, [=] __device__(Index i, Index j, Index batch) {
    const auto scale = [](const float *given) { return given ? T(*given) : T(1); };
    T value =
        plusScaled(alpha.get() * scale(how.scaleA) * scale(how.scaleB) * raw.get<T>(i, j, batch),
                   beta.get() * scale(how.scaleC), [&] { return p.c.get<T>(i, j, batch); });
    if (addsBias)
      value += bias.get<T>(i, 0, batch);
    if (keepsInput)
      auxiliary.set(i, j, batch, value);
    if (differentiates)
      value *= gelu(auxiliary.get<T>(i, j, batch), true);
    else if (activates || rectifies)
      value = activates ? gelu(value, false) : fmax(value, T(0));
    if (how.largest)
      atomicMax(how.largest, float(fabs(value)));
    p.d.set(i, j, batch, value * scale(how.scaleD));
  });
  if (!sumsA && !sumsB)
    return;
  const Matrix summed = sumsA ? p.a : p.b.transposed();
  forEach(stream, {sumsA ? p.size.x : p.size.y, p.size.z},
          [=] __device__(Index i, Index batch, Index) {
            T sum = 0;
            for (Index k = 0; k < p.depth; ++k)
              sum += summed.get<T>(i, k, batch);
            bias.set(i, 0, batch, sum);
          });
}

void matmul(cudaStream_t stream, const Description &how, const Product &product) {
  constexpr unsigned known[] = {
      CUBLASLT_EPILOGUE_DEFAULT,   CUBLASLT_EPILOGUE_RELU,          CUBLASLT_EPILOGUE_BIAS,
      CUBLASLT_EPILOGUE_RELU_BIAS, CUBLASLT_EPILOGUE_GELU,          CUBLASLT_EPILOGUE_GELU_BIAS,
      CUBLASLT_EPILOGUE_GELU_AUX,  CUBLASLT_EPILOGUE_GELU_AUX_BIAS, CUBLASLT_EPILOGUE_DGELU,
      CUBLASLT_EPILOGUE_BGRADA,    CUBLASLT_EPILOGUE_BGRADB};
  if (how.pointerMode > CUBLASLT_POINTER_MODE_DEVICE ||
      std::ranges::count(known, how.epilogue) == 0)
    refuseUnsupported("that epilogue or pointer mode of cuBLASLt");
  if (how.epilogue == CUBLASLT_EPILOGUE_DEFAULT && !how.scaleA && !how.scaleB && !how.scaleC &&
      !how.scaleD && !how.largest)
    return multiply(stream, product);
  withComputeType(how.scaleType, [&]<typename T>(T) {
    if constexpr (isComplex<T>)
      refuseUnsupported("epilogues of complex products");
    else
      multiplyWithEpilogue<T>(stream, how, product);
  });
}

} // namespace

#define CALL(name, parameters, ...)                                                                \
  extern "C" cublasStatus_t cublasLt##name parameters {                                            \
    return boundary(codes, [&] { __VA_ARGS__; });                                                  \
  }

extern "C" size_t cublasLtGetVersion() { return CUBLAS_VERSION; }
extern "C" cublasStatus_t cublasLtCreate(cublasLtHandle_t *handle) {
  return cublasCreate(reinterpret_cast<Handle *>(handle));
}
extern "C" cublasStatus_t cublasLtDestroy(cublasLtHandle_t handle) {
  return cublasDestroy(reinterpret_cast<Handle>(handle));
}

CALL(MatrixLayoutInit,
     (cublasLtMatrixLayout_t layout, cudaDataType type, uint64_t rows, uint64_t columns,
      int64_t ld),
     inside<Layout>(layout) = {type, Index(rows), Index(columns), ld})
CALL(MatrixLayoutCreate,
     (cublasLtMatrixLayout_t * layout, cudaDataType type, uint64_t rows, uint64_t columns,
      int64_t ld),
     cublasLtMatrixLayoutInit(required(layout) = new Layout::Opaque, type, rows, columns, ld))
CALL(MatrixLayoutDestroy, (cublasLtMatrixLayout_t layout), delete layout)
CALL(MatrixLayoutSetAttribute,
     (cublasLtMatrixLayout_t layout, cublasLtMatrixLayoutAttribute_t attribute, const void *value,
      size_t bytes),
     setField(inside<Layout>(layout).field(attribute), value, bytes))
CALL(MatrixLayoutGetAttribute,
     (cublasLtMatrixLayout_t layout, cublasLtMatrixLayoutAttribute_t attribute, void *value,
      size_t bytes, size_t *written),
     getField(inside<Layout>(layout).field(attribute), value, bytes, written))

CALL(MatmulDescInit, (cublasLtMatmulDesc_t desc, cublasComputeType_t compute, cudaDataType scale),
     inside<Description>(desc) = {compute, scale})
CALL(MatmulDescCreate,
     (cublasLtMatmulDesc_t * desc, cublasComputeType_t compute, cudaDataType scale),
     cublasLtMatmulDescInit(required(desc) = new Description::Opaque, compute, scale))
CALL(MatmulDescDestroy, (cublasLtMatmulDesc_t desc), delete desc)
CALL(MatmulDescSetAttribute,
     (cublasLtMatmulDesc_t desc, cublasLtMatmulDescAttributes_t attribute, const void *value,
      size_t bytes),
     setField(inside<Description>(desc).field(attribute), value, bytes))
CALL(MatmulDescGetAttribute,
     (cublasLtMatmulDesc_t desc, cublasLtMatmulDescAttributes_t attribute, void *value,
      size_t bytes, size_t *written),
     getField(inside<Description>(desc).field(attribute), value, bytes, written))

// The one algorithm meets every preference.
CALL(MatmulPreferenceInit, (cublasLtMatmulPreference_t preference), required(preference) = {})
CALL(MatmulPreferenceCreate, (cublasLtMatmulPreference_t * preference),
     required(preference) = new cublasLtMatmulPreferenceOpaque_t())
CALL(MatmulPreferenceDestroy, (cublasLtMatmulPreference_t preference), delete preference)
CALL(MatmulPreferenceSetAttribute,
     (cublasLtMatmulPreference_t preference, cublasLtMatmulPreferenceAttributes_t,
      const void *value, size_t),
     require(preference != nullptr && value != nullptr))
CALL(MatmulAlgoGetHeuristic,
     (cublasLtHandle_t, cublasLtMatmulDesc_t, cublasLtMatrixLayout_t, cublasLtMatrixLayout_t,
      cublasLtMatrixLayout_t, cublasLtMatrixLayout_t, cublasLtMatmulPreference_t, int wanted,
      cublasLtMatmulHeuristicResult_t *results, int *count),
     {
       require(wanted > 0);
       required(results) = {.wavesCount = 1};
       required(count) = 1;
     })

CALL(Matmul,
     (cublasLtHandle_t, cublasLtMatmulDesc_t desc, const void *alpha, const void *a,
      cublasLtMatrixLayout_t layoutA, const void *b, cublasLtMatrixLayout_t layoutB,
      const void *beta, const void *c, cublasLtMatrixLayout_t layoutC, void *d,
      cublasLtMatrixLayout_t layoutD, const cublasLtMatmulAlgo_t *, void *, size_t,
      cudaStream_t stream),
     {
       const Description &how = inside<Description>(desc);
       const Layout &left = inside<Layout>(layoutA), &result = inside<Layout>(layoutD);
       const Index m = result.rows, n = result.columns,
                   k = how.opA == CUBLAS_OP_N ? left.columns : left.rows;
       const bool isOnDevice = how.pointerMode == CUBLASLT_POINTER_MODE_DEVICE;
       matmul(stream, how,
              {{m, n, result.count},
               k,
               {alpha, how.scaleType},
               left.matrix(a, how.opA, m, k),
               inside<Layout>(layoutB).matrix(b, how.opB, k, n),
               {beta, how.scaleType},
               inside<Layout>(layoutC ? layoutC : layoutD).matrix(c, CUBLAS_OP_N, m, n),
               result.matrix(d, CUBLAS_OP_N, m, n),
               isOnDevice,
               isOnDevice});
     })

} // namespace crosslane::libraries::blas
