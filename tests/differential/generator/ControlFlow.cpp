// Each statement here draws a level first. Its conditions, and the jumps that leave it early, stay
// within that level, so the scope inside knows which threads are together.
#include "differential/generator/Expressions.h"
#include "differential/generator/Statements.h"

namespace crosslane::differential {
namespace {

/// `$0` is the counter, `$1` a limit below 5, `$2` a condition and `$3` the body.
constexpr const char *loops[] = {
    "for ($0 = 0; $0 < $1; ++$0) {\n$3}",          "for ($0 = 0; $0 < $1; ++$0) {\n$3}",
    "for ($0 = 0; $0 < 3; ++$0) {\n$3}",           "for ($0 = $1; $0 > 0; --$0) {\n$3}",
    "for ($0 = 1; $0 <= 2 * $1; $0 *= 2) {\n$3}",  "$0 = 0;\nwhile ($2 && ++$0 < 4) {\n$3}",
    "$0 = 0;\ndo {\n$3} while (++$0 < $1 && $2);", "for ($0 = 0;;) {\nif (++$0 > $1) break;\n$3}",
};

/// `$0` is the index, of type `$1`; `$2` and `$3` are the body.
constexpr const char *gridStrideLoops[] = {
    "for ($0 = g; $0 < $1(3 * n); $0 += total) {\n$2$3}",
    "for ($0 = g; $0 < $1(total) * 2; $0 += total) {\n$2$3}",
};

/// Loops with several entries. `$0` is the counter, `$1` to `$3` are conditions and `$4` to `$6`
/// bodies.
constexpr const char *tangles[] = {
    "$0 = 0;\nif ($1) goto $0b;\n$0a:;\n$4$0b:;\n$5if (++$0 < 3 && $2) goto $0a;",
    ("$0 = 0;\nif ($1) goto $0b;\n$0a:;\n$4if ($2) goto $0c;\n$0b:;\n$5"
     "if (++$0 < 3 && $3) goto $0a;\n$0c:;\n$6if (++$0 < 4 && $1) goto $0b;"),
    "$0 = 0;\nif ($1) goto $0a;\nwhile (++$0 < 3) {\n$4if ($2) {\n$0a:;\n$5}\n}",
};

const Type &drawIndexType(Random &random) { return *random.pick({&i32, &i32, &u32, &u64, &i64}); }

void forget(Scope &scope, std::string_view jump) {
  std::erase_if(scope.jumps, [jump](const Jump &known) { return known.text == jump; });
}

Scope loopBody(const Scope &scope, Level level) {
  Scope body = scope.under(level);
  forget(body, "break;");
  forget(body, "continue;");
  return body;
}

/// The counter can be read in the loop and after it, and is likelier to be than other variables.
std::string addCounter(Scope &scope, const Type &type, Level level) {
  std::string name = declareCounter(scope, type);
  scope.variables.insert(scope.variables.end(), 3, {name, &type, std::max(scope.control, level)});
  return name;
}

void addInputsAt(Scope &scope, const std::string &index) {
  scope.arrays.insert(scope.arrays.end(), 6,
                      {"in0[" + index + "]", 1, scope.plan.setup.buffer("in0").element});
}

Node branch(Scope &scope) {
  const Level level = drawLevel(scope.random());
  const Scope inner = scope.under(level);
  if (scope.random().percent(55))
    return statement("if ($0) {\n$1}", {condition(scope, level), drawBlock(inner)});
  return statement("if ($0) {\n$1} else {\n$2}",
                   {condition(scope, level), drawBlock(inner), drawBlock(inner)});
}

Node loop(Scope &scope) {
  Random &random = scope.random();
  const Level level = drawLevel(random);
  const Type &type = drawIndexType(random);
  // A limit that all agree on, with a `break` that they do not, is a case of its own.
  const Level limitLevel = random.percent(65) ? level : drawLevel(random, level);
  const Node limit = fixed("$0(fold($1) % 5)", {type.name, expression(scope, u32, limitLevel, 1)});
  const std::string counter = addCounter(scope, type, level);
  Scope body = loopBody(scope, level);
  body.jumps.insert(body.jumps.end(), {{"break;", level}, {"continue;", level}});
  const char *pattern = random.pick(loops);
  return statement(pattern, {counter, limit, condition(scope, limitLevel), drawBlock(body)});
}

Node gridStrideLoop(Scope &scope) {
  const Type &type = drawIndexType(scope.random());
  const std::string index = addCounter(scope, type, Level::Thread);
  Scope body = loopBody(scope, Level::Thread);
  body.jumps.push_back({"continue;", Level::Thread});
  addInputsAt(body, index);
  const char *pattern = scope.random().pick(gridStrideLoops);
  // Each element of `swept` belongs to the one thread whose index is congruent to it.
  const Node access = scope.inKernel && scope.random().percent(50)
                          ? fixed("swept[$0] += digest;\n", {index})
                          : observe("in0[" + index + "]");
  return statement(pattern,
                   {index, type.name, Node(Sort::Block, {}, {bound(access)}), drawBlock(body)});
}

Node pointerLoop(Scope &scope) {
  const std::string cursor = scope.plan.freshName("cursor");
  scope.locals.push_back(definition(cursor, "auto *$0 = in0;\n", {cursor}));
  Scope body = loopBody(scope, Level::Thread);
  body.jumps.insert(body.jumps.end(), {{"break;", Level::Thread}, {"continue;", Level::Thread}});
  addInputsAt(body, cursor + " - in0");
  return statement("for ($0 = in0 + $1; $0 < in0 + $2; $0 += $3) {\n$4$5}",
                   {cursor, scope.random().pick({"g", "t", "2 * t"}),
                    scope.random().pick({"n", "2 * threads"}),
                    scope.random().pick({"threads", "total", "n / 2 + 1"}), observe("*" + cursor),
                    drawBlock(body)});
}

/// The lanes that the guard turns off hold indices that are negative or have wrapped.
Node boundsGuard(Scope &scope) {
  Random &random = scope.random();
  const Type &type = drawIndexType(random);
  const std::string index = addCounter(scope, type, Level::Thread);
  Scope body = scope.under(Level::Thread);
  addInputsAt(body, index);
  const Node value =
      random.percent(50)
          ? indexArithmetic(scope, type)
          : fixed(random.pick({"$0(g) - $1", "g - $1", "n - $0(g) - $1", "$0(g) * step - $1"}),
                  {type.name, number(random.below(40))});
  return statement("$0 = $1;\nif ($0 >= 0 && $0 < n) {\n$2$3}",
                   {index, value, observe("in0[" + index + "]"), drawBlock(body)});
}

Node switchStatement(Scope &scope) {
  Random &random = scope.random();
  const Level level = drawLevel(random);
  Scope inner = scope.under(level);
  forget(inner, "break;");
  inner.jumps.push_back({"break;", level});
  Node cases(Sort::Block, {}, {});
  for (const char *label : {"case 0:", "case 3: case 1:", "default:", "case 4:"})
    if (random.percent(70))
      cases.children.push_back(bound(
          fixed("$0 {\n$1$2}\n", {label, drawBlock(inner), random.percent(70) ? "break;\n" : ""})));
  return statement("switch (fold($0) % 6) {\n$1}", {expression(scope, u32, level, 1), cases});
}

Node labelledRegion(Scope &scope) {
  const Level level = drawLevel(scope.random());
  const std::string label = scope.plan.freshName("skip");
  Scope inner = scope.under(level);
  inner.jumps.insert(inner.jumps.end(), 2, {"goto " + label + ";", level});
  return statement("$1if ($2) goto $0;\n$3$0:;",
                   {label, drawBlock(inner), condition(scope, level), drawBlock(inner)});
}

Node irreducibleLoop(Scope &scope) {
  const Level level = drawLevel(scope.random());
  const std::string pattern = scope.random().pick(tangles);
  std::vector<Node> parts = {addCounter(scope, u32, level), condition(scope, level),
                             condition(scope, level), condition(scope, level)};
  const Scope body = loopBody(scope, level);
  while (pattern.find('$' + std::to_string(parts.size())) != std::string::npos)
    parts.push_back(drawBlock(body));
  return statement(pattern, std::move(parts));
}

/// Threads diverge, but know who is with them, so that they can still use warp collectives.
Scope withMask(const Scope &scope, const std::string &mask) {
  Scope inner = loopBody(scope, Level::Thread);
  inner.mask = bound(mask);
  return inner;
}

std::optional<Node> maskedBranch(Scope &scope) {
  if (!scope.mask || !scope.canNest())
    return std::nullopt;
  const std::string mask = scope.plan.freshName("mask");
  const Scope inner = withMask(scope, mask);
  return statement(
      "{\nMask $0 = __ballot_sync($1, $2);\nif ($0 >> lane & 1) {\n$3} else {\n"
      "$0 = $1 & ~$0;\n$4}\n}",
      {mask, *scope.mask, condition(scope, Level::Thread), drawBlock(inner), drawBlock(inner)});
}

std::optional<Node> maskedLoop(Scope &scope) {
  if (!scope.mask || !scope.canNest())
    return std::nullopt;
  const std::string mask = scope.plan.freshName("mask");
  const std::string counter = addCounter(scope, u32, Level::Thread);
  return statement(
      "$0 = 0;\nfor (Mask $1 = $2; ($1 = __ballot_sync($1, $0 < 4 && $3)) >> lane & 1; "
      "++$0) {\n$4}",
      {counter, mask, *scope.mask, condition(scope, Level::Thread),
       drawBlock(withMask(scope, mask))});
}

std::optional<Node> jump(Scope &scope) {
  if (scope.jumps.empty())
    return std::nullopt;
  Random &random = scope.random();
  const Jump target = random.pick(scope.jumps);
  const Level level = random.percent(75) ? target.level : drawLevel(random, target.level);
  const Node test = condition(scope, level);
  if (!scope.canNest() || random.percent(60))
    return bound(statement("if ($0) $1", {test, target.text}));
  return bound(statement("if ($0) {\n$1$2\n}", {test, drawBlock(scope.under(level)), target.text}));
}

/// A thread may leave the kernel anywhere: barriers and collectives then go on without it.
std::optional<Node> earlyExit(Scope &scope) {
  if (!scope.inKernel)
    return std::nullopt;
  Random &random = scope.random();
  const Level level =
      scope.depth == 0 ? random.pick({Level::Warp, Level::Thread}) : drawLevel(random);
  // Few leave at the top level, or little of the kernel would run.
  const Node test = scope.depth > 1
                        ? condition(scope, level)
                        : fixed("scramble($0) % 5 == 0", {expression(scope, u32, level, 1)});
  return statement("if ($0) {\nresult[g] = ~digest;\nreturn;\n}", {test});
}

template <Node (*make)(Scope &)> std::optional<Node> nested(Scope &scope) {
  return scope.canNest() ? std::optional(make(scope)) : std::nullopt;
}

constexpr StatementForm forms[] = {
    {14, nested<branch>},
    {12, nested<loop>},
    {4, nested<gridStrideLoop>},
    {1, nested<pointerLoop>},
    {5, nested<boundsGuard>},
    {3, nested<switchStatement>},
    {3, nested<labelledRegion>},
    {3, nested<irreducibleLoop>},
    {3, maskedBranch},
    {2, maskedLoop},
    {14, jump},
    {3, earlyExit},
};

} // namespace

std::span<const StatementForm> controlForms() { return forms; }

} // namespace crosslane::differential
