#include "backend/mncore/Graph.h"

#include <fmt/core.h>
#include <llvm/ADT/Hashing.h>

namespace crosslane::mncl {
namespace {

size_t hashOf(const Node &node) {
  llvm::hash_code hash = llvm::hash_combine(node.kind, node.opcode, node.detail);
  for (const Source &source : node.sources)
    hash = llvm::hash_combine(hash, source.node, source.cycle);
  return hash;
}

} // namespace

Graph::Graph() : nodes(unsetNode + 1), origins(nodes.size()) {}

NodeId Graph::add(Node node) {
  const NodeId id = nodes.size();
  if (node.kind != Kind::Transfer && node.kind != Kind::Print) {
    const size_t hash = hashOf(node);
    for (auto [known, end] = byHash.equal_range(hash); known != end; ++known)
      if (nodes[known->second] == node)
        return known->second;
    byHash.emplace(hash, id);
  }
  if (id >= mostNodes)
    throw Rejection{.text = fmt::format("the kernel unrolls to more than {} operations", mostNodes),
                    .isLimit = true};
  nodes.push_back(std::move(node));
  origins.push_back(place);
  return id;
}

NodeId Graph::add(const Constant &constant) {
  NodeId &known = byValue[constant];
  if (known == noNode) {
    known = add({.kind = Kind::Constant, .detail = static_cast<uint32_t>(constants.size())});
    constants.push_back(constant);
  }
  return known;
}

NodeId Graph::add(std::string opcode, const Transfer &transfer, llvm::ArrayRef<Source> sources) {
  transfers.push_back(transfer);
  return add({Kind::Transfer,
              std::move(opcode),
              {sources.begin(), sources.end()},
              static_cast<uint32_t>(transfers.size() - 1)});
}

const Constant *Graph::constantOf(NodeId node) const {
  return nodes[node].kind == Kind::Constant ? &constants[nodes[node].detail] : nullptr;
}

} // namespace crosslane::mncl
