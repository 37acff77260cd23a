// Graphs and their edges.
#include "api/cuda/graphs/Graph.h"

#include "api/cuda/HandleTable.h"
#include "api/cuda/Immortal.h"

#include <queue>

namespace crosslane::cuda {
namespace {

auto &graphs() { return immortal<HandleTable<cudaGraph_t, Graph, cudaErrorInvalidValue>>(); }
auto &nodeTable() { return immortal<HandleTable<cudaGraphNode_t, Node, cudaErrorInvalidValue>>(); }

/// Without an array, gives their number. With one, fills it, with nulls if there are too few.
void list(const std::vector<cudaGraphNode_t> &found, cudaGraphNode_t *out, size_t *count) {
  const size_t room = out != nullptr ? required(count) : 0;
  for (size_t index = 0; index < room; ++index)
    out[index] = index < found.size() ? found[index] : nullptr;
  required(count) = out != nullptr ? std::min(room, found.size()) : found.size();
}

void listWhere(const Graph &graph, cudaGraphNode_t *out, size_t *count, auto isWanted) {
  std::vector<cudaGraphNode_t> found;
  for (const std::shared_ptr<Node> &node : graph.nodes)
    if (isWanted(*node))
      found.push_back(node->handle);
  list(found, out, count);
}

bool follows(const Node &later, const Node &earlier) {
  return std::ranges::count(later.after, &earlier) != 0;
}

} // namespace

Graph::~Graph() {
  for (const std::shared_ptr<Node> &node : nodes)
    nodeTable().discard(node->handle);
}

Node &Graph::add(Step step, std::span<const cudaGraphNode_t> after) {
  auto node = std::make_shared<Node>(std::move(step));
  node->graph = weak_from_this();
  for (cudaGraphNode_t earlier : after)
    node->after.push_back(&own(earlier));
  node->handle = nodeTable().add(node);
  return *nodes.emplace_back(std::move(node));
}

Node &Graph::own(cudaGraphNode_t handle) {
  const std::shared_ptr<Node> node = findNode(handle);
  check(node->graph.lock().get() == this);
  return *node;
}

std::shared_ptr<Graph> Graph::clone() const {
  auto copy = std::make_shared<Graph>();
  std::unordered_map<const Node *, Node *> twins;
  for (const std::shared_ptr<Node> &node : nodes)
    (twins[node.get()] = &copy->add(node->step, {}))->original = node->handle;
  for (const std::shared_ptr<Node> &node : nodes)
    for (const Node *earlier : node->after)
      twins[node.get()]->after.push_back(twins[earlier]);
  return copy;
}

std::vector<Node *> Graph::ordered() const {
  std::unordered_map<const Node *, std::vector<size_t>> dependants;
  std::vector<size_t> unmet;
  // Of those that may run, the oldest goes first, as it would have without a graph.
  std::priority_queue<size_t, std::vector<size_t>, std::greater<>> ready;
  for (const std::shared_ptr<Node> &node : nodes) {
    for (const Node *earlier : node->after)
      dependants[earlier].push_back(unmet.size());
    if (node->after.empty())
      ready.push(unmet.size());
    unmet.push_back(node->after.size());
  }
  std::vector<Node *> order;
  while (!ready.empty()) {
    order.push_back(nodes[ready.top()].get());
    ready.pop();
    for (const size_t later : dependants[order.back()])
      if (--unmet[later] == 0)
        ready.push(later);
  }
  if (order.size() != nodes.size())
    throw Refusal(cudaErrorInvalidValue, "the graph has a cycle");
  return order;
}

cudaGraph_t publish(std::shared_ptr<Graph> graph) { return graphs().add(std::move(graph)); }
std::shared_ptr<Graph> findGraph(cudaGraph_t handle) { return graphs().get(handle); }
std::shared_ptr<Node> findNode(cudaGraphNode_t handle) { return nodeTable().get(handle); }

void onGraphCreate(cudaGraph_t *graph, unsigned flags) {
  usableDevice();
  check(flags == 0);
  required(graph) = publish(std::make_shared<Graph>());
}

void onGraphClone(cudaGraph_t *clone, cudaGraph_t graph) {
  required(clone) = publish(findGraph(graph)->clone());
}

void onGraphDestroy(cudaGraph_t graph) { graphs().destroy(graph); }

void onGraphGetNodes(cudaGraph_t graph, cudaGraphNode_t *nodes, size_t *count) {
  listWhere(*findGraph(graph), nodes, count, [](const Node & /*node*/) { return true; });
}

void onGraphGetRootNodes(cudaGraph_t graph, cudaGraphNode_t *nodes, size_t *count) {
  listWhere(*findGraph(graph), nodes, count, [](const Node &node) { return node.after.empty(); });
}

void onGraphNodeGetDependencies(cudaGraphNode_t node, cudaGraphNode_t *nodes, size_t *count) {
  std::vector<cudaGraphNode_t> found;
  for (const Node *earlier : findNode(node)->after)
    found.push_back(earlier->handle);
  list(found, nodes, count);
}

void onGraphNodeGetDependentNodes(cudaGraphNode_t node, cudaGraphNode_t *nodes, size_t *count) {
  const std::shared_ptr<Node> own = findNode(node);
  listWhere(*own->graph.lock(), nodes, count,
            [&](const Node &each) { return follows(each, *own); });
}

void onGraphGetEdges(cudaGraph_t graph, cudaGraphNode_t *from, cudaGraphNode_t *to, size_t *count) {
  check((from == nullptr) == (to == nullptr));
  std::vector<cudaGraphNode_t> starts;
  std::vector<cudaGraphNode_t> ends;
  for (const std::shared_ptr<Node> &node : findGraph(graph)->nodes)
    for (const Node *earlier : node->after) {
      starts.push_back(earlier->handle);
      ends.push_back(node->handle);
    }
  size_t room = required(count);
  list(starts, from, &room);
  list(ends, to, count);
}

void onGraphAddDependencies(cudaGraph_t graph, const cudaGraphNode_t *from,
                            const cudaGraphNode_t *to, size_t count) {
  const std::shared_ptr<Graph> found = findGraph(graph);
  for (size_t index = 0; index < count; ++index) {
    Node &earlier = found->own((&required(from))[index]);
    Node &later = found->own((&required(to))[index]);
    check(&earlier != &later && !follows(later, earlier));
    later.after.push_back(&earlier);
  }
}

void onGraphRemoveDependencies(cudaGraph_t graph, const cudaGraphNode_t *from,
                               const cudaGraphNode_t *to, size_t count) {
  const std::shared_ptr<Graph> found = findGraph(graph);
  for (size_t index = 0; index < count; ++index)
    check(std::erase(found->own((&required(to))[index]).after,
                     &found->own((&required(from))[index])) != 0);
}

void onGraphDestroyNode(cudaGraphNode_t node) {
  const std::shared_ptr<Node> own = findNode(node);
  const std::shared_ptr<Graph> graph = own->graph.lock();
  std::erase(graph->nodes, own);
  for (const std::shared_ptr<Node> &each : graph->nodes)
    std::erase(each->after, own.get());
  nodeTable().destroy(node);
}

void onGraphNodeFindInClone(cudaGraphNode_t *found, cudaGraphNode_t node, cudaGraph_t clone) {
  const std::shared_ptr<Graph> graph = findGraph(clone);
  const auto twin = std::ranges::find(graph->nodes, findNode(node)->handle, &Node::original);
  check(twin != graph->nodes.end());
  required(found) = (*twin)->handle;
}

} // namespace crosslane::cuda
