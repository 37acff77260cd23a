// The metadata through which markSource speaks to instrumentKernel.
#pragma once

#include <llvm/IR/Constants.h>
#include <llvm/IR/Metadata.h>

namespace crosslane::mark {

/// These three hold an object's index. On a variable:
constexpr llvm::StringLiteral object = "crosslane.object";
/// On a freeze that stands for what the variable holds when it is declared:
constexpr llvm::StringLiteral unset = "crosslane.unset";
/// On a freeze of what was read from the variable:
constexpr llvm::StringLiteral read = "crosslane.read";

/// On an access or an index check: the pointer or array that the source names.
constexpr llvm::StringLiteral name = "crosslane.name";
/// On a store, for watch::trait::assigns.
constexpr llvm::StringLiteral assigns = "crosslane.assigns";
/// On a variable that the math library writes, out of the watcher's sight.
constexpr llvm::StringLiteral unwatched = "crosslane.unwatched";

/// The holder is an instruction or a global.
void setNumber(auto &holder, llvm::StringRef kind, uint32_t number) {
  llvm::LLVMContext &context = holder.getContext();
  llvm::Constant *value = llvm::ConstantInt::get(llvm::Type::getInt32Ty(context), number);
  holder.setMetadata(kind, llvm::MDNode::get(context, llvm::ConstantAsMetadata::get(value)));
}

std::optional<uint32_t> numberOf(const auto &holder, llvm::StringRef kind) {
  const llvm::MDNode *node = holder.getMetadata(kind);
  if (!node)
    return std::nullopt;
  return llvm::mdconst::extract<llvm::ConstantInt>(node->getOperand(0))->getZExtValue();
}

inline void setFlag(llvm::Instruction &instruction, llvm::StringRef kind) {
  instruction.setMetadata(kind, llvm::MDNode::get(instruction.getContext(), {}));
}

inline void setName(llvm::Instruction &instruction, llvm::StringRef text) {
  llvm::LLVMContext &context = instruction.getContext();
  instruction.setMetadata(name, llvm::MDNode::get(context, llvm::MDString::get(context, text)));
}

inline std::string nameOf(const llvm::Instruction &instruction) {
  const llvm::MDNode *node = instruction.getMetadata(name);
  return node ? llvm::cast<llvm::MDString>(node->getOperand(0))->getString().str() : "";
}

} // namespace crosslane::mark
