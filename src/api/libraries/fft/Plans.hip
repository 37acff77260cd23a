// cuFFT's plans, and the layouts of their data. Each kind of transform is made as a complex one.
#include "api/libraries/fft/Transforms.cuh"

#include <array>
#include <cufft.h>
#include <map>
#include <mutex>

namespace crosslane::libraries::fft {
namespace {

constexpr cufftResult codes[] = {CUFFT_INVALID_PLAN, CUFFT_INVALID_VALUE, CUFFT_ALLOC_FAILED,
                                 CUFFT_NOT_SUPPORTED, CUFFT_EXEC_FAILED};

/// Where the points of one side lie, in its own elements. The last axis comes last.
struct Layout {
  ANYWHERE Index place(Index batch, Index plane, Index row, Index x) const {
    return batch * batchStep + ((plane * rows + row) * width + x) * stride;
  }

  Index rows = 0, width = 0, stride = 1, batchStep = 0;
};

struct Shape {
  bool isDouble() const { return type == CUFFT_Z2Z || type == CUFFT_D2Z || type == CUFFT_Z2D; }
  bool hasRealInput() const { return type == CUFFT_R2C || type == CUFFT_D2Z; }
  bool hasRealOutput() const { return type == CUFFT_C2R || type == CUFFT_Z2D; }
  /// Counted from the last; 1 for an axis that it lacks.
  Index size(size_t axis) const { return axis < sizes.size() ? sizes[sizes.size() - 1 - axis] : 1; }

  std::vector<Index> sizes;
  cufftType type = {};
  Index count = 1;
  /// Whether the program gave the two layouts.
  bool isAdvanced = false;
  Layout in, out;
};

template <typename R> using Transforms = std::vector<Transform<R>>;

struct Plan {
  Shape shape;
  cudaStream_t stream = nullptr;
  /// From the last axis.
  std::tuple<Transforms<float>, Transforms<double>> transforms;
};

struct Plans {
  std::mutex mutex;
  std::map<cufftHandle, std::shared_ptr<Plan>> live;
  cufftHandle last = 0;
};

Plans &plans() {
  static auto &all = *new Plans;
  return all;
}

cufftHandle newPlan() {
  const std::scoped_lock lock(plans().mutex);
  plans().live[++plans().last] = std::make_shared<Plan>();
  return plans().last;
}

std::shared_ptr<Plan> planOf(cufftHandle handle) {
  const std::scoped_lock lock(plans().mutex);
  const auto found = plans().live.find(handle);
  require(found != plans().live.end(), Failure::NotInitialised);
  return found->second;
}

void destroy(cufftHandle handle) {
  const std::shared_ptr<Plan> ending = planOf(handle);
  const std::scoped_lock lock(plans().mutex);
  plans().live.erase(handle);
}

template <typename N>
Shape shapeOf(int rank, const N *n, const N *inEmbed, N inStride, N inStep, const N *outEmbed,
              N outStride, N outStep, cufftType type, N count) {
  if (rank < 1 || rank > 3 || n == nullptr)
    throw CUFFT_INVALID_SIZE;
  Shape shape{{n, n + rank}, type, count, inEmbed != nullptr && outEmbed != nullptr};
  const auto layout = [&](const N *embed, Index stride, Index step) {
    return Layout{rank > 2 ? embed[1] : 1, rank > 1 ? embed[rank - 1] : 1, stride, step};
  };
  if (shape.isAdvanced) {
    shape.in = layout(inEmbed, inStride, inStep);
    shape.out = layout(outEmbed, outStride, outStep);
  }
  return shape;
}

cufftType kindOf(cudaDataType in, cudaDataType out) {
  const std::tuple<cudaDataType, cudaDataType, cufftType> kinds[] = {
      {CUDA_C_32F, CUDA_C_32F, CUFFT_C2C}, {CUDA_R_32F, CUDA_C_32F, CUFFT_R2C},
      {CUDA_C_32F, CUDA_R_32F, CUFFT_C2R}, {CUDA_C_64F, CUDA_C_64F, CUFFT_Z2Z},
      {CUDA_R_64F, CUDA_C_64F, CUFFT_D2Z}, {CUDA_C_64F, CUDA_R_64F, CUFFT_Z2D}};
  for (const auto &[from, to, kind] : kinds)
    if (from == in && to == out)
      return kind;
  refuseUnsupported("transforms of 16-bit numbers");
}

void estimate(const Shape &shape, size_t *bytes) {
  if (shape.sizes.empty() || std::ranges::min(shape.sizes) < 1 ||
      std::ranges::max(shape.sizes) > INT32_MAX || shape.count < 1)
    throw CUFFT_INVALID_SIZE;
  if (!shape.isDouble() && !shape.hasRealInput() && !shape.hasRealOutput() &&
      shape.type != CUFFT_C2C)
    throw CUFFT_INVALID_TYPE;
  if (bytes != nullptr)
    *bytes = 0;
}

void makePlan(cufftHandle handle, const Shape &shape, size_t *bytes) {
  const std::shared_ptr<Plan> plan = planOf(handle);
  estimate(shape, bytes);
  plan->transforms = {};
  plan->shape = {};
  for (size_t axis = 0; axis < shape.sizes.size(); ++axis)
    if (shape.isDouble())
      std::get<1>(plan->transforms).emplace_back(shape.size(axis));
    else
      std::get<0>(plan->transforms).emplace_back(shape.size(axis));
  plan->shape = shape;
}

void createPlan(cufftHandle *handle, const Shape &shape) {
  estimate(shape, nullptr);
  makePlan(required(handle) = newPlan(), shape, nullptr);
}

/// A row of half a spectrum has n / 2 + 1 points, and in place a real row takes as much room.
Layout plainLayout(const Shape &shape, bool isReal, bool isInPlace) {
  const Index half = shape.size(0) / 2 + 1;
  const bool isHalved = shape.hasRealInput() || shape.hasRealOutput();
  const Index width = isReal     ? (isInPlace ? 2 * half : shape.size(0))
                      : isHalved ? half
                                 : shape.size(0);
  return {shape.size(1), width, 1, width * shape.size(1) * shape.size(2)};
}

template <typename R>
void transform(const Plan &plan, const void *input, void *output, bool isInverse) {
  const Shape &shape = plan.shape;
  const bool fromReal = shape.hasRealInput(), toReal = shape.hasRealOutput();
  const Layout in = shape.isAdvanced ? shape.in : plainLayout(shape, fromReal, input == output);
  const Layout out = shape.isAdvanced ? shape.out : plainLayout(shape, toReal, input == output);
  const Index n = shape.size(0), rows = shape.size(1), planes = shape.size(2),
              points = n * rows * planes;
  const Scratch<Complex<R>> room(plan.stream, 2 * points * shape.count);
  Complex<R> *data = room.data, *spare = data + points * shape.count;
  // The loops' y and z are a row and a plane of the batch, or for one axis y is the batch.
  const bool isFlat = rows * planes == 1;
  const auto forEachPoint = [&](Index width, auto body) {
    forEach(plan.stream, {width, isFlat ? shape.count : rows, isFlat ? 1 : planes * shape.count},
            [=] __device__(Index x, Index y, Index z) {
              const Index batch = isFlat ? y : z / planes, plane = z % planes, row = isFlat ? 0 : y;
              body(batch, plane, row, x, ((batch * planes + plane) * rows + row) * n + x);
            });
  };

  // Between two conjugations, a forward transform is an inverse one.
  forEachPoint(n, [=] __device__(Index batch, Index plane, Index row, Index x, Index at) {
    const bool isMirrored = toReal && x > n / 2;
    const Index place =
        isMirrored ? in.place(batch, plane ? planes - plane : 0, row ? rows - row : 0, n - x)
                   : in.place(batch, plane, row, x);
    const Complex<R> value = fromReal ? static_cast<const R *>(input)[place]
                                      : static_cast<const Complex<R> *>(input)[place];
    data[at] = isInverse != isMirrored ? conjugate(value) : value;
  });
  Index inner = 1;
  for (size_t axis = 0; axis < shape.sizes.size(); inner *= shape.size(axis++))
    std::get<Transforms<R>>(plan.transforms)[axis].run(
        plan.stream, data, spare, points * shape.count / inner / shape.size(axis), inner);
  forEachPoint(fromReal ? n / 2 + 1 : n, [=] __device__(Index batch, Index plane, Index row,
                                                        Index x, Index at) {
    const Index place = out.place(batch, plane, row, x);
    if (toReal)
      static_cast<R *>(output)[place] = data[at].re;
    else
      static_cast<Complex<R> *>(output)[place] = isInverse ? conjugate(data[at]) : data[at];
  });
}

void execute(cufftHandle handle, cufftType type, const void *input, void *output, int direction) {
  const std::shared_ptr<Plan> plan = planOf(handle);
  const Shape &shape = plan->shape;
  require(!shape.sizes.empty() && type == shape.type, Failure::NotInitialised);
  const bool isComplex = !shape.hasRealInput() && !shape.hasRealOutput();
  require(input != nullptr && output != nullptr && (!isComplex || abs(direction) == 1));
  (shape.isDouble() ? transform<double> : transform<float>)(*plan, input, output,
                                                            isComplex ? direction == CUFFT_INVERSE
                                                                      : shape.hasRealOutput());
}

} // namespace

#define __CALL(name, parameters, ...)                                                              \
  extern "C" cufftResult cufft##name parameters {                                                  \
    return boundary(codes, [&] { __VA_ARGS__; });                                                  \
  }
#include <crosslane/host/fft_calls.def>

} // namespace crosslane::libraries::fft
