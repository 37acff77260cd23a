#include "frontend/cuda/Dialect.h"

#include "frontend/cuda/TokenRepairs.h"

#include <clang/AST/ASTContext.h>
#include <clang/AST/Attr.h>
#include <clang/AST/Expr.h>
#include <clang/Basic/DiagnosticSema.h>
#include <clang/Basic/SourceManager.h>
#include <clang/Sema/Sema.h>

using namespace clang;

namespace crosslane {
namespace {

struct Marks {
  bool host;
  bool device;

  explicit Marks(const FunctionDecl &function)
      : host(function.hasAttr<CUDAHostAttr>()), device(function.hasAttr<CUDADeviceAttr>()) {}

  bool runsOnHost() const { return host || !device; }
  bool operator==(const Marks &) const = default;
};

/// The declaration that nvcc would take the definition to belong to, where Clang sees an overload.
const FunctionDecl *findDifferentlyMarked(const FunctionDecl &definition) {
  const ASTContext &context = definition.getASTContext();
  for (const NamedDecl *found :
       definition.getDeclContext()->getRedeclContext()->lookup(definition.getDeclName())) {
    const FunctionDecl *other = found->getAsFunction();
    if (other && other != &definition && !other->isDefined() && !other->isImplicit() &&
        Marks(*other) != Marks(definition) &&
        !context.getSourceManager().isInSystemHeader(other->getLocation()) &&
        context.hasSameType(other->getType(), definition.getType()))
      return other;
  }
  return nullptr;
}

void mark(const FunctionDecl &function, const char *marks, std::set<SourceEdit> &edits) {
  const SourceManager &sources = function.getASTContext().getSourceManager();
  const auto [file, offset] = sources.getDecomposedExpansionLoc(function.getInnerLocStart());
  if (const OptionalFileEntryRef entry = sources.getFileEntryRefForID(file))
    edits.insert({.path = entry->getName().str(), .offset = offset, .text = marks});
}

/// To nvcc, a function's marks are those of its declaration and its definition together.
void mergeMarks(const FunctionDecl &definition, std::set<SourceEdit> &edits) {
  const Marks own(definition);
  const bool unmarked = !own.host && !own.device;
  if (!definition.isInvalidDecl() && (!unmarked || definition.getPreviousDecl()))
    return;
  const FunctionDecl *declaration = findDifferentlyMarked(definition);
  if (!declaration || definition.hasAttr<CUDAGlobalAttr>())
    return;
  const Marks declared(*declaration);
  if (unmarked && !declared.runsOnHost()) {
    mark(definition, "__device__ ", edits);
    return;
  }
  for (const FunctionDecl *function : {declaration, &definition})
    if (const Marks marks(*function);
        (own.device || declared.device) && !(marks.host && marks.device))
      mark(*function, "__host__ __device__ ", edits);
}

/// A constant shifted by its width or more would be poison before any pass could clamp the count.
///
///   before:  1u << 32
///   after:   1u << 31 << 1
void splitWideShift(BinaryOperator &shift, const ASTContext &context) {
  Expr::EvalResult count;
  if (!shift.getType()->isIntegerType() || !shift.getRHS()->EvaluateAsInt(count, context))
    return;
  const unsigned width = context.getIntWidth(shift.getType());
  if (count.Val.getInt().ult(width))
    return;
  const SourceLocation where = shift.getOperatorLoc();
  const auto literal = [&](unsigned value) {
    return IntegerLiteral::Create(context, llvm::APInt(32, value), context.IntTy, where);
  };
  shift.setLHS(BinaryOperator::Create(context, shift.getLHS(), literal(width - 1),
                                      shift.getOpcode(), shift.getType(), VK_PRValue, OK_Ordinary,
                                      where, {}));
  shift.setRHS(literal(1));
}

void splitWideShifts(Stmt *body, const ASTContext &context) {
  for (SmallVector<Stmt *> pending = {body}; !pending.empty();) {
    Stmt *statement = pending.pop_back_val();
    if (!statement)
      continue;
    llvm::append_range(pending, statement->children());
    auto *shift = dyn_cast<BinaryOperator>(statement);
    if (shift && shift->isShiftOp() && !shift->isInstantiationDependent())
      splitWideShift(*shift, context);
  }
}

bool isUsersOwn(const Decl &declaration) {
  return !declaration.getASTContext().getSourceManager().isInSystemHeader(
      declaration.getLocation());
}

} // namespace

void NvccDialect::afterDeclaration(Decl &declaration) {
  if (side == Side::Device)
    dynamicShared.collect(declaration);
}

void NvccDialect::beforeBody(FunctionDecl &function) {
  if (!isUsersOwn(function))
    return;
  mergeMarks(function, edits);
  // Clang checks an inline function as device code only if a kernel reaches it. nvcc treats all so.
  if (side == Side::Device && !relocatable && function.hasAttr<CUDADeviceAttr>())
    function.setImplicitlyInline();
}

void NvccDialect::afterBody(FunctionDecl &function) {
  if (side != Side::Device)
    return;
  dynamicShared.collect(function);
  const bool onDevice = function.hasAttr<CUDADeviceAttr>() || function.hasAttr<CUDAGlobalAttr>();
  if (onDevice && !function.isDependentContext() && isUsersOwn(function))
    splitWideShifts(function.getBody(), function.getASTContext());
}

void NvccDialect::onError(const Diagnostic &error) {
  if (error.getLocation().isInvalid())
    return;
  if (const DeclContext *context = sema ? sema->CurContext : nullptr)
    hasErrorInTemplate |= context->isFunctionOrMethod() && context->isDependentContext();
  // This one error points at the mark, and not at the variable.
  const SourceLocation subject =
      error.getID() == diag::err_cuda_extern_shared
          ? reinterpret_cast<const Decl *>(error.getRawArg(0))->getLocation()
          : error.getLocation();
  proposeTokenRepairs(error.getID(), subject, error.getSourceManager(), edits);
}

} // namespace crosslane
