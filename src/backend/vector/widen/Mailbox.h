#pragma once

#include "backend/vector/widen/Slots.h"

namespace crosslane {

/// Where the lanes of a warp meet when they are at different calls of one collective. Each posts
/// its operands, and whoever finds the meeting complete works out everybody's result.
class Mailbox {
public:
  Mailbox(const Code &code, ScratchLayout &layout);

  /// Each of these acts on the gang whose scratch memory is given.
  void clear(llvm::Value *scratch) const;
  void post(Gang &gang, llvm::CallInst &call, llvm::Value *scratch) const;
  /// `underway` has a bit for each lane that may yet post.
  llvm::Value *collect(Gang &gang, llvm::CallInst &call, llvm::Value *underway,
                       llvm::Value *scratch) const;
  llvm::Value *result(llvm::Value *scratch) const { return load(results, scratch); }

private:
  struct Field {
    llvm::Type *type;
    uint64_t offset;
  };

  llvm::Value *load(const Field &field, llvm::Value *scratch) const;
  void store(const Field &field, llvm::Value *value, llvm::Value *scratch) const;
  void update(const Field &field, llvm::Value *lanes, llvm::Value *value,
              llvm::Value *scratch) const;
  void complete(llvm::Value *group, abi::Collective kind, llvm::Value *scratch) const;

  const Code code;
  /// A bit for each lane that waits for its result.
  Field posted;
  Field values;
  Field sources;
  Field results;
};

} // namespace crosslane
