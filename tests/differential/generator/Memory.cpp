#include "differential/generator/Memory.h"

#include "differential/generator/Expressions.h"
#include "differential/generator/Statements.h"

namespace crosslane::differential {
namespace {

/// Each gives every slot `$0` of every thread an element of its own. @I is the type of the index,
/// and @C the setup's capacity.
constexpr const char *layouts[] = {
    "@I($0) * @I(total) + @I(g)",
    "@I($0) * @I(total) + @I(g)",
    "@I($0) * @C + @I(block) * @I(threads) + @I(t)",
    "@I(g) * 4 + @I($0)",
    "@I($0) / 2 * 2 * @C + @I(g) * 2 + @I($0) % 2",
    "@I($0 + 1) * @I(total) - 1 - @I(g)",
    "(@I($0) * @I(rows) + @I(row)) * pitch + @I(column)",
    "(@I($0) * @I(rows) + @I(row)) * pitch + @I(column)",
    "(@I(column) * 4 + @I($0)) * @I(rows) + @I(row)",
    "@I($0) * @C + @I((g + bias) % @C)",
    "@I($0) * @C + @I(g & ~255u) + u8(g + bias)",
    "@I($0) * @C + @I(g ^ 5)",
    "@I($0) * @C + @I(g ^ (8u << u32(n) % 5))",
    "@I($0) * @C + @I(g * 37 % @C)",
};

/// Threads may share these elements.
constexpr const char *overlappingLayouts[] = {
    "@I(g) + @I($0)",
    "@I(g) * step + @I($0)",
    "@I(g) * 3 + @I($0)",
    "@I((g + $0) | (4u << u32(n) % 6))",
    "@I(g) / 2 + @I($0)",
    "@I(row) * pitch + @I($0)",
    "@I(column) + @I($0) * pitch",
    "@I(threadIdx.y) * 3 + @I(threadIdx.x)",
    "128 + i8(t + bias + $0)",
    "@I(u64(g + bias) >> 24) + @I(t)",
    "@I((i64(i32(g + bias)) >> 24) + 128) + @I(t)",
};

Array view(const Scope &scope, const std::string &name, const char *layout) {
  const Setup &setup = scope.plan.setup;
  std::string index = replaceAll(layout, "@I", scope.random().pick({"i32", "u32", "size_t"}));
  index = replaceAll(std::move(index), "@C", std::to_string(setup.capacity));
  return {name + "[" + index + "]", slotsPerThread, setup.buffer(name).element};
}

Node observeAll(const Array &array) {
  Node fields(Sort::Block, {}, {});
  for (const Field &field : array.element.fields)
    fields.children.push_back(bound(observe(fixed(array.access + field.suffix, {"e"}))));
  return statement("for (u32 e = 0; e < $0; ++e) {\n$1}", {number(array.length), fields});
}

Array declarePrivateArray(const Scope &scope, const Element &element, uint32_t length,
                          const char *initialisation) {
  const std::string name = scope.plan.freshName("array");
  scope.locals.push_back(definition(name, std::string("$0 $1[$2]") + initialisation,
                                    {element.name, name, number(length)}));
  return {name + "[$0]", length, element, true};
}

Array declareScalarArray(const Scope &scope, const Type &type) {
  Random &random = scope.random();
  const uint32_t length = random.pick({2, 2, 3, 4, 5, 9});
  return declarePrivateArray(
      scope, scalarElement(type), length,
      random.pick({" = {};\n", " = {3, 1};\n", " = {$0(t), $0(n)};\n",
                   ";\nfor (u32 e = 0; e < $2; ++e) $1[e] = $0(g + e * 3);\n"}));
}

void addPointers(Scope &scope, const Array &target) {
  const Node first = fixed(target.access, {"0"});
  const Node second = fixed(target.access, {"1"});
  const std::string name = scope.plan.freshName("pointer");
  const bool several = scope.random().percent(30);
  scope.locals.push_back(definition(name, several ? "$0 *$1[] = {&$2, &$3};\n" : "$0 *$1 = &$3;\n",
                                    {target.element.name, name, first, second}));
  scope.arrays.push_back(
      {"(*" + name + (several ? "[$0])" : ")"), several ? 2U : 1U, target.element, true});
}

} // namespace

void addInput(Scope &scope, const std::string &name) {
  Random &random = scope.random();
  const Setup &setup = scope.plan.setup;
  scope.arrays.push_back(view(
      scope, name, random.percent(50) ? random.pick(layouts) : random.pick(overlappingLayouts)));
  scope.arrays.push_back(
      {name + "[$0]", setup.capacity, setup.buffer(name).element, false, Level::Block});
}

void addOutput(Scope &scope, const std::string &name) {
  Array output = view(scope, name, scope.random().pick(layouts));
  output.writable = true;
  scope.arrays.push_back(std::move(output));
}

std::vector<Node> addPrivateMemory(Scope &scope) {
  Random &random = scope.random();
  std::vector<Array> arrays;
  if (random.percent(60)) {
    arrays.push_back(declareScalarArray(scope, *scope.plan.cell));
    if (random.percent(50))
      addPointers(scope, arrays.back());
  }
  if (random.percent(25))
    arrays.push_back(declareScalarArray(scope, drawType(scope)));
  if (random.percent(30))
    arrays.push_back(declarePrivateArray(scope, scope.plan.setup.buffer("inAggregates").element,
                                         random.between(1, 3), " = {};\n"));
  std::vector<Node> observations;
  for (const Array &array : arrays) {
    scope.arrays.insert(scope.arrays.end(), 2, array);
    observations.push_back(observeAll(array));
  }
  return observations;
}

StaticMemory drawStaticMemory(Plan &plan) {
  Random &random = plan.random;
  const uint32_t threads = volume(plan.setup.block);
  const Type &tileCell = *random.pick(plan.types);
  const Type &tableCell = *random.pick(plan.types);
  const Node definitions = sequence({
      definition("table", "$0 $1 table[] = {9, 2, 100, 41, 7};\n",
                 {random.pick({"__constant__", "__device__", "__device__ const"}), tableCell.name}),
      definition("tile",
                 random.percent(30) ? "extern __shared__ $0 tile[];\n"
                                    : "__shared__ $0 tile[$1];\n",
                 {tileCell.name, number(threads)}),
      definition("lanes", "__shared__ $0$1 lanes[$2];\n",
                 {random.percent(50) ? "volatile " : "", plan.laneCell->name, number(threads)}),
      definition("own", "__shared__ $0 own[$1][2];\n", {plan.cell->name, number(threads)}),
      definition("bins", "__shared__ u32 bins[8];\n"),
      definition("arrivals", "__shared__ u32 arrivals;\n"),
  });
  const Node initialisation = sequence({
      definition("lanes", "lanes[t] = t * 3 % 127;\n"),
      definition("own", "own[t][0] = t % 100;\nown[t][1] = 5;\n"),
      definition("arrivals", "u32 expected = 0;\nif (t == 0) arrivals = 0;\n"),
      definition("tile", "tile[t] = g * 5 % 127;\n__syncthreads();\n"),
      definition("bins", "for (u32 e = t; e < 8; e += threads) bins[e] = e;\n__syncthreads();\n"),
  });
  std::vector<Array> readable = {{"table[$0]", 5, scalarElement(tableCell), false, Level::Block}};
  if (plan.hasBarriers)
    readable.insert(readable.end(), 2,
                    {"tile[$0]", threads, scalarElement(tileCell), false, Level::Block});
  return {
      definitions, readable, {"own[t][$0]", 2, scalarElement(*plan.cell), true}, initialisation};
}

} // namespace crosslane::differential
