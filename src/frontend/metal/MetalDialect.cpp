#include "frontend/metal/MetalDialect.h"

#include "ir/Operations.h"

#include <clang/AST/ASTConsumer.h>
#include <clang/AST/Attr.h>
#include <clang/Frontend/CompilerInstance.h>
#include <clang/Parse/Parser.h>
#include <clang/Sema/EnterExpressionEvaluationContext.h>
#include <clang/Sema/Lookup.h>
#include <llvm/Support/SaveAndRestore.h>

using namespace clang;

namespace crosslane {
namespace {

thread_local MetalDialect *parsing = nullptr;

} // namespace

MetalDialect *MetalDialect::active() { return parsing; }

bool MetalDialect::parse(CompilerInstance &compiler) {
  const llvm::SaveAndRestore isActive(parsing, this);
  compiler.createSema(TU_Complete, nullptr);
  sema = &compiler.getSema();
  Preprocessor &preprocessor = compiler.getPreprocessor();
  Parser parser(preprocessor, *sema, /*SkipFunctionBodies=*/false); // It handles pragmas.
  preprocessor.EnterMainSourceFile();
  if (!preprocessor.getCurrentLexer())
    return true;
  source = rewriteMetal(preprocessor);
  // After a graphics stage, say, errors about all that it needs would bury the one that matters.
  if (compiler.getDiagnostics().hasErrorOccurred())
    return true;
  preprocessor.EnterTokenStream(source.tokens, /*DisableMacroExpansion=*/true,
                                /*IsReinject=*/false);
  parser.Initialize();

  const EnterExpressionEvaluationContext evaluated(
      *sema, Sema::ExpressionEvaluationContext::PotentiallyEvaluated);
  Parser::DeclGroupPtrTy declarations;
  Sema::ModuleImportState imports = Sema::ModuleImportState::FirstDecl;
  for (bool hasEnded = parser.ParseFirstTopLevelDecl(declarations, imports); !hasEnded;
       hasEnded = parser.ParseTopLevelDecl(declarations, imports))
    if (declarations)
      sema->getASTConsumer().HandleTopLevelDecl(declarations.get());
  sema->getASTConsumer().HandleTranslationUnit(sema->getASTContext());
  return true;
}

/// A threadgroup variable is not constructed unless it has an initializer, which each thread runs.
void MetalDialect::afterBody(FunctionDecl &function) {
  for (Decl *member : function.decls()) {
    auto *variable = dyn_cast<VarDecl>(member);
    if (!variable || !variable->hasInit() || function.isTemplated() ||
        variable->getType().getAddressSpace() != getLangASFromTargetAS(SharedSpace))
      continue;
    Expr *value = variable->getInit();
    if (const auto *construction = dyn_cast<CXXConstructExpr>(value);
        construction && construction->getParenOrBraceRange().isInvalid() &&
        variable->getInitStyle() == VarDecl::CallInit) {
      variable->setInit(nullptr);
      continue;
    }
    // The call keeps Clang from working the value out ahead of time.
    const ExprResult call =
        callLibrary(*sema, "__crosslane_lane_index", variable->getLocation(), {});
    variable->setInit(BinaryOperator::Create(sema->Context, call.get(), value, BO_Comma,
                                             value->getType(), value->getValueKind(), OK_Ordinary,
                                             variable->getLocation(), {}));
  }
}

ExprResult callLibrary(Sema &sema, StringRef name, SourceLocation where, MultiExprArg arguments) {
  LookupResult found(sema, &sema.Context.Idents.get(name), where, Sema::LookupOrdinaryName);
  sema.LookupQualifiedName(found, sema.Context.getTranslationUnitDecl());
  const ExprResult callee = sema.BuildDeclarationNameExpr({}, found, /*NeedsADL=*/false);
  return sema.BuildCallExpr(nullptr, callee.get(), where, arguments, where);
}

const AnnotateAttr *findAttribute(const Decl &declaration, StringRef name) {
  const AnnotateAttr *found = nullptr;
  for (const AnnotateAttr *attribute : declaration.specific_attrs<AnnotateAttr>())
    if (StringRef own = attribute->getAnnotation();
        own.consume_front(metalAttributePrefix) && own == name)
      found = attribute;
  return found;
}

std::optional<uint32_t> numberIn(const AnnotateAttr &attribute, const Decl &owner) {
  Expr::EvalResult result;
  if (attribute.args_size() != 1 ||
      !(*attribute.args_begin())->EvaluateAsInt(result, owner.getASTContext()))
    return std::nullopt;
  const llvm::APSInt &number = result.Val.getInt();
  return number.isNegative() || number.getActiveBits() > 31 ? std::nullopt
                                                            : std::optional(number.getZExtValue());
}

} // namespace crosslane
