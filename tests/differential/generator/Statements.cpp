#include "differential/generator/Statements.h"

#include "differential/generator/Expressions.h"

namespace crosslane::differential {
namespace {

const Variable *pickAssignable(const Scope &scope, Level least) {
  return pickWhere(scope.random(), scope.variables, [&](const Variable &variable) {
    return variable.assignable && variable.level >= std::max(scope.control, least);
  });
}

const Array *pickWritable(const Scope &scope, std::string_view element = {}) {
  return pickWhere(scope.random(), scope.arrays, [&](const Array &array) {
    return array.writable && (element.empty() || array.element.name == element);
  });
}

/// A sum in which signed numbers wrap.
Node add(const Type &type, const Node &left, const Node &right) {
  if (type.kind != Kind::Signed)
    return fixed(type.kind == Kind::Bool ? "$0 != $1" : "$0 + $1", {left, right});
  return fixed("$0($1) + $0($2)", {type.bytes == 8 ? "u64" : "u32", left, right});
}

std::optional<Node> assign(Scope &scope) {
  Random &random = scope.random();
  const Variable *variable = pickAssignable(scope, Level::Block);
  const Level level = random.percent(70) ? variable->level : drawLevel(random, variable->level);
  Node value = expression(scope, *variable->type, level);
  if (random.percent(55))
    value = add(*variable->type, variable->name, value);
  return statement("$0 = $1;", {variable->name, value});
}

std::optional<Node> observeExpression(Scope &scope) {
  const Type &type = drawType(scope);
  return observe(expression(scope, type, drawLevel(scope.random())));
}

std::optional<Node> observeIndex(Scope &scope) {
  const Type &type = *scope.random().pick({&i32, &u32, &i64, &u64});
  return consume(scope, indexArithmetic(scope, type, 4), Level::Thread);
}

std::optional<Node> store(Scope &scope) {
  const Array &array = *pickWritable(scope);
  const Field field = scope.random().pick(array.element.fields);
  const Node place = fixed("$0$1", {elementOf(scope, array), field.suffix});
  Node value = expression(scope, *field.type, drawLevel(scope.random()));
  if (scope.random().percent(40))
    value = add(*field.type, place, value);
  return statement("$0 = $1;", {place, storable(*field.type, value)});
}

std::optional<Node> copyAggregate(Scope &scope) {
  const std::string &name = scope.plan.setup.buffer("outAggregates").element.name;
  const Array &to = *pickWritable(scope, name);
  const Array &from = *pickWhere(scope.random(), scope.arrays,
                                 [&](const Array &array) { return array.element.name == name; });
  return statement("$0 = $1;", {elementOf(scope, to), elementOf(scope, from)});
}

/// Accesses to several fields of one element, which a compiler may merge.
std::optional<Node> accessFields(Scope &scope) {
  Random &random = scope.random();
  const Array &array = *pickWhere(random, scope.arrays, [](const Array &candidate) {
    return candidate.element.fields.size() > 1;
  });
  const uint32_t storeChance = array.writable ? random.pick({0, 50, 100, 100}) : 0;
  Node accesses(Sort::Block, {}, {});
  for (const Field &field : array.element.fields) {
    const Node place = fixed("element$0", {field.suffix});
    if (random.percent(15))
      continue;
    accesses.children.push_back(
        bound(random.percent(storeChance)
                  ? statement("$0 = $1;",
                              {place, storable(*field.type, expression(scope, *field.type,
                                                                       drawLevel(random), 0))})
                  : observe(place)));
  }
  return statement("{\nauto &element = $0;\n$1}", {elementOf(scope, array), accesses});
}

Node addressOfCell(const Scope &scope) {
  return fixed("&$0", {elementOf(scope, *pickWritable(scope, scope.plan.cell->name))});
}

std::optional<Node> movePointer(Scope &scope) {
  const Array *pointer = pickWhere(scope.random(), scope.arrays, [](const Array &array) {
    return array.access.starts_with("(*pointer");
  });
  if (!pointer)
    return std::nullopt;
  const Node target = fixed(replaceAll(pointer->access, "*", ""),
                            {indexBelow(scope, pointer->length, Level::Thread)});
  if (scope.random().percent(60))
    return statement("$0 = $1;", {target, addressOfCell(scope)});
  return statement("$0 = $1 ? $2 : $3;", {target, condition(scope, drawLevel(scope.random())),
                                          addressOfCell(scope), addressOfCell(scope)});
}

Node callHelper(Scope &scope, Node callee) {
  const Array &aggregates =
      *pickWritable(scope, scope.plan.setup.buffer("outAggregates").element.name);
  return consume(scope,
                 fixed("$0($1, $2, $3, $4, $5)",
                       {std::move(callee), helperEnvironment, addressOfCell(scope),
                        elementOf(scope, aggregates), expression(scope, u32, Level::Thread, 1),
                        indexBelow(scope, 3, Level::Thread)}),
                 Level::Thread);
}

const Helper *pickHelper(Scope &scope, Level least) {
  const Helper *helper = pickWhere(scope.random(), scope.helpers, [&](const Helper &candidate) {
    return candidate.control >= least && candidate.statements <= scope.plan.statementsLeft;
  });
  if (helper) // It may be inlined.
    scope.plan.statementsLeft -= helper->statements;
  return helper;
}

std::optional<Node> call(Scope &scope) {
  const Helper *helper = pickHelper(scope, scope.control);
  return helper ? std::optional(callHelper(scope, helper->name)) : std::nullopt;
}

std::optional<Node> callThroughPointer(Scope &scope) {
  const Helper *first = pickHelper(scope, Level::Thread);
  if (!first)
    return std::nullopt;
  const Helper *second = pickHelper(scope, Level::Thread);
  return callHelper(scope, fixed("($0 ? $1 : $2)", {condition(scope, drawLevel(scope.random())),
                                                    first->name, second ? second->name : "echo"}));
}

constexpr StatementForm forms[] = {
    {22, assign},       {9, observeIndex}, {4, accessFields}, {8, observeExpression},  {14, store},
    {5, copyAggregate}, {4, movePointer},  {6, call},         {2, callThroughPointer},
};

} // namespace

std::span<const StatementForm> dataForms() { return forms; }

Node drawStatement(Scope &scope) {
  --scope.plan.statementsLeft;
  unsigned totalWeight = 0;
  for (const StatementForm &form : scope.plan.forms)
    totalWeight += form.weight;
  for (;;) {
    const StatementForm *form = scope.plan.forms.data();
    for (unsigned ticket = scope.random().below(totalWeight); ticket >= form->weight; ++form)
      ticket -= form->weight;
    if (std::optional<Node> made = form->make(scope))
      return *made;
  }
}

Node drawBlock(Scope scope) {
  Node block(Sort::Block, {}, {});
  uint32_t wanted = scope.random().between(1, 3);
  do
    block.children.push_back(drawStatement(scope));
  while (--wanted > 0 && scope.plan.statementsLeft > 0);
  return block;
}

Node observe(Node value) {
  return statement("digest = digest * 31 + fold($0);", {std::move(value)});
}

Node consume(const Scope &scope, Node value, Level level) {
  if (scope.random().percent(40))
    return observe(std::move(value));
  return statement("$0 = $1;", {pickAssignable(scope, level)->name, std::move(value)});
}

std::string declareCounter(const Scope &scope, const Type &type) {
  std::string name = scope.plan.freshName("k");
  scope.locals.push_back(definition(name, "$0 $1 = 0;\n", {type.name, name}));
  return name;
}

} // namespace crosslane::differential
