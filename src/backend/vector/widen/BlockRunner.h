#pragma once

#include "backend/vector/widen/Slots.h"
#include "backend/vector/widen/Widen.h"

namespace crosslane {

/// Emits the code that takes a block's gangs through the regions. A subclass for each pace
/// decides which lanes run which region, and when.
class BlockRunner : public Surroundings, protected Code {
public:
  BlockRunner(const Code &code, const Regions &regions, const Schedule &schedule);

  /// Leaves the builder where the block has finished.
  virtual void emit() = 0;

  uint64_t scratchBytesPerGang() const { return layout.size(); }

  bool widen(Gang &gang, llvm::Instruction &instruction) override;
  llvm::Value *firstThread() const override { return gangStart; }
  void noLanePasses(const llvm::BasicBlock &guard) override;

protected:
  /// Records that the active lanes stop, and in which state.
  virtual void resumeAt(Gang &gang, llvm::Value *state) = 0;

  /// The lanes whose threads exist, in the gang at hand.
  llvm::Value *existingLanes() const;

  /// The address of something in the scratch memory of the gang at hand.
  llvm::Value *inScratch(uint64_t offset) const;

  llvm::Value *countGangs() const;
  /// These two need the layout to be complete.
  void enterGang(llvm::Value *index);
  void forEachGang(Body body);
  void runRegion(unsigned index, llvm::Value *mask);
  void passBarrier();

  const Regions &regions;
  const Schedule &schedule;
  ScratchLayout layout;

private:
  Slots slots;
  llvm::Value *arguments;
  llvm::Value *blockScratch;
  llvm::Value *threads;
  llvm::AllocaInst *votes;
  llvm::AllocaInst *votesAtLastBarrier;
  /// Whether the later gangs have anything to do in the region at hand.
  llvm::AllocaInst *laterGangsRun;
  llvm::Value *gangStart = nullptr;
  llvm::Value *gangScratch = nullptr;
};

/// For Pace::Together and Pace::Leaving: the regions are joined by branches.
std::unique_ptr<BlockRunner> createTogetherRunner(const Code &code, const Regions &regions,
                                                  const Schedule &schedule);

/// For a kernel that takes runs, which has one region.
std::unique_ptr<BlockRunner> createRunRunner(const Code &code, const Regions &regions,
                                             const Schedule &schedule);

/// For Pace::Apart: each gang offers each region to the lanes whose state names it.
std::unique_ptr<BlockRunner> createApartRunner(const Code &code, const Regions &regions,
                                               const Schedule &schedule);

} // namespace crosslane
