// Runs a kernel's unoptimised IR while compiling. What is known is computed, so loops unroll and
// calls vanish; what is not becomes nodes of the Graph. Both sides of a branch on such a value are
// run, each with its own memory, and a mask chooses between them where they meet.
#pragma once

#include "backend/mncore/FarMemory.h"
#include "frontend/mncl/Memory.h"

#include <llvm/IR/InstrTypes.h>
#include <llvm/IR/Module.h>
#include <llvm/IR/Operator.h>

#include <set>

namespace crosslane::mncl {

/// How the PEs that have come one way through the kernel stand.
struct Path {
  Memory memory;
  /// The mask of those PEs.
  Lanes active;
  /// The last branch that they may not all have taken. Null while every PE is here.
  const llvm::Instruction *fork = nullptr;
};

/// What a pointer points into.
struct Object {
  std::string name;
  /// Its space is the PE's unless it is far memory.
  FarPointer far{Space::Pe};
  /// In Memory, unless it is a constant.
  size_t address = 0;
  size_t size = 0;
  std::optional<Bytes> constant;
  const llvm::Function *function = nullptr;
};

class Evaluator {
public:
  Evaluator(const llvm::Module &module, Graph &graph);
  ~Evaluator();

  /// Throws Rejection, with a place.
  void run(const llvm::Function &entry);

  // ControlFlow.cpp
  Lanes call(const llvm::Function &function, llvm::ArrayRef<Lanes> arguments);
  /// Rejects unless every PE gets here.
  void requireAllPes(llvm::StringRef callee);
  /// Counts work towards the limit that stops a loop with no end.
  void spend(size_t work);
  PlaceId placeOf(const llvm::Instruction &instruction);
  Lanes valueOf(const llvm::Value *value);

  // Objects.cpp
  /// A pointer is a constant, unless an index or a condition was not.
  Lanes pointerTo(Object object);
  Lanes allocateVariable(const llvm::Value &variable, uint64_t size);
  void releaseVariables(size_t objectCount, size_t memorySize);
  Lanes constantOf(const llvm::Constant &constant);
  Lanes elementAddress(const llvm::GEPOperator &element);
  /// `select`, for values of any type.
  Lanes choose(const Lanes &mask, const Lanes &ifTrue, const Lanes &ifFalse,
               const llvm::Type &type);
  /// Rejects a pointer that is not known, or is not into the space.
  FarPointer farPointer(const Lanes &pointer, Space space);
  const llvm::Function &functionAt(const Lanes &pointer);
  std::string stringAt(const Lanes &pointer);
  Lanes load(const Lanes &pointer, size_t length, size_t alignment = 1);
  void store(const Lanes &pointer, const Lanes &value, size_t alignment = 1);

  [[nodiscard]] Lanes number(unsigned width, uint64_t value) const {
    return Lanes::repeat(graph, width, 1, value);
  }
  /// The size of the type's lanes. Rejects a type that no lane can hold.
  [[nodiscard]] unsigned widthOf(llvm::Type *type) const;

  const llvm::DataLayout &layout;
  Graph &graph;
  FarMemory farMemory;
  Path path;
  /// Variables, which come and go, and everything else.
  std::vector<Object> variables;
  std::vector<Object> lastingObjects;

private:
  class Frame;
  struct BlockOrder;

  struct Target {
    const Object *object;
    int64_t offset;
  };

  void defineGlobals();
  Lanes addressOf(const llvm::GlobalVariable &variable);
  Lanes functionPointer(const llvm::Function &function);
  Lanes argumentOf(const llvm::Argument &argument);
  /// Empty if they cannot be told.
  std::set<uint64_t> objectIdsOf(const Lanes &pointer);
  /// Visits each constant that a pointer that is not known may equal.
  void forEachCandidate(const Lanes &pointer, size_t length, size_t alignment, bool writes,
                        llvm::function_ref<void(const Lanes &)> visit);
  /// These two take a constant.
  Target targetOf(const Lanes &pointer);
  Target nearTarget(const Lanes &pointer, bool writes);
  bool isInside(const Target &target, size_t length) const;
  PlaceId placeAt(const llvm::DIScope &scope, unsigned line, unsigned column);

  const llvm::Module &module;
  Frame *frame = nullptr;
  unsigned depth = 0;
  size_t spent = 0;
  /// The branch of a loop or a recursion that some PEs may have left, and others not.
  const llvm::Instruction *openLoopExit = nullptr;
  std::map<const llvm::Function *, std::unique_ptr<BlockOrder>> orders;
  llvm::DenseMap<const llvm::GlobalObject *, Lanes> globals;
  llvm::DenseMap<const llvm::DILocation *, PlaceId> places;
  /// For each pointer that is not known, by its first byte.
  std::map<std::pair<NodeId, unsigned>, std::set<uint64_t>> possibleObjects;
};

/// As the source calls it, or else `otherwise`.
std::string sourceName(const llvm::Value &variable, llvm::StringRef otherwise = "a temporary");

/// The space that a pointer's type names. Rejects a number that is none of MNCL's.
Space spaceOf(const llvm::Type &pointer);

// Each gives the value of an instruction, which is empty if it has none.

/// Any but a phi or a terminator.
Lanes evaluateInstruction(Evaluator &evaluator, const llvm::Instruction &instruction);
/// Arithmetic, comparisons and casts, in instructions and constant expressions alike.
Lanes evaluateOperator(Evaluator &evaluator, const llvm::Operator &operation);
Lanes evaluateIntrinsic(Evaluator &evaluator, const llvm::CallBase &call);
/// A call of a function that the source only declares.
Lanes evaluateBuiltin(Evaluator &evaluator, const llvm::CallBase &call, llvm::StringRef name);

/// The call's arguments from `formatIndex` on are printf's. Without a PE, all print.
void evaluatePrint(Evaluator &evaluator, const llvm::CallBase &call, unsigned formatIndex,
                   std::optional<uint32_t> pe);

} // namespace crosslane::mncl
