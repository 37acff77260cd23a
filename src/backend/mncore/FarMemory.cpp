#include "backend/mncore/FarMemory.h"

#include "backend/mncore/Integers.h"
#include "compiler/MnclInferences.h"
#include "device/mncore/Shape.h"

#include <fmt/core.h>
#include <llvm/Support/MathExtras.h>

namespace crosslane::mncl {
namespace {

using namespace mncore;

/// In long words: what an MV moves at a time, and what each level passes in one cycle.
constexpr uint32_t lineLength = 64;
constexpr uint32_t l1bmLineLength = lineLength / l1bsPerL2b;
/// What holds one register of each PE.
constexpr uint32_t l1bmBlock = pesPerL1b * cycleCount;
constexpr uint32_t l2bmBlock = l1bmBlock * l1bsPerL2b;
constexpr uint32_t matrixRows = 8;
constexpr uint32_t matrixCount = 2;

FarPointer advanced(FarPointer pointer, int64_t longWords) {
  pointer.offset +=
      longWords * longWordBytes * (pointer.space == Space::Dram ? inferred::dramPointerDivisor : 1);
  return pointer;
}

Lanes lanesOf(Graph &graph, NodeId node) {
  const RegisterImage image = imageOf(node);
  return {&graph, wordBytes, {image.begin(), image.end()}};
}

Source packRegister(const Lanes &value) {
  RegisterImage image;
  std::ranges::copy(value.bytes, image.begin());
  return pack(*value.graph, image);
}

} // namespace

const char *nameOf(Space space) {
  constexpr const char *names[] = {"PE", "MAB", "L1BM", "L2BM", "DRAM"};
  return names[static_cast<size_t>(space)];
}

FarPointer FarMemory::allocate(Space space, uint64_t longWords, std::string name) {
  const uint32_t capacity = space == Space::L2bm ? l2bmLongWords : l1bmLongWords;
  uint32_t &start = used[space];
  if (longWords > capacity - start)
    throw Rejection{fmt::format("the kernel is too big for {}: '{}' needs {} long words, and {} of "
                                "{} are left",
                                nameOf(space), name, longWords, capacity - start, capacity)};
  graph.allocations.push_back(
      {space, start, static_cast<uint32_t>(longWords), std::move(name), graph.place});
  start += llvm::alignTo(longWords, lineLength);
  return {space, static_cast<uint32_t>(graph.allocations.size() - 1)};
}

FarPointer FarMemory::allocateMatrix(std::string name) {
  uint32_t &count = used[Space::Matrix];
  if (count == matrixCount)
    throw Rejection{fmt::format("'{}' would be a third matrix register, and a MAB has two", name)};
  graph.allocations.push_back({Space::Matrix, count++, matrixRows, std::move(name), graph.place});
  return {Space::Matrix, static_cast<uint32_t>(graph.allocations.size() - 1)};
}

Span FarMemory::spanOf(FarPointer pointer, uint32_t length, uint32_t alignment) const {
  if (pointer.space == Space::Matrix && pointer.offset != 0)
    throw Rejection{"this points outside its matrix register"};
  const int64_t unit =
      longWordBytes * (pointer.space == Space::Dram ? inferred::dramPointerDivisor : 1);
  if (pointer.offset % (unit * alignment) != 0)
    throw Rejection{fmt::format("the {} pointer is {} bytes from the start of its {}, and this "
                                "transfer needs a multiple of {}",
                                nameOf(pointer.space), pointer.offset,
                                pointer.space == Space::Dram ? "buffer" : "allocation",
                                unit * alignment)};
  return {pointer.space, pointer.owner, pointer.offset / unit, length};
}

void FarMemory::move(FarPointer from, FarPointer to, uint64_t longWords, uint8_t side) {
  if (longWords % lineLength != 0 || longWords > l2bmLongWords)
    throw Rejection{fmt::format("this would move {} long words, and a transfer moves a multiple of "
                                "{}, up to {}",
                                longWords, lineLength, l2bmLongWords)};
  const auto span = [&](FarPointer pointer) {
    return spanOf(pointer, longWords, pointer.space == Space::Dram ? pieceLongWords : lineLength);
  };
  if (longWords != 0)
    graph.add("mvp", {span(from), span(to), side});
}

void FarMemory::deal(FarPointer from, FarPointer to) {
  const auto span = [&](FarPointer pointer) {
    const uint32_t line = pointer.space == Space::L2bm ? lineLength : l1bmLineLength;
    return spanOf(pointer, line * cycleCount, line);
  };
  graph.add("l2bmd", {span(from), span(to)});
}

Lanes FarMemory::receive(FarPointer l1bm) {
  return lanesOf(graph, graph.add("l1bmd", {.from = spanOf(l1bm, l1bmBlock, lineLength)}));
}

void FarMemory::send(const Lanes &value, FarPointer l1bm) {
  graph.add("l1bmd", {.to = spanOf(l1bm, l1bmBlock, lineLength)}, packRegister(value));
}

const FarMemory::Staging &FarMemory::staging() {
  if (!stagingArea)
    stagingArea = {allocate(Space::L2bm, l2bmBlock, "staging"),
                   allocate(Space::L1bm, l1bmBlock, "staging")};
  return *stagingArea;
}

Lanes FarMemory::scatter(FarPointer dram, size_t bytesPerPe) {
  const auto [l2bm, l1bm] = staging();
  Lanes value{&graph};
  while (value.bytes.size() < bytesPerPe) {
    for (const uint8_t side : inferred::scatterSides)
      move(std::exchange(dram, advanced(dram, l2bmBlock)), l2bm, l2bmBlock, side);
    for (unsigned part = 0; part < l1bsPerL2b; ++part)
      deal(advanced(l2bm, part * l1bmBlock), advanced(l1bm, part * l1bmBlock / l1bsPerL2b));
    value.bytes.append(receive(l1bm).bytes);
  }
  return value;
}

void FarMemory::gather(const Lanes &value, FarPointer dram) {
  const auto [l2bm, l1bm] = staging();
  const Lanes registers = value.as(registerBytes);
  for (size_t index = 0; index < registers.count(); ++index) {
    send(registers.slice(index), l1bm);
    for (unsigned part = 0; part < l1bsPerL2b; ++part)
      deal(advanced(l1bm, part * l1bmBlock / l1bsPerL2b), advanced(l2bm, part * l1bmBlock));
    for (const uint8_t side : inferred::scatterSides)
      move(l2bm, std::exchange(dram, advanced(dram, l2bmBlock)), l2bmBlock, side);
  }
}

void FarMemory::writeMatrix(const Lanes &rows, FarPointer matrix, unsigned first) {
  Span span = spanOf(matrix, cycleCount, 1);
  span.offset = first;
  graph.add("fmwrite", {.to = span}, packRegister(rows));
}

Lanes FarMemory::readMatrix(FarPointer matrix, unsigned first) {
  Span span = spanOf(matrix, cycleCount, 1);
  span.offset = first;
  return lanesOf(graph, graph.add("fmread", {.from = span}));
}

Lanes FarMemory::multiplyByMatrix(FarPointer matrix, const Lanes &x, const Lanes *addend) {
  RegisterImage image;
  for (unsigned cycle = 0; cycle < cycleCount; ++cycle)
    std::copy_n(&x.bytes[cycle * wordBytes], wordBytes, &image[cycle * longWordBytes + wordBytes]);
  llvm::SmallVector<Source, 2> sources = {pack(graph, image)};
  sources[0].access = Access::HighWord;
  if (addend)
    sources.push_back(packRegister(*addend));
  return lanesOf(graph, graph.add(addend ? "fmfma" : "fmmul",
                                  {.from = spanOf(matrix, matrixRows, 1)}, sources));
}

Lanes toBlockFloats(const Lanes &x) { return applyAlu("fbfn", {&x}); }

Lanes peIndex(Graph &graph) {
  const auto read = [&](const char *fixedInput) {
    return lanesOf(graph, graph.add({Kind::Alu, std::string("ipassa ") + fixedInput})).slice(0);
  };
  const Lanes l2b = read("$l2bid") << std::countr_zero(l1bsPerL2b);
  const Lanes l1b = (l2b + read("$l1bid")) << std::countr_zero(pesPerL1b);
  return l1b + read("$peid");
}

} // namespace crosslane::mncl
