#include "backend/mncore/Lanes.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/Support/MathExtras.h>

#include <numeric>

namespace crosslane::mncl {
namespace {

using Positions = llvm::SmallVector<unsigned, registerBytes>;

/// The lanes of a register that these are in now, unless two share one.
std::optional<Positions> presentPositions(const Graph &graph, llvm::ArrayRef<Byte> bytes,
                                          unsigned width) {
  Positions positions;
  uint32_t taken = 0;
  for (; !bytes.empty(); bytes = bytes.drop_front(width)) {
    const auto lane = bytes.take_front(width);
    const auto *computed = llvm::find_if(
        lane, [&](Byte byte) { return byte.isComputed() && !graph.isSplat(byte.node); });
    if (computed == lane.end() || (taken >> (computed->value / width) & 1) != 0)
      return std::nullopt;
    positions.push_back(computed->value / width);
    taken |= 1U << positions.back();
  }
  return positions;
}

Positions choosePositions(llvm::ArrayRef<const Lanes *> operands, size_t start, size_t length) {
  const unsigned width = operands.front()->width;
  for (const Lanes *operand : operands)
    if (auto present = presentPositions(*operand->graph,
                                        llvm::ArrayRef(operand->bytes).slice(start, length), width))
      return *present;
  Positions positions(length / width);
  std::iota(positions.begin(), positions.end(), 0);
  return positions;
}

Source repeated(Graph &graph, uint8_t byte) {
  Constant constant;
  constant.fill(byte);
  return {graph.add(constant)};
}

/// If the node is just what an instruction's flag says, the selection by that same flag.
std::optional<NodeId> selectByFlag(Graph &graph, Source mask, Source ifTrue, Source ifFalse) {
  Node node = graph.nodes[mask.node];
  if (node.kind != Kind::Select)
    return std::nullopt;
  const Source ones = repeated(graph, 0xff);
  const Source zeros = repeated(graph, 0);
  if (node.sources[0] == zeros && node.sources[1] == ones)
    std::swap(ifTrue, ifFalse);
  else if (node.sources[0] != ones || node.sources[1] != zeros)
    return std::nullopt;
  node.sources[0] = ifTrue;
  node.sources[1] = ifFalse;
  for (Source &tested : llvm::drop_begin(node.sources, 2))
    if (tested.cycle == eachCycle)
      tested.cycle = mask.cycle;
  return graph.add(std::move(node));
}

/// The byte that `table`, the operation's result for each pair of bits, gives without a step.
std::optional<Byte> foldBits(unsigned table, Byte x, Byte y) {
  if (!y.isConstant() && !y.isUnset())
    std::swap(x, y);
  if (y.isComputed())
    return std::nullopt;
  const auto apply = [&](unsigned left) -> uint8_t {
    const unsigned right = y.value;
    return ((table & 2) != 0 ? left ^ right : 0) | ((table & 8) != 0 ? left & right : 0);
  };
  // An unset byte counts as zero here, since a bit-field is stored by reading its neighbours.
  if (!x.isComputed())
    return Byte::of(apply(x.value));
  if (apply(0) == apply(0xff))
    return Byte::of(apply(0));
  return apply(0) == 0 && apply(0xff) == 0xff ? std::optional(x) : std::nullopt;
}

Lanes bitwise(const char *opcode, unsigned table, const Lanes &x, const Lanes &y) {
  if (x.width != y.width) {
    const auto [left, right] = alike(x, y);
    return bitwise(opcode, table, left, right);
  }
  Lanes folded{x.graph, x.width};
  for (const auto [left, right] : llvm::zip_equal(x.bytes, y.bytes)) {
    const std::optional<Byte> byte = foldBits(table, left, right);
    if (!byte)
      return applyAlu(opcode, {&x, &y});
    folded.bytes.push_back(*byte);
  }
  return folded;
}

} // namespace

Lanes Lanes::repeat(Graph &graph, unsigned width, size_t count, uint64_t value) {
  Lanes lanes{&graph, width};
  for (size_t lane = 0; lane < count; ++lane)
    lanes.append(value);
  return lanes;
}

Lanes Lanes::slice(size_t first, size_t length) const {
  return {graph, width, Bytes(llvm::ArrayRef(bytes).slice(first * width, length * width))};
}

bool Lanes::isConstant() const { return llvm::all_of(bytes, std::mem_fn(&Byte::isConstant)); }

uint64_t Lanes::at(size_t lane) const {
  uint64_t value = 0;
  for (unsigned index = width; index-- > 0;)
    value = value << 8 | bytes[lane * width + index].value;
  return value;
}

int64_t Lanes::signedAt(size_t lane) const { return llvm::SignExtend64(at(lane), bits()); }

std::optional<uint64_t> Lanes::uniform() const {
  if (bytes.empty() || !isConstant() ||
      !std::equal(bytes.begin() + width, bytes.end(), bytes.begin()))
    return std::nullopt;
  return at(0);
}

void Lanes::append(uint64_t value) {
  for (unsigned index = 0; index < width; ++index, value >>= 8)
    bytes.push_back(Byte::of(value));
}

Lanes mapLanes(llvm::ArrayRef<const Lanes *> operands, MakeNode makeNode) {
  const Lanes &first = *operands.front();
  const unsigned width = first.width;
  const size_t chunk = registerBytes / width * width;
  Lanes result{first.graph, width};
  for (size_t start = 0; start < first.bytes.size(); start += chunk) {
    const size_t length = std::min(chunk, first.bytes.size() - start);
    const Positions positions = choosePositions(operands, start, length);
    const auto target = [&](size_t at) -> uint32_t {
      return positions[at / width] * width + at % width;
    };
    llvm::SmallVector<Source, 3> sources;
    for (const Lanes *operand : operands) {
      RegisterImage image;
      for (size_t at = 0; at < length; ++at)
        image[target(at)] = operand->bytes[start + at];
      sources.push_back(pack(*first.graph, image));
    }
    const NodeId node = makeNode(sources);
    for (size_t at = 0; at < length; ++at)
      result.bytes.push_back({node, target(at)});
  }
  return result;
}

Lanes applyAlu(const std::string &opcode, llvm::ArrayRef<const Lanes *> operands) {
  return mapLanes(operands, [&](llvm::ArrayRef<Source> sources) {
    return operands.front()->graph->add({Kind::Alu, opcode, {sources.begin(), sources.end()}});
  });
}

Lanes flagOf(const std::string &opcode, const Lanes &x, const Lanes &y) {
  Graph &graph = *x.graph;
  return mapLanes({&x, &y}, [&](llvm::ArrayRef<Source> sources) {
    return graph.add({Kind::Select,
                      opcode,
                      {repeated(graph, 0xff), repeated(graph, 0), sources[0], sources[1]}});
  });
}

std::optional<Lanes> fold(llvm::ArrayRef<const Lanes *> operands,
                          llvm::function_ref<uint64_t(size_t lane)> compute) {
  if (!llvm::all_of(operands, std::mem_fn(&Lanes::isConstant)))
    return std::nullopt;
  Lanes result{operands.front()->graph, operands.front()->width};
  for (size_t lane = 0; lane < operands.front()->count(); ++lane)
    result.append(compute(lane));
  return result;
}

Lanes resizeMask(const Lanes &mask, unsigned width) {
  Lanes result{mask.graph, width};
  for (size_t lane = 0; lane < mask.count(); ++lane)
    for (unsigned at = 0; at < width; ++at)
      result.bytes.push_back(mask.bytes[lane * mask.width + at % mask.width]);
  return result;
}

std::pair<Lanes, Lanes> alike(const Lanes &x, const Lanes &y) {
  if (x.width == y.width)
    return {x, y};
  const bool followsX = x.isConstant() == y.isConstant() ? x.width > y.width : y.isConstant();
  const unsigned width = followsX ? x.width : y.width;
  return {resizeMask(x, width), resizeMask(y, width)};
}

Lanes select(const Lanes &mask, const Lanes &ifTrue, const Lanes &ifFalse) {
  const Lanes spread = resizeMask(mask, ifTrue.bytes.size() / mask.count()).as(ifTrue.width);
  const auto isUnset = std::mem_fn(&Byte::isUnset);
  if (ifTrue.bytes == ifFalse.bytes || llvm::all_of(ifFalse.bytes, isUnset))
    return ifTrue;
  if (llvm::all_of(ifTrue.bytes, isUnset))
    return ifFalse;
  if (mask.isConstant()) {
    Lanes result = ifFalse;
    for (const auto [at, byte] : llvm::enumerate(spread.bytes))
      if (byte.value != 0)
        result.bytes[at] = ifTrue.bytes[at];
    return result;
  }
  Graph &graph = *mask.graph;
  return mapLanes({&ifTrue, &ifFalse, &spread}, [&](llvm::ArrayRef<Source> sources) {
    const auto byFlag = selectByFlag(graph, sources[2], sources[0], sources[1]);
    return byFlag ? *byFlag : mergeBits(graph, sources[2], sources[0], sources[1]);
  });
}

Lanes operator~(const Lanes &x) {
  if (auto folded = fold({&x}, [&](size_t lane) { return ~x.at(lane); }))
    return *folded;
  Graph &graph = *x.graph;
  return mapLanes({&x}, [&](llvm::ArrayRef<Source> sources) {
    const auto byFlag = selectByFlag(graph, sources[0], repeated(graph, 0), repeated(graph, 0xff));
    return byFlag ? *byFlag : graph.add({Kind::Alu, "lnot", {sources[0]}});
  });
}

Lanes operator&(const Lanes &x, const Lanes &y) { return bitwise("land", 0b1000, x, y); }
Lanes operator|(const Lanes &x, const Lanes &y) { return bitwise("lor", 0b1110, x, y); }

Lanes operator^(const Lanes &x, const Lanes &y) {
  if (y.uniform() == llvm::maxUIntN(y.bits()))
    return ~x;
  return bitwise("lxor", 0b0110, x, y);
}

} // namespace crosslane::mncl
