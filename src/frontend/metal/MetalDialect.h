#pragma once

#include "frontend/Clang.h"
#include "frontend/metal/TokenRewriter.h"

#include <clang/Sema/Ownership.h>

namespace clang {
class Sema;
class AnnotateAttr;
class VarDecl;
} // namespace clang

namespace crosslane {

/// Has Clang read Metal. What tokens cannot say, SemaHooks.cpp adds as Clang analyses them.
class MetalDialect final : public ClangObserver {
public:
  /// That of the parse which this thread is in; null for another language's.
  static MetalDialect *active();

  bool parse(clang::CompilerInstance &compiler) override;
  void afterBody(clang::FunctionDecl &function) override;

  RewrittenSource source;
  std::vector<const clang::VarDecl *> functionConstants;

private:
  clang::Sema *sema = nullptr;
};

/// Builds a call of a function in the prelude.
clang::ExprResult callLibrary(clang::Sema &sema, llvm::StringRef name, clang::SourceLocation where,
                              clang::MultiExprArg arguments);

/// The last attribute of that name, such as "buffer"; else null.
const clang::AnnotateAttr *findAttribute(const clang::Decl &declaration, llvm::StringRef name);
/// Its operand, if it has one that is a number from 0 up.
std::optional<uint32_t> numberIn(const clang::AnnotateAttr &attribute, const clang::Decl &owner);

/// The symbol of a function constant starts with this, its index and a dot.
constexpr llvm::StringLiteral functionConstantPrefix = "metal.constant.";

} // namespace crosslane
