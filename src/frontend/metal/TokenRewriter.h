// Makes C++ of the Metal Shading Language. It works on the whole preprocessed unit, since programs
// build attributes in macros. A new token takes the place of an old one, so messages show the
// user's line.
//
//   device, threadgroup, constant    address_space(1), (3), and const with (4)
//   kernel, [[buffer(0)]]            annotate("msl.kernel"), annotate("msl.buffer", 0)
//   1.0h, 1.0bf, "text"              casts
//   1.0                              1.0f
//   v.xy                             a property, which is added to the vector's class
#pragma once

#include <clang/Lex/Token.h>
#include <llvm/ADT/DenseMap.h>
#include <llvm/ADT/DenseSet.h>
#include <vector>

namespace clang {
class Preprocessor;
}

namespace crosslane {

/// Before an attribute's name, in its annotation.
constexpr llvm::StringLiteral metalAttributePrefix = "msl.";

struct RewrittenSource {
  /// The last is the end of the file.
  std::vector<clang::Token> tokens;
  /// The address space of `this`, by the parenthesis that ends a method's parameters.
  llvm::DenseMap<clang::SourceLocation, unsigned> methodSpaces;
  /// The tokens that a `thread`, which leaves no trace, came before.
  llvm::DenseSet<clang::SourceLocation> afterThread;
};

/// Reads all of the main file.
RewrittenSource rewriteMetal(clang::Preprocessor &preprocessor);

} // namespace crosslane
