// Metal's rules that C++ lacks. Outside a Metal source, each hook only calls Clang's method.
#include "frontend/SemaHooks.h"
#include "frontend/metal/MetalDialect.h"
#include "ir/Operations.h"

#include <clang/AST/Attr.h>
#include <clang/Basic/SourceManager.h>
#include <clang/Sema/Sema.h>

using namespace clang;

namespace crosslane {
namespace {

void reject(Sema &sema, SourceLocation where, StringRef text) {
  sema.Diag(where, sema.getDiagnostics().getCustomDiagID(DiagnosticsEngine::Error, "%0")) << text;
}

LangAS spaceOf(Sema &sema, QualType type) {
  return sema.Context.getBaseElementType(type).getAddressSpace();
}

/// An `enable_if` that always holds wins a tie.
void preferToUnqualified(Sema &sema, Declarator &declarator) {
  ASTContext &context = sema.Context;
  const SourceLocation where = declarator.getIdentifierLoc();
  std::array<ArgsUnion, 2> operands{
      CXXBoolLiteralExpr::Create(context, true, context.BoolTy, where),
      StringLiteral::Create(context, "", StringLiteralKind::Unevaluated, false, {}, where)};
  declarator.getAttributes().addNew(&context.Idents.get("enable_if"), where, {}, operands.data(),
                                    operands.size(), ParsedAttr::Form::GNU());
}

/// `f() device` takes `this` in that space. Clang can do that, but has no words for it in C++.
void qualifyMethod(Sema &sema, Declarator &declarator, TypeSourceInfo &type) {
  if (!declarator.isFunctionDeclarator())
    return;
  const auto &spaces = MetalDialect::active()->source.methodSpaces;
  const auto found = spaces.find(declarator.getFunctionTypeInfo().getRParenLoc());
  const auto *function = type.getType()->getAs<FunctionProtoType>();
  if (found == spaces.end() || !function)
    return;
  FunctionProtoType::ExtProtoInfo details = function->getExtProtoInfo();
  details.TypeQuals.setAddressSpace(getLangASFromTargetAS(found->second));
  if (declarator.getName().getKind() != UnqualifiedIdKind::IK_ConstructorName) {
    // Clang compares the spaces of a thread's own object and a method only if they differ in
    // another qualifier too. forgetRestrictedObjects takes this one back.
    details.TypeQuals.addRestrict();
    if (found->second == ConstantSpace)
      details.TypeQuals.addConst();
  }
  preferToUnqualified(sema, declarator);
  type.overrideType(sema.Context.adjustType(type.getType(), [&](QualType) {
    return sema.Context.getFunctionType(function->getReturnType(), function->getParamTypes(),
                                        details);
  }));
}

void setStorage(Sema &sema, Declarator &declarator, DeclSpec::SCS storage) {
  DeclSpec &specifiers = declarator.getMutableDeclSpec();
  const char *earlier = nullptr;
  unsigned diagnostic = 0;
  specifiers.ClearStorageClassSpecs();
  specifiers.SetStorageClassSpec(sema, storage, specifiers.getBeginLoc(), earlier, diagnostic,
                                 sema.getPrintingPolicy());
}

bool isFunctionConstant(const Declarator &declarator) {
  const auto marks = [](const ParsedAttr &attribute) {
    const auto *text = attribute.getKind() == ParsedAttr::AT_Annotate && attribute.isArgExpr(0)
                           ? dyn_cast<StringLiteral>(attribute.getArgAsExpr(0))
                           : nullptr;
    return text && text->getString() == "msl.function_constant";
  };
  return llvm::any_of(declarator.getAttributes(), marks) ||
         llvm::any_of(declarator.getDeclSpec().getAttributes(), marks);
}

void nameFunctionConstant(Sema &sema, VarDecl &variable) {
  const AnnotateAttr *attribute = findAttribute(variable, "function_constant");
  const std::optional<uint32_t> index = attribute ? numberIn(*attribute, variable) : std::nullopt;
  if (!index)
    return reject(sema, variable.getLocation(), "a function constant needs an index");
  variable.addAttr(AsmLabelAttr::CreateImplicit(
      sema.Context, (functionConstantPrefix + Twine(*index) + "." + variable.getName()).str()));
  MetalDialect::active()->functionConstants.push_back(&variable);
}

/// Here such a pointer would take any memory, and on Apple's compiler none.
void requireAddressSpace(Sema &sema, const Decl *declaration) {
  const auto *variable = dyn_cast_if_present<VarDecl>(declaration);
  if (!variable || !variable->getTypeSourceInfo() ||
      sema.SourceMgr.isInSystemHeader(variable->getLocation()))
    return;
  const auto pointer =
      variable->getTypeSourceInfo()->getTypeLoc().getUnqualifiedLoc().getAs<PointerTypeLoc>();
  if (!pointer)
    return;
  const QualType pointee = pointer.getPointeeLoc().getType();
  const auto &afterThread = MetalDialect::active()->source.afterThread;
  if (spaceOf(sema, pointee) == LangAS::Default && !pointee->isDependentType() &&
      !pointee->isFunctionType() && !pointee->isPointerType() && !pointee->getContainedAutoType() &&
      !afterThread.contains(pointer.getPointeeLoc().getBeginLoc()) &&
      !afterThread.contains(pointer.getStarLoc()))
    reject(sema, pointer.getStarLoc(),
           "a pointer needs an address space: device, constant, threadgroup or thread");
}

bool isVector(QualType type) {
  const CXXRecordDecl *record = type->getAsCXXRecordDecl();
  return record && record->getQualifiedNameAsString() == "metal::vec";
}

Expr *inGenericSpace(Sema &sema, Expr *object) {
  if (!object->isGLValue() || !object->getType().hasAddressSpace() ||
      !object->getType()->isRecordType())
    return object;
  return sema
      .ImpCastExprToType(object, sema.Context.removeAddrSpaceQualType(object->getType()),
                         CK_AddressSpaceConversion, object->getValueKind())
      .get();
}

/// Clang has no conversion between half and bfloat, so a cast goes by way of float.
Expr *bridgeHalves(Sema &sema, Expr *operand, QualType target) {
  if (!MetalDialect::active() || !operand || operand->isTypeDependent() || target.isNull())
    return operand;
  const QualType source = operand->getType();
  if (!(source->isFloat16Type() && target->isBFloat16Type()) &&
      !(source->isBFloat16Type() && target->isFloat16Type()))
    return operand;
  return sema
      .ImpCastExprToType(sema.DefaultLvalueConversion(operand).get(), sema.Context.FloatTy,
                         CK_FloatingCast)
      .get();
}

} // namespace

HOOK(TypeSourceInfo *, typeOfDeclarator, (Sema & sema, Declarator &declarator)) {
  TypeSourceInfo *type = typeOfDeclaratorInClang(sema, declarator);
  if (!MetalDialect::active())
    return type;
  qualifyMethod(sema, declarator, *type);
  // A function's threadgroup and constant variables exist once, not for each thread.
  const LangAS space = spaceOf(sema, type->getType());
  if (declarator.getContext() == DeclaratorContext::Block &&
      declarator.getDeclSpec().getStorageClassSpec() == DeclSpec::SCS_unspecified &&
      (space == getLangASFromTargetAS(SharedSpace) ||
       space == getLangASFromTargetAS(ConstantSpace)))
    setStorage(sema, declarator, DeclSpec::SCS_static);
  return type;
}

HOOK(Decl *, declare, (Sema & sema, Scope *scope, Declarator &declarator)) {
  if (!MetalDialect::active())
    return declareInClang(sema, scope, declarator);
  DeclSpec &specifiers = declarator.getMutableDeclSpec();
  const bool hadNoStorage = specifiers.getStorageClassSpec() == DeclSpec::SCS_unspecified;
  const bool isConstant =
      declarator.getContext() == DeclaratorContext::File && isFunctionConstant(declarator);
  if (isConstant) {
    specifiers.ClearConstexprSpec();
    setStorage(sema, declarator, DeclSpec::SCS_extern);
  }
  Decl *declaration = declareInClang(sema, scope, declarator);
  // The next declarator shares the specifiers.
  if (hadNoStorage)
    specifiers.ClearStorageClassSpecs();
  if (auto *variable = dyn_cast_if_present<VarDecl>(declaration); variable && isConstant)
    nameFunctionConstant(sema, *variable);
  requireAddressSpace(sema, declaration);
  return declaration;
}

HOOK(Decl *, declareParameter,
     (Sema & sema, Scope *scope, Declarator &declarator, SourceLocation explicitThis)) {
  if (!MetalDialect::active())
    return declareParameterInClang(sema, scope, declarator, explicitThis);
  // Clang takes the space of `constant long sizes[2]` for the parameter's own.
  const bool isArray = declarator.getNumTypeObjects() != 0 &&
                       declarator.getTypeObject(0).Kind == DeclaratorChunk::Array;
  if (isArray) {
    DeclaratorChunk &outermost = declarator.getTypeObject(0);
    const DeclaratorChunk pointer =
        DeclaratorChunk::getPointer(0, outermost.Loc, {}, {}, {}, {}, {});
    outermost.Kind = DeclaratorChunk::Pointer;
    outermost.Ptr = pointer.Ptr;
  }
  Decl *parameter = declareParameterInClang(sema, scope, declarator, explicitThis);
  if (!isArray)
    requireAddressSpace(sema, parameter);
  return parameter;
}

HOOK(ExprResult, choose,
     (Sema & sema, SourceLocation question, SourceLocation colon, Expr *condition, Expr *yes,
      Expr *no)) {
  if (!MetalDialect::active() || !yes || condition->isTypeDependent() || yes->isTypeDependent() ||
      no->isTypeDependent())
    return chooseInClang(sema, question, colon, condition, yes, no);
  std::array operands{condition, yes, no};
  for (Expr *&operand : operands) {
    // A swizzle has no type until it is read.
    const ExprResult read = operand->hasPlaceholderType(BuiltinType::PseudoObject)
                                ? sema.CheckPlaceholderExpr(operand)
                                : ExprResult(operand);
    if (read.isInvalid())
      return read;
    operand = read.get();
  }
  if (isVector(operands[0]->getType()))
    return callLibrary(sema, "__crosslane_choose", question, operands);
  // Clang finds no common type for an object in one space and a value, or one in another.
  if (!sema.Context.hasSameType(operands[1]->getType(), operands[2]->getType()))
    for (Expr *&operand : llvm::drop_begin(operands))
      operand = inGenericSpace(sema, operand);
  return chooseInClang(sema, question, colon, operands[0], operands[1], operands[2]);
}

HOOK(ExprResult, castByName,
     (Sema & sema, SourceLocation where, tok::TokenKind kind, TypeSourceInfo *type, Expr *operand,
      SourceRange brackets, SourceRange parentheses)) {
  return castByNameInClang(sema, where, kind, type, bridgeHalves(sema, operand, type->getType()),
                           brackets, parentheses);
}

HOOK(ExprResult, parseCastByName,
     (Sema & sema, SourceLocation where, tok::TokenKind kind, SourceLocation less,
      Declarator &target, SourceLocation greater, SourceLocation open, Expr *operand,
      SourceLocation close)) {
  if (!MetalDialect::active())
    return parseCastByNameInClang(sema, where, kind, less, target, greater, open, operand, close);
  TypeSourceInfo *type = sema.GetTypeForDeclaratorCast(target, operand->getType());
  return target.isInvalidType()
             ? ExprError()
             : castByName(sema, where, kind, type, operand, {less, greater}, {open, close});
}

HOOK(ExprResult, castAsInC,
     (Sema & sema, SourceLocation open, TypeSourceInfo *type, SourceLocation close,
      Expr *operand)) {
  return castAsInCInClang(sema, open, type, close, bridgeHalves(sema, operand, type->getType()));
}

HOOK(ExprResult, castByCall,
     (Sema & sema, TypeSourceInfo *written, QualType type, SourceLocation open, Expr *operand,
      SourceLocation close)) {
  return castByCallInClang(sema, written, type, open, bridgeHalves(sema, operand, type), close);
}

} // namespace crosslane
