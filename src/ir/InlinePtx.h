#pragma once

#include <llvm/IR/InlineAsm.h>
#include <llvm/IR/Instructions.h>

namespace crosslane {

/// The name of the first instruction in a call of inline assembly. Empty for anything else.
inline llvm::StringRef firstAssemblyInstruction(const llvm::Instruction &instruction) {
  const auto *call = dyn_cast<llvm::CallBase>(&instruction);
  if (!call || !call->isInlineAsm())
    return {};
  const llvm::StringRef text = cast<llvm::InlineAsm>(call->getCalledOperand())->getAsmString();
  llvm::StringRef rest = text.ltrim("{ \t\r\n;");
  while (rest.starts_with(".")) // A declaration.
    rest = rest.split(';').second.ltrim("{ \t\r\n;");
  return rest.empty() ? text.trim() : rest.take_front(rest.find_first_of(" \t\r\n;"));
}

} // namespace crosslane
