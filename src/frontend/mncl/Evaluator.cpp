#include "frontend/mncl/Evaluator.h"

#include <fmt/core.h>
#include <llvm/IR/DebugInfo.h>

using namespace llvm;

namespace crosslane::mncl {
namespace {

/// In instructions of the IR, of which a line of C has about ten.
constexpr size_t mostWork = 10'000'000;

} // namespace

std::string sourceName(const Value &variable, StringRef otherwise) {
  if (const auto *global = dyn_cast<GlobalVariable>(&variable)) {
    SmallVector<DIGlobalVariableExpression *, 1> described;
    global->getDebugInfo(described);
    const StringRef name = described.empty() ? "" : described.front()->getVariable()->getName();
    return (name.empty() ? otherwise : name).str();
  }
  if (const auto records = findDVRDeclares(const_cast<Value *>(&variable)); !records.empty())
    if (const StringRef name = records.front()->getVariable()->getName(); !name.empty())
      return name.str();
  // A parameter or a result has the name of the variable that it is first stored in.
  for (const User *user : variable.users())
    if (const auto *store = dyn_cast<StoreInst>(user);
        store && store->getValueOperand() == &variable && !isa<AllocaInst>(variable))
      return isa<AllocaInst>(store->getPointerOperand())
                 ? sourceName(*store->getPointerOperand(), otherwise)
                 : otherwise.str();
  return otherwise.str();
}

Space spaceOf(const Type &pointer) {
  switch (const unsigned number = pointer.getPointerAddressSpace()) {
  case 0:
  case 1:
  case 2:
  case 3:
    return static_cast<Space>(number);
  case 5:
    return Space::Dram;
  default:
    throw Rejection{fmt::format("MNCL has no address space {}", number)};
  }
}

unsigned Evaluator::widthOf(Type *type) const {
  if (type->isAggregateType())
    return 1;
  type = type->getScalarType();
  const uint64_t bits = layout.getTypeSizeInBits(type);
  if (bits > 64 || (bits % 8 != 0 && bits != 1) || type->isBFloatTy()) {
    std::string name;
    raw_string_ostream(name) << *type;
    throw Rejection{fmt::format("the type {} is not supported", name)};
  }
  return divideCeil(bits, 8);
}

void Evaluator::spend(size_t work) {
  spent += work;
  if (spent > mostWork)
    throw Rejection{
        .text = fmt::format("the kernel has not ended after {} operations of unrolling", mostWork),
        .isLimit = true};
}

PlaceId Evaluator::placeAt(const DIScope &scope, unsigned line, unsigned column) {
  graph.places.push_back({scope.getFilename().str(), line, column});
  return graph.places.size() - 1;
}

PlaceId Evaluator::placeOf(const Instruction &instruction) {
  const DILocation *location = instruction.getDebugLoc();
  if (isa<AllocaInst>(instruction))
    for (const auto *record : findDVRDeclares(const_cast<Instruction *>(&instruction)))
      location = record->getDebugLoc();
  // Our own headers have no lines, so what they do is put down to their callers.
  if (!location || location->getLine() == 0)
    return graph.place;
  const auto [known, isNew] = places.try_emplace(location);
  if (isNew)
    known->second = placeAt(*location->getScope(), location->getLine(), location->getColumn());
  return known->second;
}

Lanes Evaluator::argumentOf(const Argument &argument) {
  Type *type = argument.getType();
  const std::string name = sourceName(argument, "an argument");
  if (type->isPointerTy() && spaceOf(*type) == Space::Dram)
    return pointerTo({name, {Space::Dram, argument.getArgNo()}});
  if (!(type->isIntegerTy() || type->isFloatingPointTy()) ||
      !is_contained({2, 4, 8}, widthOf(type)))
    throw Rejection{fmt::format("'{}' cannot be an entry's argument, which is a DRAM pointer or a "
                                "scalar of 2, 4 or 8 bytes",
                                name)};
  Lanes value{&graph, widthOf(type)};
  for (uint32_t at = 0; at < value.width; ++at)
    value.bytes.push_back(
        {graph.add({Kind::Argument, at < wordBytes ? "low" : "high", {}, argument.getArgNo()}),
         at % wordBytes});
  return value;
}

void Evaluator::run(const Function &entry) {
  const DISubprogram *described = entry.getSubprogram();
  if (!described)
    graph.places.push_back({module.getSourceFileName(), 1, 1});
  const PlaceId start = described ? placeAt(*described, described->getLine(), 1) : 0;
  try {
    defineGlobals();
    graph.place = start;
    if (!entry.getReturnType()->isVoidTy() || entry.hasStructRetAttr() || entry.isVarArg())
      throw Rejection{"an entry returns void, and has a fixed number of arguments"};
    SmallVector<Lanes, 4> arguments;
    for (const Argument &argument : entry.args())
      arguments.push_back(argumentOf(argument));
    call(entry, arguments);
  } catch (Rejection &rejection) {
    if (rejection.isLimit && openLoopExit)
      throw Rejection{"control flow does not resolve when compiling: this condition is known only "
                      "when the kernel runs, and " +
                          rejection.text,
                      placeOf(*openLoopExit)};
    rejection.place = rejection.place.value_or(graph.place);
    throw;
  }
}

} // namespace crosslane::mncl
