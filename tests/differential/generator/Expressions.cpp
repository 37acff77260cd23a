#include "differential/generator/Expressions.h"

#include <span>

namespace crosslane::differential {
namespace {

/// In a pattern @T is the type, @U the unsigned type for its arithmetic, @S its largest shift and
/// @F the suffix of its math functions. There is a letter for each operand: `t` the same type,
/// `k` a small positive constant, `c` a condition, `u` a u32, `x` another type.
struct Form {
  const char *pattern;
  std::string_view operands;
};

constexpr Form integerForms[] = {
    {"@T(@U($0) + @U($1))", "tt"},
    {"@T(@U($0) + @U($1))", "tt"},
    {"@T(@U($0) - @U($1))", "tt"},
    {"@T(@U($0) * @U($1))", "tt"},
    {"@T(@U($0) * $1 + @U($2))", "tkt"},
    {"@T(@U($0) << ($1 & @S))", "tk"},
    {"@T(@U($0) << ($1 & @S))", "tu"},
    {"@T($0 >> ($1 & @S))", "tk"},
    {"@T($0 >> ($1 & @S))", "tu"},
    {"@T(($0 >> 1) + ($1 >> 1))", "tt"},
    {"@T(i16($0) * i8($1) - $2)", "ttk"},
    {"@T($0 & $1)", "tt"},
    {"@T($0 & $1)", "tk"},
    {"@T($0 & -$1)", "tk"},
    {"@T($0 | $1)", "tt"},
    {"@T($0 | $1)", "tk"},
    {"@T($0 ^ $1)", "tt"},
    {"@T($0 ^ $1)", "tk"},
    {"@T(~$0)", "t"},
    {"@T($0 / $1)", "tk"},
    {"@T($0 % $1)", "tk"},
    {"quotient($0, $1)", "tt"},
    {"residue($0, $1)", "tt"},
    {"@T(min($0, $1))", "tt"},
    {"@T(max($0, $1))", "tt"},
    {"($0 ? $1 : $2)", "ctt"},
    {"($0 ? $1 : $2)", "ctt"},
    {"@T($0)", "x"},
    {"@T($0)", "x"},
    {"@T($0)", "c"},
    {"@T(fold($0))", "x"},
    {"@T(__popc($0) + __clz($1))", "uu"},
    {"@T(__brev($0) ^ __ffs($1))", "uu"},
    {"@T(__umulhi($0, $1))", "uu"},
    {"@T(__umul64hi($0, $1))", "tt"},
    {"@T(__byte_perm($0, $1, $2 & 0x7777))", "uuu"},
};

// Adding zero hides which zero fmin and fmax chose.
constexpr Form floatForms[] = {
    {"($0 + $1)", "tt"},
    {"($0 + $1)", "tt"},
    {"($0 - $1)", "tt"},
    {"($0 * $1)", "tt"},
    {"($0 * $1 + $2)", "ttt"},
    {"($0 - $1 * $2)", "ttt"},
    {"($0 / $1)", "tt"},
    {"($0 / $1)", "tk"},
    {"(-$0)", "t"},
    {"fabs@F($0)", "t"},
    {"sqrt@F(fabs@F($0))", "t"},
    {"floor@F($0)", "t"},
    {"rint@F($0)", "t"},
    {"copysign@F($0, tidy($1))", "tt"},
    {"(fmin@F($0, $1) + 0)", "tt"},
    {"(fmax@F($0, $1) + 0)", "tt"},
    {"fma@F($0, $1, $2)", "ttt"},
    {"@T(__expf(f32($0) / 64))", "t"},
    {"@T(logf(f32($0)))", "t"},
    {"@T(_Float16(f32($0)))", "t"},
    {"@T(tidy(__uint_as_float($0)))", "u"},
    {"($0 ? $1 : $2)", "ctt"},
    {"($0 ? $1 : $2)", "ctt"},
    {"@T($0)", "x"},
    {"@T($0)", "x"},
};

constexpr Form logicForms[] = {
    {"($0 && $1)", "cc"},    {"($0 || $1)", "cc"}, {"($0 != $1)", "cc"},
    {"bool($0 & $1)", "cc"}, {"!$0", "c"},
};

/// Indices as programmers write them. `$0` is a small constant and `$1` any u32 of the block.
constexpr const char *affineIndices[] = {
    "t",
    "g",
    "threadIdx.x",
    "(g + bias)",
    "(bias - t)",
    "(t * $0 + $1)",
    "($1 - g)",
    "(row * pitch + column)",
    "(threadIdx.y * $0 + threadIdx.x)",
    "(threadIdx.z + threadIdx.x * step)",
};

/// As in integerForms, but `t` is index arithmetic, `x` that of another type, `b` a value of the
/// block whose low bits may be known, and `c` a condition of the block.
constexpr Form indexForms[] = {
    {"@T(@U($0) + @U($1))", "tb"},
    {"@T(@U($0) + @U($1))", "tb"},
    {"@T(@U($0) + $1)", "tk"},
    {"@T(@U($0) - $1)", "tk"},
    {"@T(@U($0) - @U($1))", "bt"},
    {"@T(@U($0) + @U($1))", "tt"},
    {"@T(@U($0) * $1)", "tk"},
    {"@T(@U($0) * @U($1))", "tb"},
    {"@T(@U($0) << $1 % 8)", "tk"},
    {"@T($0 >> $1 % 8)", "tk"},
    {"@T($0 >> (@S - $1 % 3))", "tk"},
    {"@T($0 / $1)", "tk"},
    {"@T($0 % $1)", "tk"},
    {"@T($0 & ($1 - 1))", "tk"},
    {"@T($0 & -$1)", "tk"},
    {"@T($0 & $1)", "tb"},
    {"@T($0 | $1)", "tb"},
    {"@T($0 ^ $1)", "tk"},
    {"@T($0 ^ $1)", "tt"},
    {"@T(~$0)", "t"},
    {"@T(min($0, $1))", "tb"},
    {"@T($0 < $1)", "tb"},
    {"($0 ? $1 : $2)", "ctt"},
    {"@T($0)", "x"},
    {"@T($0)", "x"},
    {"@T($0)", "x"},
};

/// `$0` is a small constant and `$1` a thread of the block.
constexpr const char *guards[] = {
    "(t < $1)",
    "(t >= $1)",
    "(t != $1)",
    "(t == $1)",
    "(i32(g) < n)",
    "(t % $0 == 0)",
    "(lane < $0)",
    "(threadIdx.x < $0)",
    "(threadIdx.x > 0)",
    "(threadIdx.y == 0)",
    "((t & $0) != 0)",
    "(g + bias < bias)",
    "(i32(g + bias) < 0)",
    "(i32(t) - $0 >= 0)",
    "(threadIdx.x <= threadIdx.y)",
};

/// Indices below the block's size, which is `$1`.
constexpr const char *blockIndices[] = {
    "t",
    "t",
    "($1 - 1 - t)",
    "(t / 2)",
    "((t + $0) % $1)",
    "threadIdx.x",
    "threadIdx.y",
    "warp",
    "(threadIdx.x * blockDim.y + threadIdx.y)",
};

Node typed(const Type &type, std::string pattern, std::vector<Node> children = {}) {
  return {Sort::Expression, std::move(pattern), std::move(children), type.name};
}

Node convert(Node value, const Type &from, const Type &to) {
  return &from == &to ? std::move(value) : typed(to, "$0($1)", {to.name, std::move(value)});
}

Node smallConstant(Random &random) {
  return number(random.percent(50) ? 1U << random.below(7) : random.between(1, 33));
}

Node literal(Random &random, const Type &type) {
  const auto of = [&](Node value) { return typed(type, "$0($1)", {type.name, std::move(value)}); };
  if (random.percent(50))
    return of(number(random.below(10)));
  if (type.kind == Kind::Float)
    return of(random.pick({"0.1", "-0.0", "-2.5", "0.333", "1000.25", "-7", "3e9", "1e-40"}));
  if (random.percent(50))
    return of(random.pick({"-1", "-3", "127", "255", "0x8000", "0x7fffffff", "1ull << 63"}));
  return of(std::to_string(random.bits() >> (64 - 8 * type.bytes)) + "u");
}

std::optional<Node> readVariable(const Scope &scope, const Type &type, Level level) {
  const bool sameType = scope.random().percent(50);
  const Variable *variable = pickWhere(scope.random(), scope.variables, [&](const Variable &v) {
    return v.level == level && (!sameType || v.type == &type);
  });
  if (!variable)
    return std::nullopt;
  return convert(typed(*variable->type, variable->name), *variable->type, type);
}

std::optional<Node> readMemory(const Scope &scope, const Type &type, Level level) {
  const Array *array =
      pickWhere(scope.random(), scope.arrays, [&](const Array &a) { return a.level <= level; });
  if (!array)
    return std::nullopt;
  const Field field = scope.random().pick(array->element.fields);
  return convert(typed(*field.type, "$0$1", {elementOf(scope, *array, level), field.suffix}),
                 *field.type, type);
}

Node leaf(const Scope &scope, const Type &type, Level level) {
  Random &random = scope.random();
  for (;;) {
    const uint32_t choice = random.below(100);
    if (choice < (level == Level::Block ? 20 : 3))
      return literal(random, type);
    if (choice >= 85 && level == Level::Thread)
      return convert(typed(u32, random.pick(affineIndices),
                           {smallConstant(random), leaf(scope, u32, Level::Block)}),
                     u32, type);
    if (auto read = choice < 70 ? readVariable(scope, type, level) : readMemory(scope, type, level))
      return *read;
  }
}

const Type &drawIntegerType(Random &random) {
  return *random.pick({&i32, &i32, &u32, &u32, &i64, &u64, &i16, &u16, &i8, &u8});
}

Node blockValue(const Scope &scope, const Type &type) {
  Random &random = scope.random();
  const Node value = random.percent(60) ? random.pick({"n", "bias", "block", "pitch", "-step"})
                                        : leaf(scope, u32, Level::Block);
  return typed(
      type,
      random.pick({"$0($1)", "$0(u32($1) * $2)", "$0($1 & -$2)", "$0($1 | ($2 - 1))", "$0($2)"}),
      {type.name, value, number(1U << random.between(2, 7))});
}

Node simpleCondition(const Scope &scope, Level level) {
  Random &random = scope.random();
  if (level == Level::Thread && random.percent(15)) {
    const Type &type = drawIntegerType(random);
    return typed(boolType, "($0 $1 $2)",
                 {indexArithmetic(scope, type, 2), random.pick({"<", "<=", ">", ">=", "!="}),
                  blockValue(scope, type)});
  }
  if (level == Level::Thread && random.percent(35))
    return typed(boolType, random.pick(guards),
                 {smallConstant(random), number(random.below(volume(scope.plan.setup.block)))});
  const Variable *flag = pickWhere(random, scope.variables, [&](const Variable &v) {
    return v.type == &boolType && v.level == level;
  });
  if (flag && random.percent(25))
    return typed(boolType, flag->name);
  const Type &type = drawType(scope);
  const Node left = expression(scope, type, level, 1);
  if (random.percent(50))
    return typed(boolType, "(fold($0) % $1 $2 1)",
                 {left, number(random.between(3, 5)), random.pick({"==", "!=", "<=", ">"})});
  return typed(boolType, "($0 $1 $2)",
               {left, random.pick({"<", "<=", ">", ">=", "<", ">", "!=", "=="}),
                leaf(scope, type, drawLevel(random, level))});
}

Node operand(const Scope &scope, char letter, const Type &type, Level level, unsigned depth) {
  switch (letter) {
  case 'k':
    return smallConstant(scope.random());
  case 'c':
    return expression(scope, boolType, level, 0);
  case 'u':
    return expression(scope, u32, level, depth);
  case 'x':
    return expression(scope, *scope.random().pick(numberTypes), level, depth);
  default:
    return expression(scope, type, level, depth);
  }
}

std::string instantiate(std::string pattern, const Type &type) {
  pattern = replaceAll(std::move(pattern), "@T", type.name);
  pattern = replaceAll(std::move(pattern), "@U", type.bytes == 8 ? "u64" : "u32");
  pattern = replaceAll(std::move(pattern), "@S", std::to_string(type.bytes * 8 - 1));
  return replaceAll(std::move(pattern), "@F", &type == &f32 ? "f" : "");
}

std::span<const Form> formsOf(const Type &type) {
  if (type.kind == Kind::Bool)
    return logicForms;
  return type.kind == Kind::Float ? std::span<const Form>(floatForms) : integerForms;
}

} // namespace

Node expression(const Scope &scope, const Type &type, Level level, unsigned depth) {
  Random &random = scope.random();
  if (type.kind == Kind::Bool && (depth == 0 || random.percent(80)))
    return simpleCondition(scope, level);
  if (depth == 0 || (type.kind != Kind::Bool && random.percent(depth == 1 ? 60 : 20)))
    return leaf(scope, type, level);
  const Form form = random.pick(formsOf(type));
  // A GPU's is a rougher estimate.
  if (scope.plan.setup.isOnGpu &&
      std::string_view(form.pattern).find("__expf") != std::string::npos)
    return leaf(scope, type, level);
  std::vector<Node> operands;
  const size_t leader = random.below(form.operands.size());
  for (const char letter : form.operands) {
    const Level own = operands.size() == leader ? level : drawLevel(random, level);
    operands.push_back(operand(scope, letter, type, own, depth - 1));
  }
  return typed(type, instantiate(form.pattern, type), std::move(operands));
}

Node indexArithmetic(const Scope &scope, const Type &type, unsigned depth) {
  Random &random = scope.random();
  if (depth == 0 || random.percent(15))
    return convert(typed(u32, random.pick({"t", "t", "g", "g", "lane", "threadIdx.x", "threadIdx.y",
                                           "column"})),
                   u32, type);
  const Form form = random.pick(indexForms);
  std::vector<Node> operands;
  for (const char letter : form.operands) {
    if (letter == 'b')
      operands.push_back(blockValue(scope, type));
    else if (letter == 't' || letter == 'x')
      operands.push_back(
          indexArithmetic(scope, letter == 't' ? type : drawIntegerType(random), depth - 1));
    else
      operands.push_back(operand(scope, letter, type, Level::Block, 0));
  }
  return typed(type, instantiate(form.pattern, type), std::move(operands));
}

Level drawLevel(Random &random, Level most) {
  const uint32_t choice = random.below(100);
  if (choice < 38)
    return Level::Block;
  return std::min(most, choice < 50 ? Level::Warp : Level::Thread);
}

Node indexBelow(const Scope &scope, uint32_t bound, Level level) {
  Random &random = scope.random();
  const uint32_t threads = volume(scope.plan.setup.block);
  if (level == Level::Thread && bound >= threads && random.percent(45))
    return fixed(random.pick(blockIndices), {smallConstant(random), number(threads)});
  if (level == Level::Thread && bound > 1 && random.percent(12))
    return fixed("($0 % $1)", {indexArithmetic(scope, u32, 2), number(bound)});
  if (bound == 1 || random.percent(40))
    return number(random.below(bound));
  return fixed("($0 % $1)", {leaf(scope, u32, drawLevel(random, level)), number(bound)});
}

Node storable(const Type &type, Node value) {
  return type.kind == Kind::Float ? fixed("tidy($0($1))", {type.name, std::move(value)})
                                  : std::move(value);
}

} // namespace crosslane::differential
