// What the generator knows at a point in the program, and so what it may write there.
#pragma once

#include "differential/generator/Random.h"
#include "differential/generator/Setup.h"
#include "differential/generator/Syntax.h"

#include <optional>

namespace crosslane::differential {

/// The largest group whose threads are sure to agree on a value, or to take the same path.
enum class Level : uint8_t { Block, Warp, Thread };

struct Variable {
  std::string name;
  const Type *type;
  Level level;
  bool assignable = false;
};

/// Memory that may be accessed here without a race. No other thread touches a writable array.
struct Array {
  /// An element; `$0` is an index below `length`.
  std::string access;
  uint32_t length;
  Element element;
  bool writable = false;
  /// Of an element at a constant index.
  Level level = Level::Thread;
};

/// A way out of an enclosing statement, for conditions up to the level that it was made for.
struct Jump {
  std::string text;
  Level level;
};

struct Helper {
  std::string name;
  /// The least agreement that its callers must have.
  Level control;
  int statements;
};

struct Scope;

struct StatementForm {
  unsigned weight;
  /// None if the form cannot stand in the scope.
  std::optional<Node> (*make)(Scope &);
};

/// What all of one program's functions share.
struct Plan {
  const Setup &setup;
  Random random;
  /// Each program uses only some types and forms, so that rare ones meet each other.
  std::vector<const Type *> types;
  std::vector<StatementForm> forms;
  /// What pointers, private arrays and `out0` hold.
  const Type *cell = nullptr;
  /// The element of `lanes`, through which a warp's threads talk without barriers.
  const Type *laneCell = nullptr;
  /// The name of the operation that all atomics on `bins` use.
  std::string binOperation;
  /// Whether the kernel may use `tile` and `bins`, which need barriers.
  bool hasBarriers = false;
  /// Whether threads may take locks, after which their warp need not be in lockstep.
  bool hasLocks = false;
  int statementsLeft = 0;
  unsigned names = 0;

  std::string freshName(const char *stem) { return stem + std::to_string(names++); }
};

struct Scope {
  Plan &plan;
  /// The function's local variables. All come before its body, so that `goto` skips none.
  std::vector<Node> &locals;
  bool inKernel = false;
  Level control = Level::Block;
  /// Names the lanes that get here together, if that is known.
  std::optional<Node> mask = Node("allLanes");
  unsigned depth = 0;
  std::vector<Variable> variables;
  std::vector<Array> arrays;
  std::vector<Jump> jumps;
  std::vector<Helper> helpers;

  [[nodiscard]] Random &random() const { return plan.random; }

  /// The scope of code that runs under a condition of the given level.
  [[nodiscard]] Scope under(Level level) const {
    Scope inner = *this;
    inner.control = std::max(control, level);
    ++inner.depth;
    std::erase_if(inner.jumps, [level](const Jump &jump) { return jump.level < level; });
    if (level == Level::Thread)
      inner.mask.reset();
    return inner;
  }

  [[nodiscard]] bool canNest() const { return depth < 4 && plan.statementsLeft > 1; }
};

/// One of the items that pass the test, if any does.
template <typename Item, typename Test>
const Item *pickWhere(Random &random, const std::vector<Item> &items, Test test) {
  std::vector<const Item *> passed;
  for (const Item &item : items)
    if (test(item))
      passed.push_back(&item);
  return passed.empty() ? nullptr : random.pick(passed);
}

} // namespace crosslane::differential
