#pragma once

#include "backend/cpu/Access.h"
#include "backend/instrument/Provenance.h"
#include "backend/instrument/Roles.h"
#include "backend/instrument/SiteTable.h"
#include "backend/instrument/Taints.h"
#include "ir/Operations.h"

namespace crosslane {

/// Instruments one function. Each `watch` method finds the builder before its instruction.
class Instrumenter {
public:
  Instrumenter(Kernel &kernel, llvm::Function &function);
  void run();

private:
  // Instrumenter.cpp
  void visit(llvm::Instruction &instruction);
  uint32_t addSite(watch::Site site, const llvm::Instruction &where);
  /// Operands may be any scalars.
  llvm::CallInst *emit(Op op, uint32_t site, llvm::ArrayRef<llvm::Value *> operands = {});
  llvm::CallInst *emit(watch::Event event, const llvm::Instruction &where,
                       llvm::ArrayRef<llvm::Value *> operands = {});
  llvm::Value *valueFrom(llvm::CallInst *event, llvm::Type *type);
  Taint taintFrom(llvm::CallInst *event);
  llvm::Value *provenanceFrom(llvm::CallInst *event);
  void moveAfter(llvm::Instruction &instruction);
  /// Reports it if any of the values is unset.
  void use(llvm::ArrayRef<llvm::Value *> values, llvm::StringRef purpose,
           const llvm::Instruction &where);
  /// The instruction goes at the end, so that it keeps its taint until then.
  void replace(llvm::Instruction &instruction, llvm::Value *replacement);
  void watchMark(llvm::FreezeInst &mark);
  void watchNonFinite(llvm::Instruction &instruction);

  // WatchAccesses.cpp
  bool watchAccess(llvm::Instruction &instruction);
  watch::Site describe(watch::Event event, const llvm::Instruction &instruction,
                       const Access &access);
  llvm::CallInst *emitAccess(Op op, uint32_t site, llvm::Instruction &instruction,
                             llvm::ArrayRef<llvm::Value *> rest = {});
  void watchLoad(llvm::LoadInst &load, const Access &access);
  void watchStore(llvm::StoreInst &store, const Access &access);
  void watchAtomic(llvm::Instruction &atomic, const Access &access);
  void watchBulk(llvm::MemIntrinsic &bulk, llvm::ArrayRef<Access> accesses);
  void watchFence(llvm::FenceInst &fence);
  void watchVariable(llvm::AllocaInst &variable);

  // WatchCalls.cpp
  void watchEntry();
  void watchReturn(llvm::ReturnInst &exit);
  bool watchCall(llvm::CallInst &call);
  bool watchOperation(llvm::CallInst &call, Op op);
  void watchCollective(llvm::CallInst &call);
  void pass(llvm::ArrayRef<llvm::Value *> values, const llvm::Instruction &where);
  void take(llvm::ArrayRef<llvm::Value *> values, const llvm::Instruction &where);

  Kernel &kernel;
  llvm::Function &function;
  SiteTable &sites;
  llvm::IRBuilder<> builder;
  const Roles roles;
  Taints taints;
  Provenance provenance;
  std::optional<AlignmentNeeds> alignments;
  llvm::DenseMap<const llvm::Instruction *, uint32_t> loadSites;
  llvm::SmallVector<std::pair<llvm::Instruction *, llvm::Value *>> replaced;
  /// What watch::Event::Enter gave.
  llvm::Value *frame = nullptr;
};

} // namespace crosslane
