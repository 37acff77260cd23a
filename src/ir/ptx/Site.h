#pragma once

#include "ir/Operations.h"
#include "ir/ptx/Syntax.h"

#include <llvm/ADT/StringMap.h>

namespace crosslane::ptx {

/// A type's suffix, such as `.s32` or `.bf16x2`.
struct DataType {
  enum Kind : uint8_t { Bits, Unsigned, Signed, Float, Brain, Tensor, Predicate };

  Kind kind = Bits;
  /// Of one element.
  unsigned bits = 32;
  unsigned elements = 1;

  static std::optional<DataType> named(llvm::StringRef name);
  [[nodiscard]] bool isSigned() const { return kind == Signed; }
  [[nodiscard]] bool isReal() const { return kind == Float || kind == Brain || kind == Tensor; }
  [[nodiscard]] unsigned totalBits() const { return bits * elements; }
  [[nodiscard]] DataType doubled() const { return {kind, 2 * bits}; }
};

constexpr DataType word{DataType::Unsigned, 32};
constexpr DataType predicate{DataType::Predicate, 1};

using Registers = llvm::StringMap<llvm::AllocaInst *>;

/// One instruction, and where its code goes. A lowering takes each modifier that it obeys; one that
/// is left over is an error. All calls throw Untranslatable.
class Site : public llvm::IRBuilder<> {
public:
  Site(const Statement &statement, llvm::ArrayRef<Registers> scopes, llvm::Instruction *before)
      : IRBuilder(before), statement(statement), scopes(scopes), modifiers(statement.modifiers) {}

  bool take(llvm::StringRef modifier);
  /// The first of these that it has, or an empty string. They are separated by spaces.
  llvm::StringRef takeOneOf(llvm::StringRef choices);
  void takeAllLike(llvm::StringRef prefix);
  /// The next one, from the left.
  DataType takeType();
  void finish() const;
  [[noreturn]] void refuse(const llvm::Twine &what) const;

  [[nodiscard]] size_t count() const { return statement.operands.size(); }
  [[nodiscard]] const Operand &operand(size_t index) const;
  /// A vector's elements, or else the operand alone.
  [[nodiscard]] llvm::ArrayRef<Operand> elementsOf(size_t index) const;

  /// An integer of the type's size, whatever its kind.
  llvm::Value *read(const Operand &source, DataType type);
  llvm::Value *read(size_t index, DataType type = word) { return read(operand(index), type); }
  /// An integer or a real. A wider register gets it extended.
  void write(const Operand &target, llvm::Value *value, bool extendsSign = false);
  void write(size_t index, llvm::Value *value) { write(operand(index), value); }

  /// A generic pointer, from an address in the given space.
  llvm::Value *address(size_t index, AddressSpace space);
  llvm::Value *pointerTo(llvm::Value *address, AddressSpace space);
  AddressSpace takeSpace();

  /// From one element's bits to a float or a double, and back, rounding to nearest.
  llvm::Value *toReal(llvm::Value *bits, DataType type);
  llvm::Value *fromReal(llvm::Value *real, DataType type);
  llvm::Value *flushSubnormal(llvm::Value *real, DataType type);
  /// As `.sat` or `.relu` asks; for no modifier, the value itself.
  llvm::Value *clampReal(llvm::Value *real, llvm::StringRef modifier);

  llvm::Value *field(llvm::Value *value, unsigned index, unsigned bits);
  /// The first is lowest.
  llvm::Value *join(llvm::ArrayRef<llvm::Value *> fields);
  llvm::Value *minimum(llvm::Value *left, llvm::Value *right, bool isSigned = false);
  llvm::Value *maximum(llvm::Value *left, llvm::Value *right, bool isSigned = false);
  /// To the range of the type, whose size is less than the signed value's.
  llvm::Value *saturate(llvm::Value *value, DataType type);
  /// A shift by the width or more shifts everything out.
  llvm::Value *shift(llvm::Instruction::BinaryOps direction, llvm::Value *value,
                     llvm::Value *distance);
  llvm::Value *callMath(const llvm::Twine &name, llvm::ArrayRef<llvm::Value *> arguments);

  llvm::Value *call(Op op, llvm::ArrayRef<llvm::Value *> operands = {}) {
    return createOperation(*this, op, operands);
  }
  llvm::Value *lane() { return call(Op::LaneIndex); }
  /// Of an integer of 32 or 64 bits. By default, all of the warp takes part.
  llvm::Value *shuffle(llvm::Value *value, llvm::Value *source, llvm::Value *members = nullptr);
  llvm::Module &module() { return *GetInsertBlock()->getModule(); }

  const Statement &statement;

private:
  [[nodiscard]] llvm::AllocaInst *findRegister(llvm::StringRef name) const;
  [[nodiscard]] unsigned bitsOfParts(const Operand &vector, unsigned bits) const;
  llvm::Value *literal(const Operand &source, DataType type);

  llvm::ArrayRef<Registers> scopes;
  llvm::SmallVector<llvm::StringRef, 6> modifiers;
};

/// Such as `%laneid`. Null for any other name.
llvm::Value *readSpecialRegister(Site &site, const Operand &name);

} // namespace crosslane::ptx
