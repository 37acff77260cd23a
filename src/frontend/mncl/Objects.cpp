// A pointer is a number: its object's id, above an offset. So it can be stored, compared and
// subtracted as any constant is.
#include "backend/mncore/Floats.h"
#include "frontend/mncl/Evaluator.h"

#include <fmt/core.h>
#include <llvm/IR/Constants.h>
#include <llvm/IR/DebugInfoMetadata.h>
#include <llvm/IR/GetElementPtrTypeIterator.h>

using namespace llvm;

namespace crosslane::mncl {
namespace {

constexpr unsigned pointerBytes = 8;
constexpr unsigned idShift = 40;
/// So that a pointer before its object's start keeps the id.
constexpr uint64_t offsetBias = uint64_t{1} << (idShift - 1);
/// Ids count from 1, and lasting objects have the odd ones.
constexpr uint64_t idOf(size_t index, bool isLasting) { return 2 * index + (isLasting ? 1 : 2); }
constexpr uint64_t startOf(uint64_t id) { return (id << idShift) + offsetBias; }

/// Of all variables at once, and of one constant. Most hold values that are known, and need no
/// register.
constexpr size_t mostBytes = 1 << 20;

constexpr uint64_t matrixBytes = 8 * 8 * sizeof(float);

std::pair<NodeId, unsigned> keyOf(const Lanes &pointer) {
  return {NodeId{pointer.bytes[0].node}, unsigned{pointer.bytes[0].value}};
}

void requireSet(const Lanes &pointer) {
  if (pointer.bytes[0].isUnset())
    throw Rejection{"this pointer has never been set"};
}

} // namespace

Lanes Evaluator::pointerTo(Object object) {
  lastingObjects.push_back(std::move(object));
  return number(pointerBytes, startOf(idOf(lastingObjects.size() - 1, true)));
}

Lanes Evaluator::allocateVariable(const Value &variable, uint64_t size) {
  Object object{.name = sourceName(variable), .address = path.memory.size(), .size = size};
  if (size > peBytes)
    throw Rejection{
        fmt::format("the kernel is too big for a PE: '{}' takes {} bytes, and a PE has {}",
                    object.name, size, peBytes)};
  if (object.address + size > mostBytes)
    throw Rejection{.text = fmt::format("the kernel is too big for a PE: its variables take more "
                                        "than {} bytes",
                                        mostBytes),
                    .isLimit = true};
  path.memory.resize(alignTo(object.address + size, registerBytes));
  variables.push_back(std::move(object));
  return number(pointerBytes, startOf(idOf(variables.size() - 1, false)));
}

void Evaluator::releaseVariables(size_t objectCount, size_t memorySize) {
  variables.resize(objectCount);
  path.memory.resize(memorySize);
}

void Evaluator::defineGlobals() {
  if (module.getNamedGlobal("llvm.global_ctors"))
    throw Rejection{"a variable outside a function needs a constant initialiser"};
  SmallVector<const GlobalVariable *> own;
  for (const GlobalVariable &variable : module.globals())
    if (variable.hasInitializer() && !variable.isConstant() && variable.getAddressSpace() == 0 &&
        !variable.use_empty()) {
      SmallVector<DIGlobalVariableExpression *, 1> described;
      variable.getDebugInfo(described);
      for (const auto *expression : described)
        graph.place =
            placeAt(*expression->getVariable()->getFile(), expression->getVariable()->getLine(), 1);
      globals[&variable] =
          allocateVariable(variable, layout.getTypeAllocSize(variable.getValueType()));
      own.push_back(&variable);
    }
  for (const GlobalVariable *variable : own)
    store(addressOf(*variable), constantOf(*variable->getInitializer()));
}

Lanes Evaluator::addressOf(const GlobalVariable &variable) {
  if (const auto known = globals.find(&variable); known != globals.end())
    return known->second;
  const std::string name =
      sourceName(variable, variable.hasPrivateLinkage() ? "a literal" : variable.getName());
  if (!variable.hasInitializer())
    throw Rejection{fmt::format("'{}' is not defined in this source", name)};
  const uint64_t size = layout.getTypeAllocSize(variable.getValueType());
  const Space space = spaceOf(*variable.getType());
  if (space == Space::Pe) {
    if (size > mostBytes)
      throw Rejection{fmt::format("the constant '{}' has more than {} bytes", name, mostBytes)};
    const size_t index = lastingObjects.size();
    Lanes pointer = globals[&variable] = pointerTo({.name = name, .size = size});
    Bytes contents = constantOf(*variable.getInitializer()).bytes;
    contents.resize(size);
    lastingObjects[index].constant = std::move(contents);
    return pointer;
  }
  if (space == Space::Dram || !variable.getInitializer()->isNullValue() ||
      (space == Space::Matrix && size != matrixBytes))
    throw Rejection{
        fmt::format("'{}' is not supported: a variable in far memory is in L2BM or L1BM, "
                    "or is one MAB m32x8x8, and has no initialiser",
                    name)};
  const FarPointer far = space == Space::Matrix
                             ? farMemory.allocateMatrix(name)
                             : farMemory.allocate(space, divideCeil(size, longWordBytes), name);
  Lanes pointer = pointerTo({name, far});
  return globals[&variable] = pointer;
}

Lanes Evaluator::constantOf(const llvm::Constant &constant) {
  Type *type = constant.getType();
  const unsigned width = widthOf(type);
  if (const auto *integer = dyn_cast<ConstantInt>(&constant); integer && !type->isVectorTy())
    return number(width, integer->getSExtValue());
  if (const auto *real = dyn_cast<ConstantFP>(&constant); real && !type->isVectorTy())
    return number(width, FloatFormat::of(width).encode(real->getValue().convertToDouble()));
  if (const auto *variable = dyn_cast<GlobalVariable>(&constant))
    return addressOf(*variable);
  if (const auto *function = dyn_cast<Function>(&constant))
    return functionPointer(*function);
  if (const auto *element = dyn_cast<GEPOperator>(&constant))
    return elementAddress(*element);
  if (isa<ConstantExpr>(constant))
    return evaluateOperator(*this, cast<Operator>(constant));

  const auto *vector = dyn_cast<FixedVectorType>(type);
  const size_t size =
      vector ? vector->getNumElements() * width : size_t{layout.getTypeStoreSize(type)};
  spend(size / registerBytes);
  Lanes value{&graph, width, Bytes(size, constant.isNullValue() ? Byte::of(0) : Byte())};
  if (constant.isNullValue() || isa<UndefValue>(constant))
    return value;
  if (!vector && !type->isAggregateType())
    throw Rejection{"the address of a label or an alias is not supported"};
  auto *record = dyn_cast<StructType>(type);
  for (unsigned index = 0; const auto *element = constant.getAggregateElement(index); ++index) {
    const size_t offset = record ? size_t{layout.getStructLayout(record)->getElementOffset(index)}
                                 : index * size_t{layout.getTypeAllocSize(element->getType())};
    if (offset >= size)
      break;
    std::ranges::copy(constantOf(*element).bytes, value.bytes.begin() + offset);
  }
  return value;
}

Lanes Evaluator::functionPointer(const Function &function) {
  if (const auto known = globals.find(&function); known != globals.end())
    return known->second;
  Lanes pointer = pointerTo({.name = function.getName().str(), .function = &function});
  return globals[&function] = pointer;
}

const Function &Evaluator::functionAt(const Lanes &pointer) {
  if (!pointer.isConstant())
    throw Rejection{"control flow does not resolve when compiling: which function this calls is "
                    "known only when the kernel runs"};
  const Target target = targetOf(pointer);
  if (!target.object->function || target.offset != 0)
    throw Rejection{"this calls what is no function"};
  return *target.object->function;
}

std::set<uint64_t> Evaluator::objectIdsOf(const Lanes &pointer) {
  if (pointer.isConstant())
    return {pointer.at(0) >> idShift};
  const auto known = possibleObjects.find(keyOf(pointer));
  return known == possibleObjects.end() ? std::set<uint64_t>() : known->second;
}

Lanes Evaluator::choose(const Lanes &mask, const Lanes &ifTrue, const Lanes &ifFalse,
                        const Type &type) {
  const auto [taken, other] = alike(ifTrue, ifFalse);
  Lanes chosen = select(mask, taken, other);
  if (type.isPointerTy() && chosen.bytes[0].isComputed()) {
    std::set<uint64_t> first = objectIdsOf(taken);
    std::set<uint64_t> second = objectIdsOf(other);
    if (!first.empty() && !second.empty()) {
      first.merge(second);
      possibleObjects[keyOf(chosen)] = std::move(first);
    }
  }
  return chosen;
}

Lanes Evaluator::elementAddress(const GEPOperator &element) {
  if (element.getType()->isVectorTy())
    throw Rejection{"a vector of pointers is not supported"};
  const Lanes base = valueOf(element.getPointerOperand());
  Lanes address = base;
  for (auto step = gep_type_begin(element); step != gep_type_end(element); ++step) {
    const Lanes index = resize(valueOf(step.getOperand()), pointerBytes, Sign::Signed);
    if (StructType *record = step.getStructTypeOrNull())
      address = address + layout.getStructLayout(record)->getElementOffset(index.at(0));
    else
      address = address + index * index.like(step.getSequentialElementStride(layout));
  }
  if (address.bytes[0].isComputed())
    possibleObjects[keyOf(address)] = objectIdsOf(base);
  return address;
}

Evaluator::Target Evaluator::targetOf(const Lanes &pointer) {
  const uint64_t id = pointer.at(0) >> idShift;
  const std::vector<Object> &objects = id % 2 == 1 ? lastingObjects : variables;
  if (id == 0 || (id - 1) / 2 >= objects.size())
    throw Rejection{"this pointer is null, or points to nothing that exists"};
  return {&objects[(id - 1) / 2], static_cast<int64_t>(pointer.at(0) - startOf(id))};
}

FarPointer Evaluator::farPointer(const Lanes &pointer, Space space) {
  requireSet(pointer);
  if (!pointer.isConstant())
    throw Rejection{fmt::format("an address in {} must be known when compiling, and this one is "
                                "known only when the kernel runs",
                                nameOf(space))};
  const Target target = targetOf(pointer);
  FarPointer far = target.object->far;
  if (far.space != space)
    throw Rejection{fmt::format("this needs a pointer into {}, and '{}' is in {}", nameOf(space),
                                target.object->name, nameOf(far.space))};
  far.offset = target.offset;
  return far;
}

Evaluator::Target Evaluator::nearTarget(const Lanes &pointer, bool writes) {
  Target target = targetOf(pointer);
  const Object &object = *target.object;
  if (object.far.space != Space::Pe)
    throw Rejection{fmt::format("cannot {} far memory: '{}' is in {}, which only builtins such as "
                                "__builtin_{} reach",
                                writes ? "put data to" : "get data from", object.name,
                                nameOf(object.far.space), writes ? "gather" : "scatter")};
  if (writes && object.constant)
    throw Rejection{fmt::format("this writes to the constant '{}'", object.name)};
  return target;
}

bool Evaluator::isInside(const Target &target, size_t length) const {
  const Object &object = *target.object;
  if (target.offset >= 0 && length <= object.size &&
      static_cast<size_t>(target.offset) <= object.size - length)
    return true;
  // It may be that no PE comes this way.
  if (path.fork && length <= mostBytes)
    return false;
  throw Rejection{fmt::format("this touches {} bytes at offset {} of '{}', which has {}", length,
                              target.offset, object.name, object.size)};
}

void Evaluator::forEachCandidate(const Lanes &pointer, size_t length, size_t alignment, bool writes,
                                 function_ref<void(const Lanes &)> visit) {
  requireSet(pointer);
  std::set<uint64_t> ids = objectIdsOf(pointer);
  ids.erase(0);
  if (ids.empty())
    throw Rejection{"what this pointer points into is known only when the kernel runs"};
  for (const uint64_t id : ids) {
    const Lanes start = number(pointerBytes, startOf(id));
    const size_t size = nearTarget(start, writes).object->size;
    for (size_t offset = 0; offset < size && length <= size - offset; offset += alignment)
      visit(start + offset);
  }
}

Lanes Evaluator::load(const Lanes &pointer, size_t length, size_t alignment) {
  if (!pointer.isConstant()) {
    Lanes value{&graph, 1, Bytes(std::min(length, mostBytes))};
    forEachCandidate(pointer, length, alignment, false, [&](const Lanes &candidate) {
      value = select(isEqual(pointer, candidate), load(candidate, length), value);
    });
    return value;
  }
  const Target target = nearTarget(pointer, false);
  const Object &object = *target.object;
  if (!isInside(target, length))
    return {&graph, 1, Bytes(length)};
  spend(length / registerBytes);
  return {&graph, 1,
          object.constant ? Bytes(ArrayRef(*object.constant).slice(target.offset, length))
                          : path.memory.read(object.address + target.offset, length)};
}

void Evaluator::store(const Lanes &pointer, const Lanes &value, size_t alignment) {
  const size_t length = value.bytes.size();
  if (!pointer.isConstant())
    return forEachCandidate(pointer, length, alignment, true, [&](const Lanes &candidate) {
      store(candidate,
            select(isEqual(pointer, candidate), value, load(candidate, length).as(value.width)));
    });
  const Target target = nearTarget(pointer, true);
  if (!isInside(target, length))
    return;
  const size_t address = target.object->address + target.offset;
  spend(length / registerBytes);
  path.memory.write(address, value.bytes);
  // An array may be filled from either end.
  if (target.object->size > registerBytes && length != 0 && length < registerBytes &&
      (address % registerBytes == 0 || (address + length) % registerBytes == 0))
    path.memory.compact(graph, address);
}

std::string Evaluator::stringAt(const Lanes &pointer) {
  std::string text;
  for (;;) {
    const Lanes letter = load(pointer + text.size(), 1);
    if (!pointer.isConstant() || !letter.isConstant())
      throw Rejection{"a string that is printed must be known when compiling"};
    if (letter.at(0) == 0)
      return text;
    text += static_cast<char>(letter.at(0));
  }
}

} // namespace crosslane::mncl
