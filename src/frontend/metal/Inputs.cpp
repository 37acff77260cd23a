#include "frontend/metal/Inputs.h"

#include "ir/Operations.h"

#include <variant>

using namespace llvm;

namespace crosslane {
namespace {

constexpr unsigned simdWidth = 32;
constexpr unsigned quadWidth = 4;

Value *along(IRBuilderBase &builder, Op op, unsigned axis) {
  return createOperation(builder, op, builder.getInt32(axis));
}

Value *linearIndex(IRBuilderBase &builder) {
  Value *index = along(builder, Op::ThreadIndex, 2);
  for (const unsigned axis : {1, 0})
    index = builder.CreateNUWAdd(builder.CreateNUWMul(index, along(builder, Op::BlockSize, axis)),
                                 along(builder, Op::ThreadIndex, axis));
  return index;
}

template <unsigned width> Value *groupIndex(IRBuilderBase &builder) {
  return builder.CreateUDiv(linearIndex(builder), builder.getInt32(width));
}

template <Op size, unsigned width> Value *countGroups(IRBuilderBase &builder) {
  Value *threads = along(builder, size, 0);
  for (const unsigned axis : {1, 2})
    threads = builder.CreateMul(threads, along(builder, size, axis));
  return builder.CreateUDiv(builder.CreateAdd(threads, builder.getInt32(width - 1)),
                            builder.getInt32(width));
}

template <unsigned width> Value *indexInGroup(IRBuilderBase &builder) {
  return builder.CreateAnd(createOperation(builder, Op::LaneIndex), width - 1);
}

Value *executionWidth(IRBuilderBase &builder) { return builder.getInt32(simdWidth); }

struct Input {
  StringLiteral name;
  /// An operation of each axis, or one number.
  std::variant<Op, Value *(*)(IRBuilderBase &)> source;
};

constexpr Input inputs[] = {
    {"thread_position_in_grid", Op::GlobalIndex},
    {"thread_position_in_threadgroup", Op::ThreadIndex},
    {"threadgroup_position_in_grid", Op::BlockIndex},
    {"threads_per_grid", Op::GlobalSize},
    {"grid_size", Op::GlobalSize},
    {"grid_origin", Op::GlobalOffset},
    {"threads_per_threadgroup", Op::BlockSize},
    {"dispatch_threads_per_threadgroup", Op::FullBlockSize},
    {"threadgroups_per_grid", Op::GridSize},
    {"thread_index_in_threadgroup", linearIndex},
    {"thread_index_in_simdgroup", indexInGroup<simdWidth>},
    {"thread_index_in_quadgroup", indexInGroup<quadWidth>},
    {"simdgroup_index_in_threadgroup", groupIndex<simdWidth>},
    {"quadgroup_index_in_threadgroup", groupIndex<quadWidth>},
    {"simdgroups_per_threadgroup", countGroups<Op::BlockSize, simdWidth>},
    {"quadgroups_per_threadgroup", countGroups<Op::BlockSize, quadWidth>},
    {"dispatch_simdgroups_per_threadgroup", countGroups<Op::FullBlockSize, simdWidth>},
    {"dispatch_quadgroups_per_threadgroup", countGroups<Op::FullBlockSize, quadWidth>},
    {"threads_per_simdgroup", executionWidth},
    {"thread_execution_width", executionWidth},
};

const Input *findInput(StringRef name) {
  const Input *input = find_if(inputs, [&](const Input &row) { return row.name == name; });
  return input != std::end(inputs) ? input : nullptr;
}

} // namespace

unsigned componentsOfInput(StringRef name) {
  const Input *input = findInput(name);
  return !input ? 0 : std::holds_alternative<Op>(input->source) ? 3 : 1;
}

Value *computeInput(IRBuilderBase &builder, StringRef name, unsigned component) {
  const auto &source = findInput(name)->source;
  if (const Op *op = std::get_if<Op>(&source))
    return along(builder, *op, component);
  return std::get<1>(source)(builder);
}

} // namespace crosslane
