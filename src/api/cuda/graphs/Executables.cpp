// Instantiated graphs.
#include "api/cuda/HandleTable.h"
#include "api/cuda/Immortal.h"
#include "api/cuda/Streams.h"
#include "api/cuda/Transfers.h"
#include "api/cuda/graphs/Capture.h"

#include <unordered_set>

namespace crosslane::cuda {
namespace {

struct Executable {
  explicit Executable(const Graph &source, bool freesOnLaunch)
      : graph(source.clone()), order(graph->ordered()), freesOnLaunch(freesOnLaunch) {
    for (Node *node : order)
      twins[node->original] = node;
  }

  Node &twinOf(cudaGraphNode_t original) {
    const auto found = twins.find(original);
    check(found != twins.end());
    return *found->second;
  }

  /// A copy for another graph to hold, in which disabled nodes are empty.
  [[nodiscard]] std::shared_ptr<Graph> asChild() const {
    std::shared_ptr<Graph> child = graph->clone();
    for (size_t index = 0; index < child->nodes.size(); ++index)
      if (disabled.contains(graph->nodes[index].get()))
        child->nodes[index]->step = {};
    return child;
  }

  const std::shared_ptr<Graph> graph;
  const std::vector<Node *> order;
  const bool freesOnLaunch;
  std::unordered_map<cudaGraphNode_t, Node *> twins;
  std::unordered_set<const Node *> disabled;
  std::mutex mutex;
  /// A launch follows the one before it, on whichever stream that was.
  std::shared_ptr<Queue> lastQueue;
};

auto &executables() {
  usableDevice();
  return immortal<HandleTable<cudaGraphExec_t, Executable, cudaErrorInvalidValue>>();
}

struct Performer {
  void operator()(std::monostate /*nothing*/) const {}
  void operator()(const KernelCall &call) const { submit(call, stream); }
  void operator()(const Copy &copy) const { replay(copy, *queueOf(stream)); }
  void operator()(const Fill &fill) const {
    checkFill(fill);
    queueOf(stream)->fill(fill);
  }
  void operator()(const cudaHostNodeParams &host) const {
    onLaunchHostFunc(stream, host.fn, host.userData);
  }
  void operator()(const ChildStep &child) const {
    for (const Node *node : child.graph->ordered())
      std::visit(*this, node->step);
  }
  void operator()(const WaitStep &wait) const { onStreamWaitEvent(stream, wait.event, 0); }
  void operator()(const RecordStep &record) const { onEventRecord(record.event, stream); }
  void operator()(const AllocateStep &step) const {
    if (!step.memory->claim() && !freesOnLaunch)
      throw Refusal(cudaErrorInvalidValue, "what the graph allocated last time has not been freed");
  }
  void operator()(const FreeStep &step) const { check(step.memory->giveUp()); }

  cudaStream_t stream;
  bool freesOnLaunch;
};

cudaGraphExecUpdateResultInfo update(Executable &executable, const Graph &source) {
  const auto &nodes = executable.graph->nodes;
  if (nodes.size() != source.nodes.size())
    return {cudaGraphExecUpdateErrorTopologyChanged};
  std::unordered_map<const Node *, Node *> twins;
  for (size_t index = 0; index < nodes.size(); ++index)
    twins[source.nodes[index].get()] = nodes[index].get();
  for (const std::shared_ptr<Node> &node : source.nodes) {
    const Node &twin = *twins[node.get()];
    if (!std::ranges::equal(node->after, twin.after, {}, [&](Node *each) { return twins[each]; }))
      return {cudaGraphExecUpdateErrorTopologyChanged, node->handle};
    if (node->step.index() != twin.step.index())
      return {cudaGraphExecUpdateErrorNodeTypeChanged, node->handle};
  }
  for (const std::shared_ptr<Node> &node : source.nodes)
    twins[node.get()]->step = node->step;
  return {cudaGraphExecUpdateSuccess};
}

} // namespace

void onGraphInstantiateWithFlags(cudaGraphExec_t *exec, cudaGraph_t graph,
                                 unsigned long long flags) {
  check(flags < 2ULL * cudaGraphInstantiateFlagUseNodePriority);
  if ((flags & cudaGraphInstantiateFlagDeviceLaunch) != 0)
    refuseUnsupported("launching graphs from kernels");
  required(exec) = executables().add(std::make_shared<Executable>(
      *findGraph(graph), (flags & cudaGraphInstantiateFlagAutoFreeOnLaunch) != 0));
}

void onGraphInstantiate(cudaGraphExec_t *exec, cudaGraph_t graph, unsigned long long flags) {
  onGraphInstantiateWithFlags(exec, graph, flags);
}

void onGraphInstantiate(hipGraphExec_t *exec, hipGraph_t graph, hipGraphNode_t *errorNode,
                        char *log, size_t logBytes) {
  setIfGiven<hipGraphNode_t>(errorNode, nullptr);
  setIfGiven(logBytes != 0 ? log : nullptr, '\0');
  onGraphInstantiateWithFlags(exec, graph, 0);
}

void onGraphExecDestroy(cudaGraphExec_t exec) { executables().destroy(exec); }

// There is nothing to send ahead.
void onGraphUpload(cudaGraphExec_t exec, cudaStream_t stream) {
  executables().get(exec);
  queueOf(stream);
}

void onGraphLaunch(cudaGraphExec_t exec, cudaStream_t stream) {
  const std::shared_ptr<Executable> executable = executables().get(exec);
  const std::shared_ptr<Queue> queue = queueOf(stream);
  if (auto *capture = dynamic_cast<CapturingQueue *>(queue.get()))
    return capture->add(ChildStep{executable->asChild()});
  const OnDevice scope(ordinalOf(stream));
  const std::scoped_lock lock(executable->mutex);
  if (const std::shared_ptr<Queue> last = std::exchange(executable->lastQueue, queue);
      last && last != queue)
    queue->waitFor(*last->record());
  for (const Node *node : executable->order)
    if (!executable->disabled.contains(node))
      std::visit(Performer{stream, executable->freesOnLaunch}, node->step);
}

#define NODE_KIND(Kind, Parameters)                                                                \
  void onGraphExec##Kind##NodeSetParams(cudaGraphExec_t exec, cudaGraphNode_t node,                \
                                        const Parameters *params) {                                \
    replace(executables().get(exec)->twinOf(node).step, stepOf(required(params)));                 \
  }
NODE_KIND(Kernel, cudaKernelNodeParams)
NODE_KIND(Memcpy, cudaMemcpy3DParms)
NODE_KIND(Memset, cudaMemsetParams)
NODE_KIND(Host, cudaHostNodeParams)

void onGraphExecMemcpyNodeSetParams1D(cudaGraphExec_t exec, cudaGraphNode_t node, void *dst,
                                      const void *src, size_t bytes, cudaMemcpyKind kind) {
  const cudaMemcpy3DParms params = lineCopy(dst, src, bytes, kind);
  onGraphExecMemcpyNodeSetParams(exec, node, &params);
}

void onGraphNodeSetEnabled(cudaGraphExec_t exec, cudaGraphNode_t node, unsigned isEnabled) {
  const std::shared_ptr<Executable> executable = executables().get(exec);
  if (isEnabled != 0)
    executable->disabled.erase(&executable->twinOf(node));
  else
    executable->disabled.insert(&executable->twinOf(node));
}

void onGraphNodeGetEnabled(cudaGraphExec_t exec, cudaGraphNode_t node, unsigned *isEnabled) {
  const std::shared_ptr<Executable> executable = executables().get(exec);
  required(isEnabled) = executable->disabled.contains(&executable->twinOf(node)) ? 0 : 1;
}

void onGraphExecUpdate(cudaGraphExec_t exec, cudaGraph_t graph,
                       cudaGraphExecUpdateResultInfo *info) {
  required(info) = update(*executables().get(exec), *findGraph(graph));
  check(info->result == cudaGraphExecUpdateSuccess, cudaErrorGraphExecUpdateFailure);
}

void onGraphExecUpdate(hipGraphExec_t exec, hipGraph_t graph, hipGraphNode_t *errorNode,
                       hipGraphExecUpdateResult *result) {
  const cudaGraphExecUpdateResultInfo info = update(*executables().get(exec), *findGraph(graph));
  setIfGiven(errorNode, info.errorNode);
  setIfGiven(result, static_cast<hipGraphExecUpdateResult>(info.result));
  check(info.result == cudaGraphExecUpdateSuccess, cudaErrorGraphExecUpdateFailure);
}

} // namespace crosslane::cuda
