#include "backend/cpu/Services.h"
#include "backend/vector/widen/BlockRunner.h"
#include "ir/Operations.h"

using namespace llvm;

namespace crosslane {
namespace {

class RunRunner : public BlockRunner {
public:
  using BlockRunner::BlockRunner;

  void emit() override {
    const uint32_t step = std::max(kernel.variant.blockShape[0], width);
    Value *gangs = kernel.goesRowByRow ? builder.getInt32(step / width) : countGangs();
    repeat(builder.getInt32(kernel.goesRowByRow ? kernel.blockThreads() / step : 1),
           [&](Value *row) {
             forEachBlock([&] {
               repeat(gangs, [&](Value *index) {
                 enterGang(builder.CreateNUWAdd(builder.CreateNUWMul(row, gangs), index));
                 runRegion(0, existingLanes());
               });
             });
           });
  }

  bool widen(Gang &gang, Instruction &instruction) override {
    if (!isOperation(&instruction, Op::BlockIndex) || !isa<Constant>(instruction.getOperand(0)) ||
        !cast<Constant>(instruction.getOperand(0))->isNullValue())
      return BlockRunner::widen(gang, instruction);
    gang.define(&instruction, block);
    return true;
  }

private:
  void forEachBlock(Body body) {
    const auto field = [&](size_t offset) {
      return loadFromContext(builder, builder.getInt32Ty(), offset);
    };
    Value *first = field(offsetof(abi::BlockContext, runStart));
    repeat(field(offsetof(abi::BlockContext, runLength)), [&](Value *index) {
      block = builder.CreateAdd(first, index, "block", true, true);
      // A fault's message reads it.
      builder.CreateStore(block, contextField(builder, offsetof(abi::BlockContext, blockIndex)),
                          /*isVolatile=*/true);
      body();
    });
  }

  void resumeAt(Gang & /*gang*/, Value * /*state*/) override {
    llvm_unreachable("a run has no cuts");
  }

  Value *block = nullptr;
};

} // namespace

std::unique_ptr<BlockRunner> createRunRunner(const Code &code, const Regions &regions,
                                             const Schedule &schedule) {
  return std::make_unique<RunRunner>(code, regions, schedule);
}

} // namespace crosslane
