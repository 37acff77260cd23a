// The kinds of node, and their parameters.
#include "api/cuda/Functions.h"
#include "api/cuda/Transfers.h"
#include "api/cuda/graphs/Graph.h"

#include <cstring>

namespace crosslane::cuda {
namespace {

void add(cudaGraphNode_t *node, cudaGraph_t graph, const cudaGraphNode_t *after, size_t count,
         Step step) {
  check(node != nullptr && (count == 0 || after != nullptr));
  *node = findGraph(graph)->add(std::move(step), {after, count}).handle;
}

template <typename Kind> Kind &stepAs(Node &node) {
  return required(std::get_if<Kind>(&node.step));
}

cudaPitchedPtr pitched(const void *start, const Extent &extent, const Pitch &pitch) {
  const size_t row = std::max(pitch.row, extent.rowBytes);
  return {const_cast<void *>(start), row, extent.rowBytes,
          extent.slices > 1 ? pitch.slice / row : extent.rows};
}

} // namespace

Step stepOf(const cudaKernelNodeParams &params) { return prepareCall(params); }

Step stepOf(const cudaMemcpy3DParms &params) { return checkedCopy(params); }

Step stepOf(const cudaMemsetParams &params) {
  const unsigned size = params.elementSize;
  check((size == 1 || size == 2 || size == 4) && params.width <= SIZE_MAX / size);
  const Fill fill{
      params.dst, {params.width * size, params.height}, {params.pitch}, {&params.value, size}};
  checkFill(fill);
  return fill;
}

Step stepOf(const cudaHostNodeParams &params) {
  check(params.fn != nullptr);
  return params;
}

cudaMemcpy3DParms lineCopy(void *dst, const void *src, size_t bytes, cudaMemcpyKind kind) {
  return {.srcPtr = pitched(src, {bytes}, {}),
          .dstPtr = pitched(dst, {bytes}, {}),
          .extent = {bytes, 1, 1},
          .kind = kind};
}

void replace(Step &step, Step next) {
  check(step.index() == next.index());
  step = std::move(next);
}

#define NODE_KIND(Kind, Parameters)                                                                \
  void onGraphAdd##Kind##Node(cudaGraphNode_t *node, cudaGraph_t graph,                            \
                              const cudaGraphNode_t *after, size_t count,                          \
                              const Parameters *params) {                                          \
    add(node, graph, after, count, stepOf(required(params)));                                      \
  }                                                                                                \
  void onGraph##Kind##NodeSetParams(cudaGraphNode_t node, const Parameters *params) {              \
    replace(findNode(node)->step, stepOf(required(params)));                                       \
  }
NODE_KIND(Kernel, cudaKernelNodeParams)
NODE_KIND(Memcpy, cudaMemcpy3DParms)
NODE_KIND(Memset, cudaMemsetParams)
NODE_KIND(Host, cudaHostNodeParams)

void onGraphKernelNodeGetParams(cudaGraphNode_t node, cudaKernelNodeParams *params) {
  const std::shared_ptr<Node> own = findNode(node);
  auto &[function, launch, arguments] = stepAs<KernelCall>(*own);
  own->argumentPointers.clear();
  for (const ArgumentSignature &each : LoadedFunction(function).kernel().signature().arguments)
    own->argumentPointers.push_back(arguments.data() + each.offset);
  required(params) = {const_cast<void *>(function), std::make_from_tuple<dim3>(launch.grid),
                      std::make_from_tuple<dim3>(launch.block),
                      static_cast<unsigned>(launch.dynamicSharedBytes),
                      own->argumentPointers.data()};
}

void onGraphMemcpyNodeGetParams(cudaGraphNode_t node, cudaMemcpy3DParms *params) {
  const Copy &copy = stepAs<Copy>(*findNode(node));
  required(params) = {.srcPtr = pitched(copy.from, copy.extent, copy.fromPitch),
                      .dstPtr = pitched(copy.to, copy.extent, copy.toPitch),
                      .extent = {copy.extent.rowBytes, copy.extent.rows, copy.extent.slices},
                      .kind = cudaMemcpyDefault};
}

void onGraphMemsetNodeGetParams(cudaGraphNode_t node, cudaMemsetParams *params) {
  const Fill &fill = stepAs<Fill>(*findNode(node));
  const auto size = static_cast<unsigned>(fill.pattern.size());
  required(params) = {fill.to,         fill.pitch.row, 0, size, fill.extent.rowBytes / size,
                      fill.extent.rows};
  std::memcpy(&params->value, fill.pattern.repeated().data(), size);
}

void onGraphHostNodeGetParams(cudaGraphNode_t node, cudaHostNodeParams *params) {
  required(params) = stepAs<cudaHostNodeParams>(*findNode(node));
}

void onGraphAddMemcpyNode1D(cudaGraphNode_t *node, cudaGraph_t graph, const cudaGraphNode_t *after,
                            size_t count, void *dst, const void *src, size_t bytes,
                            cudaMemcpyKind kind) {
  add(node, graph, after, count, stepOf(lineCopy(dst, src, bytes, kind)));
}

void onGraphMemcpyNodeSetParams1D(cudaGraphNode_t node, void *dst, const void *src, size_t bytes,
                                  cudaMemcpyKind kind) {
  replace(findNode(node)->step, stepOf(lineCopy(dst, src, bytes, kind)));
}

void onGraphAddEmptyNode(cudaGraphNode_t *node, cudaGraph_t graph, const cudaGraphNode_t *after,
                         size_t count) {
  add(node, graph, after, count, {});
}

void onGraphAddChildGraphNode(cudaGraphNode_t *node, cudaGraph_t graph,
                              const cudaGraphNode_t *after, size_t count, cudaGraph_t child) {
  add(node, graph, after, count, ChildStep{findGraph(child)->clone()});
}

void onGraphAddEventRecordNode(cudaGraphNode_t *node, cudaGraph_t graph,
                               const cudaGraphNode_t *after, size_t count, cudaEvent_t event) {
  add(node, graph, after, count, RecordStep{event});
}

void onGraphAddEventWaitNode(cudaGraphNode_t *node, cudaGraph_t graph, const cudaGraphNode_t *after,
                             size_t count, cudaEvent_t event) {
  add(node, graph, after, count, WaitStep{event});
}

void onGraphAddMemAllocNode(cudaGraphNode_t *node, cudaGraph_t graph, const cudaGraphNode_t *after,
                            size_t count, cudaMemAllocNodeParams *params) {
  const OnDevice scope(required(params).poolProps.location.id);
  const std::shared_ptr<GraphMemory> memory = GraphMemory::create(params->bytesize);
  add(node, graph, after, count, AllocateStep{memory});
  params->dptr = memory->base;
}

void onGraphAddMemFreeNode(cudaGraphNode_t *node, cudaGraph_t graph, const cudaGraphNode_t *after,
                           size_t count, void *devPtr) {
  const std::shared_ptr<GraphMemory> memory = GraphMemory::find(devPtr);
  check(memory != nullptr);
  add(node, graph, after, count, FreeStep{memory});
}

void onGraphNodeGetType(cudaGraphNode_t node, cudaGraphNodeType *type) {
  constexpr std::array<cudaGraphNodeType, std::variant_size_v<Step>> types = {
      cudaGraphNodeTypeEmpty,     cudaGraphNodeTypeKernel,      cudaGraphNodeTypeMemcpy,
      cudaGraphNodeTypeMemset,    cudaGraphNodeTypeHost,        cudaGraphNodeTypeGraph,
      cudaGraphNodeTypeWaitEvent, cudaGraphNodeTypeEventRecord, cudaGraphNodeTypeMemAlloc,
      cudaGraphNodeTypeMemFree};
  required(type) = types[findNode(node)->step.index()];
}

} // namespace crosslane::cuda
