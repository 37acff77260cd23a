#include "backend/cpu/Access.h"
#include "backend/cpu/LlvmPasses.h"
#include "backend/instrument/Passes.h"
#include "backend/instrument/SiteTable.h"
#include "ir/Operations.h"

#include <llvm/ADT/MapVector.h>
#include <llvm/Analysis/LoopInfo.h>
#include <llvm/Analysis/PostDominators.h>
#include <llvm/Analysis/ValueTracking.h>

using namespace llvm;

namespace crosslane {
namespace {

constexpr uint64_t widestRequest = 16;
/// A longer copy is a loop on a GPU, and is not counted.
constexpr uint64_t longestCopy = 256;

/// What a GPU does in one instruction.
struct Request {
  Instruction *instruction;
  Value *base;
  int64_t offset;
  uint64_t bytes;
  Align alignment;
  uint32_t traits;
};

bool isCounted(const Value *pointer) {
  return !isInArgumentBuffer(pointer) && !all_of(objectsOf(pointer), [](const Value *object) {
    return isa<AllocaInst>(object) || object->getType()->getPointerAddressSpace() == ConstantSpace;
  });
}

void addRequests(SmallVectorImpl<Request> &requests, Instruction &instruction) {
  for (const Access &access : accessesOf(instruction)) {
    if (access.bytes == 0 || access.bytes > longestCopy || !isCounted(access.pointer))
      continue;
    int64_t start = 0;
    Value *base =
        GetPointerBaseWithConstantOffset(access.pointer, start, instruction.getDataLayout());
    const uint32_t traits = (access.writes ? watch::trait::writes : 0) |
                            (access.reads && access.writes ? watch::trait::modifies : 0);
    for (uint64_t done = 0; done < access.bytes; done += requests.back().bytes) {
      const Align alignment = commonAlignment(access.alignment, done);
      const uint64_t bytes =
          std::min({bit_floor(access.bytes - done), alignment.value(), widestRequest});
      requests.push_back(
          {&instruction, base, start + static_cast<int64_t>(done), bytes, alignment, traits});
    }
  }
}

/// The fields of an aligned structure, such as a `float4`, move together.
void mergeNeighbours(SmallVectorImpl<Request> &requests) {
  for (Request &first : requests)
    for (uint64_t width = std::min(first.alignment.value(), widestRequest);
         first.bytes != 0 && width > first.bytes && !(first.traits & watch::trait::modifies);
         width /= 2) {
      SmallVector<Request *> parts;
      uint64_t covered = first.bytes;
      for (size_t known = SIZE_MAX; covered < width && known != parts.size();) {
        known = parts.size();
        for (Request &next : requests)
          if (next.bytes != 0 && covered + next.bytes <= width && next.base == first.base &&
              next.traits == first.traits &&
              next.offset == first.offset + static_cast<int64_t>(covered)) {
            covered += next.bytes;
            parts.push_back(&next);
          }
      }
      if (covered != width)
        continue;
      first.bytes = width;
      for (Request *part : parts)
        part->bytes = 0;
    }
  erase_if(requests, [](const Request &request) { return request.bytes == 0; });
}

uint32_t elementsOf(const Instruction &instruction) {
  const auto *vector = dyn_cast<FixedVectorType>(instruction.getType());
  return vector ? vector->getNumElements() : 1;
}

uint32_t flopsOf(const Instruction &instruction) {
  if (!instruction.getType()->isFPOrFPVectorTy())
    return 0;
  if (isa<BinaryOperator>(instruction))
    return elementsOf(instruction);
  const auto *call = dyn_cast<CallInst>(&instruction);
  if (!call || !call->getCalledFunction() || operationOf(call))
    return 0;
  const Function &callee = *call->getCalledFunction();
  if (is_contained({Intrinsic::fma, Intrinsic::fmuladd}, callee.getIntrinsicID()))
    return 2 * elementsOf(instruction);
  const bool isMath = callee.isIntrinsic() || callee.getName().starts_with(mathPrefix);
  return isMath ? elementsOf(instruction) : 0;
}

bool takesAnInstruction(const Instruction &instruction) {
  if (instruction.isTerminator())
    return instruction.getNumSuccessors() > 1;
  if (const auto *step = dyn_cast<GetElementPtrInst>(&instruction))
    return !step->hasAllConstantIndices();
  if (const auto *cast = dyn_cast<CastInst>(&instruction))
    return !isa<BitCastInst>(cast) &&
           (cast->getSrcTy()->isFPOrFPVectorTy() || cast->getDestTy()->isFPOrFPVectorTy());
  return !isa<PHINode, AllocaInst, FreezeInst, ExtractValueInst, InsertValueInst,
              ExtractElementInst, InsertElementInst, ShuffleVectorInst, LifetimeIntrinsic>(
             instruction) &&
         !isOperation(&instruction, Op::Lockstep) && !isOperation(&instruction, Op::CheckAligned);
}

class Counter {
public:
  explicit Counter(Kernel &kernel)
      : function(*kernel.function), sites(*kernel.sites), dominators(function),
        postDominators(function), loops(dominators) {}

  void run() {
    for (const BasicBlock &block : function)
      numbers.try_emplace(&block, numbers.size());
    for (BasicBlock &block : function)
      sites.table.stretches.push_back(describe(block));
  }

private:
  watch::Stretch describe(BasicBlock &block) {
    watch::Stretch stretch{.branch = sites.placeOf(block.getTerminator()->getDebugLoc()),
                           .controller = numbers.lookup_or(controllerOf(block), watch::none),
                           .entry = numbers.lookup_or(entryOf(block), watch::none)};
    SmallVector<Request> requests;
    for (Instruction &instruction : block) {
      addRequests(requests, instruction);
      if (!takesAnInstruction(instruction) || !instruction.getDebugLoc())
        continue;
      const uint32_t place = sites.placeOf(instruction.getDebugLoc());
      if (stretch.work.empty() || stretch.work.back().place != place)
        stretch.work.push_back({place});
      stretch.work.back().operations += elementsOf(instruction);
      stretch.work.back().flops += flopsOf(instruction);
    }
    mergeNeighbours(requests);
    for (const Request &request : requests)
      stretch.counter = report(request);
    const Loop *next = loops.getLoopFor(block.getSingleSuccessor());
    if (requests.empty() && (!stretch.work.empty() || (next && next->getLoopPreheader() == &block)))
      stretch.counter = emit({.event = watch::Event::Reach}, *block.getTerminator(), nullptr);
    return stretch;
  }

  /// The block whose branch decides which lanes reach this one.
  const BasicBlock *controllerOf(const BasicBlock &block) const {
    const Loop *loop = loops.getLoopFor(&block);
    const DomTreeNode *node = dominators.getNode(&block);
    for (node = node ? node->getIDom() : nullptr;
         node && (!loop || loop->contains(node->getBlock())); node = node->getIDom())
      if (node->getBlock()->getTerminator()->getNumSuccessors() > 1 &&
          !postDominators.dominates(&block, node->getBlock()))
        return node->getBlock();
    SmallVector<BasicBlock *> exiting;
    if (loop)
      loop->getExitingBlocks(exiting);
    return exiting.empty() ? nullptr : exiting.front();
  }

  const BasicBlock *entryOf(const BasicBlock &block) const {
    const Loop *loop = loops.getLoopFor(&block);
    return loop && loop->isLoopExiting(&block) ? loop->getLoopPreheader() : &block;
  }

  uint32_t report(const Request &request) {
    IRBuilder<> builder(request.instruction);
    Value *address = builder.CreateAdd(builder.CreatePtrToInt(request.base, builder.getInt64Ty()),
                                       builder.getInt64(request.offset));
    return emit({.event = watch::Event::Request,
                 .traits = request.traits,
                 .bytes = static_cast<uint32_t>(request.bytes)},
                *request.instruction, address);
  }

  uint32_t emit(watch::Site site, Instruction &where, Value *operand) {
    IRBuilder<> builder(&where);
    const uint32_t index = sites.add(std::move(site), where);
    SmallVector<Value *> words(1 + watch::operandCount, PoisonValue::get(builder.getInt64Ty()));
    words[0] = builder.getInt32(index);
    if (operand)
      words[1] = operand;
    createOperation(builder, Op::Watch, words);
    return index;
  }

  Function &function;
  SiteTable &sites;
  DominatorTree dominators;
  PostDominatorTree postDominators;
  LoopInfo loops;
  DenseMap<const BasicBlock *, uint32_t> numbers;
};

} // namespace

void prepareForCounting(Kernel &kernel) {
  Function &function = *kernel.function;
  runPasses(kernel, function,
            "sroa<preserve-cfg>,lower-expect,early-cse<memssa>,sccp,adce,unreachableblockelim");
  for (BasicBlock &block : make_early_inc_range(function))
    MergeBlockIntoPredecessor(&block);
}

void countWork(Kernel &kernel) {
  kernel.sites = std::make_shared<SiteTable>();
  Counter(kernel).run();
}

} // namespace crosslane
