// Statements through which threads see each other's values, in an order that is fixed or that
// makes no difference.
#include "differential/generator/Expressions.h"
#include "differential/generator/Statements.h"

namespace crosslane::differential {
namespace {

/// `$0` is the mask, `$1` a value, `$2` a lane, `$3` a distance and `$4` the size of a segment.
constexpr const char *shuffles[] = {
    "__shfl_sync($0, $1, $2)",      "__shfl_sync($0, $1, $2, $4)",
    "__shfl_xor_sync($0, $1, $3)",  "__shfl_xor_sync($0, $1, $3, $4)",
    "__shfl_up_sync($0, $1, $3)",   "__shfl_up_sync($0, $1, $3, $4)",
    "__shfl_down_sync($0, $1, $3)", "__shfl_down_sync($0, $1, $3, $4)",
};

/// The same for a GPU, where what comes from an absent lane is undefined.
constexpr const char *definedShuffles[] = {
    "definedShuffle<0>($0, $1, $2)", "definedShuffle<0>($0, $1, $2, $4)",
    "definedShuffle<1>($0, $1, $3)", "definedShuffle<1>($0, $1, $3, $4)",
    "definedShuffle<2>($0, $1, $3)", "definedShuffle<2>($0, $1, $3, $4)",
    "definedShuffle<3>($0, $1, $3)", "definedShuffle<3>($0, $1, $3, $4)",
};

constexpr const char *votes[] = {"__ballot_sync($0, $1)", "__popcll(__ballot_sync($0, $1))",
                                 "__any_sync($0, $1)", "__all_sync($0, $1)"};

/// Each row of `counters` has 8 words, and takes only operations that commute with each other.
/// `$0` is the word in the row, and `$1` a u32.
constexpr const char *globalAtomics[] = {
    "atomicAdd((u32 *)counters + $0, $1);",
    "atomicAdd((u32 *)counters + $0, 1);",
    "atomicSub((u32 *)counters + $0, $1);",
    "addBySwapping((u32 *)counters + $0, $1);",
    "atomicXor((u32 *)counters + 8 + $0, $1);",
    "atomicOr((u32 *)counters + 16 + $0, 1u << $1 % 23);",
    "atomicAnd((u32 *)counters + 24 + $0, ~(1u << $1 % 23));",
    "atomicMin((i32 *)counters + 32 + $0, i32($1));",
    "atomicMax((u32 *)counters + 40 + $0, $1);",
    "atomicInc((u32 *)counters + 48 + $0, 1000);",
    "addAndCheckOld((u32 *)counters + 56 + $0, $1);",
    "addAndCheckOld((u32 *)counters + 56 + $0, 3);",
    "atomicAdd(counters + 64 + $0, u64($1) << 9);",
    "atomicAdd(sums + $0, $1 % 4);", // Small whole numbers add exactly.
    "atomicAdd(sums, $1 % 4);",
    "atomicMax(counters + 72 + $0, u64($1) << 32 | g);",
};

/// Permutations of the block's threads; `$0` is their number.
constexpr const char *tileSlots[] = {
    "t", "t", "$0 - 1 - t", "(t + 5) % $0",
    "(threadIdx.x * blockDim.z + threadIdx.z) * blockDim.y + threadIdx.y"};

bool allowsBarrier(const Scope &scope) {
  return scope.plan.hasBarriers && scope.control == Level::Block;
}

Node threadValue(const Scope &scope, const Type &type) {
  return expression(scope, type, Level::Thread, 1);
}

Node sometimes(const Scope &scope, Node action) {
  if (scope.random().percent(60))
    return action;
  return fixed("if ($0) $1", {condition(scope, Level::Thread), std::move(action)});
}

Node maybeBlock(const Scope &scope) {
  return scope.canNest() && scope.random().percent(40) ? drawBlock(scope.under(Level::Block)) : "";
}

std::optional<Node> barrier(Scope &scope) {
  if (!allowsBarrier(scope))
    return std::nullopt;
  if (scope.random().percent(55))
    return statement("__syncthreads();", {});
  return consume(
      scope,
      fixed("__syncthreads_$0($1)", {scope.random().pick({"count", "count", "and", "or"}),
                                     condition(scope, Level::Thread)}),
      Level::Block);
}

/// The tile is written only between two barriers, so it can be read anywhere else.
std::optional<Node> rewriteTile(Scope &scope) {
  const auto isTile = [](const Array &array) { return array.access.starts_with("tile"); };
  const Array *tile = pickWhere(scope.random(), scope.arrays, isTile);
  if (!allowsBarrier(scope) || !tile)
    return std::nullopt;
  const Type &type = *tile->element.fields[0].type;
  Scope between = scope;
  std::erase_if(between.arrays, isTile);
  between.helpers.clear();
  const Node value = threadValue(between, type);
  const Node write =
      scope.random().percent(15)
          ? fixed("if (t == $0) tile[$1] = $2;",
                  {number(scope.random().below(tile->length)),
                   indexBelow(between, tile->length, Level::Block), value})
          : sometimes(between, fixed("tile[$0] = $1;",
                                     {fixed(scope.random().pick(tileSlots), {number(tile->length)}),
                                      value}));
  return Node(Sort::Statement,
              scope.inKernel && scope.random().percent(15)
                  ? "__syncthreads();\n$0expected += "
                    "__syncthreads_count(1);\n$1\nmeetBySpinning(&arrivals, expected);\n$2"
                  : "__syncthreads();\n$0$1\n__syncthreads();\n$2",
              {maybeBlock(between), write,
               Node(Sort::Block, {}, {consume(scope, elementOf(scope, *tile), Level::Thread)})});
}

std::optional<Node> shuffle(Scope &scope) {
  if (!scope.mask)
    return std::nullopt;
  Random &random = scope.random();
  const uint32_t warpSize = scope.plan.setup.warpSize;
  const Type &type = *random.pick({&i32, &u32, &f32, &f64, &u64});
  const char *pattern = random.pick(scope.plan.setup.isOnGpu ? definedShuffles : shuffles);
  return consume(scope,
                 fixed(pattern, {*scope.mask, expression(scope, type, drawLevel(random), 1),
                                 indexBelow(scope, warpSize, Level::Thread),
                                 indexBelow(scope, warpSize / 2 + 1, drawLevel(random)),
                                 number(2U << random.below(5))}),
                 Level::Thread);
}

std::optional<Node> vote(Scope &scope) {
  if (!scope.mask)
    return std::nullopt;
  Random &random = scope.random();
  if (random.percent(15))
    return statement("__syncwarp($0);", {*scope.mask});
  const char *pattern = random.pick(votes);
  return consume(scope, fixed(pattern, {*scope.mask, condition(scope, drawLevel(random))}),
                 Level::Warp);
}

/// Nothing but lockstep orders these accesses.
std::optional<Node> exchangeInLockstep(Scope &scope) {
  if (scope.control == Level::Thread || scope.plan.hasLocks || scope.plan.setup.isOnGpu)
    return std::nullopt;
  Random &random = scope.random();
  const Setup &setup = scope.plan.setup;
  const bool global = scope.inKernel && random.percent(15);
  const Node slots = global ? "(board + g - t)" : "lanes";
  const Type &type = global ? *setup.buffer("board").element.fields[0].type : *scope.plan.laneCell;
  if (type.kind != Kind::Float && random.percent(30))
    return statement("if (lane + $1 < warpSize && t + $1 < threads) $0[t] = $0[t] ^ $0[t + $1];",
                     {slots, number(1U << random.below(5))});
  const Node write =
      sometimes(scope, fixed("$0[t] = $1;", {slots, storable(type, threadValue(scope, type))}));
  const Node partner = random.percent(50)
                           ? fixed("lane ^ $0", {number(random.below(setup.warpSize))})
                           : indexBelow(scope, setup.warpSize, Level::Thread);
  const Node read = fixed("$0[min(t - lane + u32($1), threads - 1)]", {slots, partner});
  return fixed("$0\n$1$2",
               {write, maybeBlock(scope), sometimes(scope, consume(scope, read, Level::Thread))});
}

std::optional<Node> globalAtomic(Scope &scope) {
  if (!scope.inKernel)
    return std::nullopt;
  Random &random = scope.random();
  const char *pattern = random.pick(globalAtomics);
  return statement(
      pattern, {indexBelow(scope, 8, Level::Thread), expression(scope, u32, drawLevel(random), 1)});
}

std::optional<Node> takeLock(Scope &scope) {
  if (!scope.plan.hasLocks || !scope.inKernel)
    return std::nullopt;
  return statement("addUnderLock(locks + $0, $1);",
                   {indexBelow(scope, 8, Level::Thread), threadValue(scope, u32)});
}

std::optional<Node> sharedAtomic(Scope &scope) {
  if (!scope.plan.hasBarriers || !scope.inKernel)
    return std::nullopt;
  const Node bin = indexBelow(scope, 8, Level::Thread);
  if (allowsBarrier(scope) && scope.random().percent(30))
    return fixed("__syncthreads();\n$0__syncthreads();\n",
                 {consume(scope, fixed("bins[$0]", {bin}), Level::Thread)});
  return statement("$0(&bins[$1], $2);", {scope.plan.binOperation, bin,
                                          expression(scope, u32, drawLevel(scope.random()), 1)});
}

constexpr StatementForm forms[] = {
    {10, barrier},           {12, rewriteTile}, {9, shuffle},      {7, vote},
    {9, exchangeInLockstep}, {4, globalAtomic}, {3, sharedAtomic}, {8, takeLock},
};

} // namespace

std::span<const StatementForm> communicationForms() { return forms; }

} // namespace crosslane::differential
