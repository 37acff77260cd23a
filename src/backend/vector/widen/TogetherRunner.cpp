#include "backend/vector/widen/BlockRunner.h"

using namespace llvm;

namespace crosslane {
namespace {

class TogetherRunner : public BlockRunner {
public:
  TogetherRunner(const Code &code, const Regions &regions, const Schedule &schedule)
      : BlockRunner(code, regions, schedule), nextState(newVariable(builder.getInt32Ty(), "state")),
        keepsMasks(schedule.pace == Pace::Leaving),
        liveOffset(keepsMasks ? layout.add(width / 8) : 0) {}

  void emit() override {
    SmallVector<BasicBlock *> starts(regions.all.size());
    for (BasicBlock *&start : starts)
      start = newBlock("region");
    BasicBlock *finished = newBlock("finished");
    builder.CreateBr(starts.front());
    for (const auto [index, region] : enumerate(regions.all)) {
      builder.SetInsertPoint(starts[index]);
      write(nextState, builder.getInt32(threadState::finished));
      forEachGang([&] { runLiveLanes(index); });
      passBarrier();
      SwitchInst *choice = builder.CreateSwitch(read(nextState), finished);
      for (const unsigned successor : region.successors)
        choice->addCase(builder.getInt32(regions.all[successor].state), starts[successor]);
    }
    builder.SetInsertPoint(finished);
  }

private:
  void runLiveLanes(unsigned region) {
    if (!keepsMasks) {
      runRegion(region, existingLanes());
      return;
    }
    Value *live =
        region == 0 ? nullptr : builder.CreateLoad(builder.getIntNTy(width), inScratch(liveOffset));
    builder.CreateStore(builder.getIntN(width, 0), inScratch(liveOffset));
    if (live)
      when(builder.CreateIsNotNull(live),
           [&] { runRegion(region, builder.CreateBitCast(live, maskType())); });
    else
      runRegion(region, existingLanes());
  }

  void resumeAt(Gang &gang, Value *state) override {
    write(nextState, gang.base(state));
    if (keepsMasks)
      builder.CreateStore(bitsOf(gang.mask), inScratch(liveOffset));
  }

  AllocaInst *nextState;
  const bool keepsMasks;
  const uint64_t liveOffset;
};

} // namespace

std::unique_ptr<BlockRunner> createTogetherRunner(const Code &code, const Regions &regions,
                                                  const Schedule &schedule) {
  return std::make_unique<TogetherRunner>(code, regions, schedule);
}

} // namespace crosslane
