#pragma once

#include <llvm/Support/MemoryBuffer.h>

namespace crosslane {

/// In Shift-JIS the second byte of some letters is a backslash, which at the end of a `//` comment
/// would swallow the next line. Gives the text with each of those replaced, at the same length.
std::unique_ptr<llvm::MemoryBuffer> mendShiftJisComments(std::unique_ptr<llvm::MemoryBuffer> text);

} // namespace crosslane
