#include "backend/Kernel.h"

#include <llvm/IR/DebugInfoMetadata.h>

using namespace llvm;

namespace crosslane {
namespace {

std::string withLine(const SourceLine &where, StringRef text) {
  return where.line == 0 ? text.str() : (where.file + ":" + Twine(where.line) + ": " + text).str();
}

} // namespace

SourceLine sourceLineOf(const Instruction &instruction) {
  const DILocation *location = instruction.getDebugLoc();
  return location ? SourceLine{location->getFilename().str(), location->getLine()} : SourceLine{};
}

void Kernel::remark(const Instruction &where, std::string text) {
  remarks.insert({sourceLineOf(where), std::move(text)});
}

char NeedsReference::ID = 0;

NeedsReference::NeedsReference(const Instruction &where, StringRef reason)
    : ErrorInfo(withLine(sourceLineOf(where), reason), inconvertibleErrorCode()) {}

} // namespace crosslane
