#include "differential/generator/Program.h"

#include "differential/generator/Expressions.h"
#include "differential/generator/Memory.h"
#include "differential/generator/Prelude.h"
#include "differential/generator/Statements.h"

namespace crosslane::differential {
namespace {

struct Coordinate {
  const char *name;
  Level level;
  const char *value;
  /// How it is written for a launch of one dimension.
  const char *valueInRow;
};

constexpr Coordinate coordinates[] = {
    {"threads", Level::Block, "blockDim.x * blockDim.y * blockDim.z", "blockDim.x"},
    {"total", Level::Block, "threads * gridDim.x * gridDim.y * gridDim.z", "threads * gridDim.x"},
    {"block", Level::Block, "blockIdx.x + gridDim.x * (blockIdx.y + gridDim.y * blockIdx.z)",
     "blockIdx.x"},
    {"t", Level::Thread, "threadIdx.x + blockDim.x * (threadIdx.y + blockDim.y * threadIdx.z)",
     "threadIdx.x"},
    {"g", Level::Thread, "block * threads + t", "blockIdx.x * blockDim.x + threadIdx.x"},
    {"lane", Level::Thread, "t % warpSize", "t & (warpSize - 1)"},
    {"warp", Level::Warp, "t / warpSize", "t / warpSize"},
    {"column", Level::Thread, "blockIdx.x * blockDim.x + threadIdx.x", "g"},
    {"rows", Level::Block, "gridDim.y * blockDim.y * gridDim.z * blockDim.z", "gridDim.y"},
    {"row", Level::Thread,
     "(blockIdx.z * blockDim.z + threadIdx.z) * gridDim.y * blockDim.y + "
     "blockIdx.y * blockDim.y + threadIdx.y",
     "blockIdx.y"},
};

Plan drawPlan(const Setup &setup) {
  Plan plan{setup, Random(setup.seed, Random::Stream::Kernel)};
  Random &random = plan.random;
  plan.cell = setup.buffer("out0").element.fields[0].type;
  plan.types = {&i32, &u32, plan.cell, random.pick(numberTypes), random.pick(numberTypes)};
  plan.laneCell = random.pick(plan.types);
  plan.binOperation =
      random.pick({"atomicAdd", "atomicAdd", "atomicXor", "atomicMax", "addBySwapping"});
  plan.hasBarriers = random.percent(55);
  plan.hasLocks = random.percent(20);
  const auto adopt = [&](std::span<const StatementForm> forms, uint32_t chance) {
    for (const StatementForm &form : forms)
      if (random.percent(chance))
        plan.forms.push_back(form);
  };
  adopt(dataForms(), 100);
  adopt(controlForms(), 75);
  adopt(idiomForms(), 50);
  // A kernel whose threads never talk can be narrower than a warp.
  adopt(communicationForms(), random.pick({25, 50, 90}));
  return plan;
}

void addCoordinates(Scope &scope) {
  const Setup &setup = scope.plan.setup;
  const bool inRow = volume(setup.block) * volume(setup.grid) == setup.block[0] * setup.grid[0] &&
                     scope.random().percent(80);
  for (const Coordinate &coordinate : coordinates) {
    scope.locals.push_back(
        definition(coordinate.name, "const u32 $0 = $1;\n",
                   {coordinate.name, inRow ? coordinate.valueInRow : coordinate.value}));
    scope.variables.push_back({coordinate.name, &u32, coordinate.level});
  }
  for (const Scalar &scalar : setup.scalars)
    scope.variables.push_back({scalar.name, scalar.type, Level::Block});
  scope.locals.emplace_back("u32 digest = 0;\n");
}

/// Returns the statements that observe the variables' last values.
std::vector<Node> addVariables(Scope &scope, uint32_t count) {
  Random &random = scope.random();
  std::vector<Node> observations;
  for (uint32_t made = 0; made < count; ++made) {
    const Level level = made < 2 ? Level::Thread : drawLevel(random);
    const Type &type = made > 0 && random.percent(12) ? boolType : drawType(scope);
    const std::string name = scope.plan.freshName("v");
    const Level first = random.percent(80) ? level : Level::Block;
    scope.locals.push_back(
        definition(name, "$0 $1 = $2;\n", {type.name, name, expression(scope, type, first, 1)}));
    scope.variables.insert(scope.variables.end(), 3, {name, &type, level, true});
    observations.push_back(observe(name));
  }
  return observations;
}

Node drawBody(Scope &scope, uint32_t variables, uint32_t statements) {
  const std::vector<Node> lastValues = addVariables(scope, variables);
  const std::vector<Node> lastElements = addPrivateMemory(scope);
  Node body(Sort::Block, {}, {});
  for (scope.plan.statementsLeft = static_cast<int>(statements); scope.plan.statementsLeft > 0;)
    body.children.push_back(drawStatement(scope));
  body.children.insert(body.children.end(), lastValues.begin(), lastValues.end());
  body.children.insert(body.children.end(), lastElements.begin(), lastElements.end());
  return body;
}

Node helperParameters(const Plan &plan, bool restricted) {
  return fixed("const $0 *$1in0, i32 n, i32 pitch, i32 step, u32 bias, f32 scale, $2 *$1cell, "
               "$3 aggregate, u32 value, u32 depth",
               {plan.setup.buffer("in0").element.name, restricted ? "__restrict__ " : "",
                plan.cell->name, plan.setup.buffer("inAggregates").element.name});
}

Node drawHelper(Plan &plan, const StaticMemory &statics, std::vector<Helper> &helpers) {
  Random &random = plan.random;
  const Helper helper{plan.freshName("helper"), drawLevel(random),
                      static_cast<int>(random.between(2, 7))};
  const bool recursive = helper.control == Level::Thread && random.percent(35);
  std::vector<Node> locals;
  const Scope entry{.plan = plan, .locals = locals, .arrays = statics.readable, .helpers = helpers};
  Scope scope = entry.under(helper.control);
  scope.jumps = {{"return digest + 1;", helper.control}};
  addCoordinates(scope);
  addInput(scope, "in0");
  scope.variables.insert(scope.variables.end(), 3, {"value", &u32, Level::Thread, true});
  scope.arrays.push_back({"(*cell)", 1, scalarElement(*plan.cell), true});
  scope.arrays.push_back({"aggregate", 1, plan.setup.buffer("inAggregates").element, true});
  Node body = drawBody(scope, 2, helper.statements);
  if (recursive)
    body.children.insert(
        body.children.begin() + random.below(body.children.size()),
        statement("if (depth > 0) digest += $0($1, cell, aggregate, value + digest, depth - 1);",
                  {helper.name, helperEnvironment}));
  helpers.push_back(helper);
  return definition(helper.name, "\n__device__ $0u32 $1($2) {\n$3$4return digest;\n}\n",
                    {random.percent(40) ? "__noinline__ " : "", helper.name,
                     helperParameters(plan, random.percent(30)), sequence(locals), body});
}

Node kernelParameters(Plan &plan) {
  std::vector<Node> parameters;
  parameters.reserve(plan.setup.scalars.size() + plan.setup.buffers.size());
  const uint32_t restrictChance = plan.random.pick({0, 50, 100});
  for (const Scalar &scalar : plan.setup.scalars)
    parameters.push_back(definition(scalar.name, "$0 $1, ", {scalar.type->name, scalar.name}));
  for (const Buffer &buffer : plan.setup.buffers)
    parameters.push_back(
        definition(buffer.name, buffer.name == "result" ? "$0$1 *$2$3" : "$0$1 *$2$3, ",
                   {buffer.qualifier, buffer.element.name,
                    plan.random.percent(restrictChance) ? "__restrict__ " : "", buffer.name}));
  return sequence(std::move(parameters));
}

Node drawKernel(Plan &plan, const StaticMemory &statics, const std::vector<Helper> &helpers) {
  std::vector<Node> locals;
  Scope scope{plan, locals, true};
  scope.arrays = statics.readable;
  scope.helpers = helpers;
  addCoordinates(scope);
  locals.push_back(statics.initialisation);
  for (const char *name : {"in0", "in1", "inAggregates"})
    addInput(scope, name);
  for (const char *name : {"out0", "out1", "outAggregates"})
    addOutput(scope, name);
  if (plan.random.percent(25))
    scope.arrays.push_back(statics.own);
  const uint32_t variables = plan.random.between(3, 7);
  // Only a short kernel is likely to have no loop and no barrier.
  const uint32_t statements =
      plan.random.percent(20) ? plan.random.between(2, 8) : plan.random.between(12, 36);
  const Node body = drawBody(scope, variables, statements);
  const Node lastBins = definition("bins", "__syncthreads();\n$0", {observe("bins[t % 8]")});
  return fixed("\nextern \"C\" __global__ void kernel($0) {\n$1$2$3result[g] = digest;\n}\n",
               {kernelParameters(plan), sequence(locals), body, lastBins});
}

} // namespace

Node generateProgram(const Setup &setup) {
  Plan plan = drawPlan(setup);
  const StaticMemory statics = drawStaticMemory(plan);
  std::vector<Node> parts = {prelude(setup), statics.definitions,
                             definition("echo", "__device__ u32 echo($0) { return value; }\n",
                                        {helperParameters(plan, false)})};
  std::vector<Helper> helpers;
  for (uint32_t count = plan.random.below(4); count > 0; --count)
    parts.push_back(drawHelper(plan, statics, helpers));
  parts.push_back(drawKernel(plan, statics, helpers));
  return sequence(std::move(parts));
}

} // namespace crosslane::differential
