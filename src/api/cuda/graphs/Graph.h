// A graph is run by giving its nodes to the stream one after another, in an order that its edges
// allow.
#pragma once

#include "api/cuda/Devices.h"
#include "api/cuda/Launches.h"
#include "api/cuda/graphs/GraphMemory.h"

#include <variant>

namespace crosslane::cuda {

struct Graph;

struct RecordStep {
  cudaEvent_t event;
};
struct WaitStep {
  cudaEvent_t event;
};
struct AllocateStep {
  std::shared_ptr<GraphMemory> memory;
};
struct FreeStep {
  std::shared_ptr<GraphMemory> memory;
};
struct ChildStep {
  std::shared_ptr<Graph> graph;
};

using Step = std::variant<std::monostate, KernelCall, Copy, Fill, cudaHostNodeParams, ChildStep,
                          WaitStep, RecordStep, AllocateStep, FreeStep>;

struct Node {
  Step step;
  std::vector<Node *> after;
  std::weak_ptr<Graph> graph;
  cudaGraphNode_t handle = nullptr;
  /// What it is a copy of.
  cudaGraphNode_t original = nullptr;
  /// What a kernel node's parameters point to, once they have been asked for.
  std::vector<void *> argumentPointers;
};

/// As with the vendors', a program must not use one from two threads at once.
struct Graph : std::enable_shared_from_this<Graph> {
  Graph() = default;
  Graph(const Graph &) = delete;
  Graph &operator=(const Graph &) = delete;
  ~Graph();

  Node &add(Step step, std::span<const cudaGraphNode_t> after);
  /// Refuses another graph's.
  Node &own(cudaGraphNode_t handle);
  [[nodiscard]] std::shared_ptr<Graph> clone() const;
  /// Each comes after those that it depends on. Refuses a cycle.
  [[nodiscard]] std::vector<Node *> ordered() const;

  /// In the order that they were made.
  std::vector<std::shared_ptr<Node>> nodes;
};

cudaGraph_t publish(std::shared_ptr<Graph> graph);
std::shared_ptr<Graph> findGraph(cudaGraph_t handle);
std::shared_ptr<Node> findNode(cudaGraphNode_t handle);

/// Each checks the parameters, as the call that it stands for would.
Step stepOf(const cudaKernelNodeParams &params);
Step stepOf(const cudaMemcpy3DParms &params);
Step stepOf(const cudaMemsetParams &params);
Step stepOf(const cudaHostNodeParams &params);

cudaMemcpy3DParms lineCopy(void *dst, const void *src, size_t bytes, cudaMemcpyKind kind);

/// Refuses a step of another kind.
void replace(Step &step, Step next);

} // namespace crosslane::cuda
