#pragma once

#include "backend/vector/widen/Addresses.h"

namespace crosslane {

/// A load or store done as a few plain or masked vector accesses, each of a span of memory that
/// some neighbouring lanes share. Shuffles put lanes that are reversed, repeated or interleaved
/// in their places. Each lane moves a scalar, or a short vector of adjacent fields.
class SpanAccess {
public:
  SpanAccess(const Gang &gang, llvm::Instruction &access);

  bool isPossible() const { return !spans.empty(); }
  /// Whether each lane is stored by itself.
  bool isPiecemeal() const { return spans.size() == gang.width; }

  /// The conditions under which load or store may be used.
  llvm::Value *holds() const { return condition; }
  bool needsAllLanes() const { return !gang.allOn() && !mayOverstep && !canMask(); }

  llvm::Value *load() const;
  void store(llvm::Value *wide) const;

private:
  /// An item is one field of one lane. They are numbered lane by lane.
  struct Span {
    unsigned firstItem;
    llvm::Value *start;
    unsigned elements;
    /// Each item's element.
    llvm::SmallVector<int> positions;

    /// Each element's last item; -1 where there is none.
    llvm::SmallVector<int> items() const;
    bool sharesElements() const;
  };

  bool cover(llvm::Value *base, unsigned firstLane, llvm::ArrayRef<int64_t> offsets);
  bool isWorthwhile(const Span &span) const;
  bool canMask() const;
  bool transposes() const;
  void storeWhole(const Span &span, llvm::Value *elements) const;
  llvm::Value *maskOf(const Span &span, llvm::Value *laneMask) const;
  llvm::Value *interleave(llvm::ArrayRef<llvm::Value *> vectors) const;
  void storeUnder(llvm::Value *items, llvm::Value *laneMask) const;

  const Gang &gang;
  llvm::Type *element;
  int64_t elementBytes;
  unsigned fields;
  bool isStore;
  bool isLocal;
  bool streams;
  /// Whether what inactive lanes point at may be read, and written back.
  bool mayOverstep = false;
  llvm::Value *condition = nullptr;
  llvm::SmallVector<Span, 2> spans;
};

} // namespace crosslane
