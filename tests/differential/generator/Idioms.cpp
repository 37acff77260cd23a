// The loops of real kernels for which the vector engine has a rewrite of its own.
#include "differential/generator/Expressions.h"
#include "differential/generator/Statements.h"

#include <bit>

namespace crosslane::differential {
namespace {

constexpr uint32_t longestRow = 23;

/// The steps of a block's threads over the tile. `$0` is a power of two that is at most their
/// number, `$1` the step and `$2` the element's type.
constexpr const char *treeSteps[] = {
    "if (t < $1) tile[t] = $2((fold(tile[t]) * 3 + fold(tile[t + $1])) % 127);",
    "if ($1 > t) tile[t] = tile[t + $1];",
    "if (t == 0) tile[$1] = $2(fold(tile[0]) % 100 + 1);",
    "if (t < $0 / 2 / $1) tile[$1 * (2 * t + 2) - 1] = tile[$1 * (2 * t + 1) - 1];",
    "if (t % (2 * $1) == 0 && t < $0) tile[t] = tile[t + $1];",
    R"(if (t < $0 / 2) {
const u32 low = 2 * t - (t & ($1 - 1));
const $2 a = tile[low], b = tile[low + $1];
if (a > b) {
tile[low] = b;
tile[low + $1] = a;
}
})",
    "if (t < $0 && (t ^ $1) > t && tile[t] < tile[t ^ $1]) tile[t] = tile[t ^ $1];",
};

const char *drawIndexType(const Scope &scope) {
  return scope.random().pick({"i32", "u32", "size_t"});
}

Node loopTo(const Scope &scope, uint32_t most, Node body) {
  return statement("for ($0 e = 0; e < $0($1); ++e) {\n$2}",
                   {drawIndexType(scope), indexBelow(scope, most + 1, drawLevel(scope.random())),
                    bound(std::move(body))});
}

/// An input's element `e`, counted from a start that differs widely between threads.
Node elementOfRow(const Scope &scope) {
  Random &random = scope.random();
  const uint32_t rows = (scope.plan.setup.capacity - longestRow) / 8;
  return fixed("$0[$1($2) * $3 + e]",
               {scope.inKernel ? random.pick({"in0", "in1"}) : "in0", drawIndexType(scope),
                random.percent(50) ? fixed("t % $0", {number(std::bit_floor(rows))})
                                   : indexBelow(scope, rows, Level::Thread),
                random.pick({"8", "7", "(u32(pitch) % 9)"})});
}

const Array &pickWritableScalars(const Scope &scope) {
  return *pickWhere(scope.random(), scope.arrays, [](const Array &array) {
    return array.writable && array.element.fields.size() == 1;
  });
}

Node update(const Array &array, const Node &index, Node other) {
  const Field &field = array.element.fields[0];
  return statement(
      "$0 = $1((fold($0) * 3 + fold($2)) % 127);",
      {fixed(array.access + field.suffix, {index}), field.type->name, std::move(other)});
}

std::optional<Node> readRow(Scope &scope) {
  return loopTo(scope, longestRow, observe(elementOfRow(scope)));
}

/// A row whose start and length come from memory.
std::optional<Node> readList(Scope &scope) {
  if (!scope.inKernel)
    return std::nullopt;
  const uint32_t capacity = scope.plan.setup.capacity;
  return statement("for (u32 e = fold(in0[g]) % $0, end = e + fold(in1[g]) % $1; e < end; "
                   "++e)\ndigest += fold(in0[e]) ^ fold(in1[e]) ^ fold(in1[$2]);",
                   {number(capacity - longestRow), number(longestRow),
                    scope.random().pick({"g", "e / 2", "e * 37 % 256"})});
}

std::optional<Node> updateRow(Scope &scope) {
  const Array &array = pickWritableScalars(scope);
  return loopTo(scope, array.length, update(array, "e", elementOfRow(scope)));
}

std::optional<Node> accumulateInMemory(Scope &scope) {
  const Array &array = pickWritableScalars(scope);
  return loopTo(scope, longestRow,
                update(array, number(scope.random().below(array.length)), elementOfRow(scope)));
}

std::optional<Node> walkTree(Scope &scope) {
  const Array *tile = pickWhere(scope.random(), scope.arrays, [](const Array &array) {
    return array.access.starts_with("tile");
  });
  if (!tile || scope.control != Level::Block)
    return std::nullopt;
  Random &random = scope.random();
  const Node size = number(std::bit_floor(tile->length));
  const char *header = random.pick({"u32 s = $0 / 2; s > 0; s >>= 1", "u32 s = 1; s < $0; s *= 2",
                                    "u32 s = $0 / 2 >> u32(n) % 3; s > 0; s /= 2"});
  return statement(
      "__syncthreads();\nfor ($0) {\n$1\n__syncthreads();\n}\n$2",
      {fixed(header, {size}), fixed(random.pick(treeSteps), {size, "s", tile->element.name}),
       Node(Sort::Block, {}, {consume(scope, elementOf(scope, *tile), Level::Thread)})});
}

constexpr StatementForm forms[] = {
    {4, readRow}, {3, readList}, {3, updateRow}, {3, accumulateInMemory}, {6, walkTree}};

} // namespace

std::span<const StatementForm> idiomForms() { return forms; }

} // namespace crosslane::differential
