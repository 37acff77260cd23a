// PTX as text. The grammar is that of a function's body, so inline assembly is a run of statements.
#pragma once

#include <llvm/ADT/SmallVector.h>
#include <llvm/ADT/Twine.h>

#include <optional>
#include <stdexcept>
#include <vector>

namespace crosslane::ptx {

/// It is caught within this folder, and never passes through LLVM.
struct Untranslatable : std::runtime_error {
  explicit Untranslatable(const llvm::Twine &reason) : std::runtime_error(reason.str()) {}
};

struct Operand {
  enum class Kind : uint8_t {
    /// A register or a label. The operands of inline assembly are `$0`, `$1` and so on.
    Name,
    Integer,
    /// A decimal or `0d` literal, as a double's bits.
    Double,
    /// A `0f` literal.
    Single,
    /// `[a + b]`
    Address,
    /// `{a, b}`
    Vector,
    /// `a|b`
    Pair,
  };

  Kind kind = Kind::Name;
  llvm::StringRef name;
  /// What follows the name's dot, as in `%tid.x` and `r.b0`.
  llvm::StringRef selector;
  uint64_t bits = 0;
  /// By `!` or `-`.
  bool isNegated = false;
  std::vector<Operand> parts;
};

struct Statement {
  enum class Kind : uint8_t { Instruction, Directive, Label, OpenScope, CloseScope };

  Kind kind = Kind::Instruction;
  /// The opcode, the label, or the directive without its dot.
  llvm::StringRef name;
  /// Without their dots.
  llvm::SmallVector<llvm::StringRef, 6> modifiers;
  /// A declaration such as `r<4>` has its count in `bits`.
  std::vector<Operand> operands;
  std::optional<Operand> guard;
};

/// The statements point into the text. Throws Untranslatable.
std::vector<Statement> parse(llvm::StringRef text);

} // namespace crosslane::ptx
