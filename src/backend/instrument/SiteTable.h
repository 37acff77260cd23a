#pragma once

#include "backend/Kernel.h"
#include "compiler/WatchAbi.h"

#include <llvm/IR/DebugInfoMetadata.h>

namespace crosslane {

/// Collects a kernel's watch::Table.
class SiteTable {
public:
  /// Each gives the new entry's index. The site is put where the instruction is.
  uint32_t add(watch::Site site, const llvm::Instruction &where);
  uint32_t add(watch::Object object);
  uint32_t addVariable(watch::Object::Kind kind, llvm::Type *type, const llvm::DataLayout &layout,
                       const llvm::DIVariable *description);

  uint32_t placeOf(const llvm::DILocation *location);
  /// The object of a variable outside private memory, which is added on first use.
  uint32_t objectOf(llvm::GlobalVariable &variable);
  /// Keeps the variable's name, which a later step may strip.
  void remember(llvm::GlobalVariable &variable);

  /// Adds the table's symbols to the module.
  void define(Kernel &kernel);

  watch::Table table;
  /// The size of what a kernel's parameter points to, by its name; 0 if unknown.
  llvm::StringMap<uint64_t> argumentElementBytes;

private:
  llvm::DenseMap<const llvm::DILocation *, uint32_t> places;
  llvm::StringMap<uint32_t> sharedObjects;
  /// By symbol, since the optimiser may drop a variable.
  llvm::StringMap<uint32_t> globalObjects;
};

} // namespace crosslane
