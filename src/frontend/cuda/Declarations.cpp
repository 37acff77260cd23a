#include "frontend/cuda/Declarations.h"

#include "frontend/DataShapes.h"

#include <clang/AST/ASTContext.h>
#include <clang/AST/Attr.h>
#include <clang/AST/DeclCXX.h>
#include <clang/Basic/SourceManager.h>
#include <llvm/Demangle/Demangle.h>

using namespace clang;

namespace crosslane {
namespace {

/// `long double` has 8 bytes in device code and 16 on the host.
bool holdsLongDouble(QualType qualified) {
  const Type *type = qualified->getBaseElementTypeUnsafe();
  if (const auto *complex = type->getAs<ComplexType>())
    return holdsLongDouble(complex->getElementType());
  const CXXRecordDecl *record = type->getAsCXXRecordDecl();
  if (!record || !record->hasDefinition())
    return type->isSpecificBuiltinType(BuiltinType::LongDouble);
  record = record->getDefinition();
  return llvm::any_of(record->fields(),
                      [](auto *field) { return holdsLongDouble(field->getType()); }) ||
         llvm::any_of(record->bases(), [](auto &base) { return holdsLongDouble(base.getType()); });
}

std::string unportablePartOf(QualType type) {
  const QualType data = type->isPointerOrReferenceType() ? type->getPointeeType() : type;
  return holdsLongDouble(data) ? "long double" : "";
}

ParameterDeclaration describeParameter(const ParmVarDecl &parameter) {
  const QualType type = parameter.getType();
  return {.name = parameter.getNameAsString(),
          .typeName =
              type.getUnqualifiedType().getAsString(parameter.getASTContext().getPrintingPolicy()),
          .where = positionOf(parameter),
          .pointsToData =
              type->isPointerOrReferenceType() && !type->getPointeeType()->isFunctionType(),
          .unportableType = unportablePartOf(type),
          .data = shapeOfData(type, parameter.getASTContext())};
}

template <typename Attribute> bool isMarked(const Decl &declaration) {
  return llvm::any_of(declaration.specific_attrs<Attribute>(),
                      [](const Attribute *mark) { return !mark->isImplicit(); });
}

void describeVariable(const VarDecl &variable, Declaration &result) {
  result.markedForDevice = isMarked<CUDADeviceAttr>(variable) ||
                           isMarked<CUDAConstantAttr>(variable) ||
                           variable.getType()->isCUDADeviceBuiltinTextureType() ||
                           variable.getType()->isCUDADeviceBuiltinSurfaceType();
  result.managed =
      llvm::any_of(variable.specific_attrs<AnnotateAttr>(),
                   [](const AnnotateAttr *mark) { return mark->getAnnotation() == "managed"; });
  result.unportableType = unportablePartOf(variable.getType());
}

} // namespace

Declaration describe(GeneratedUnit &unit, std::string_view symbol) {
  const auto *named = dyn_cast_or_null<NamedDecl>(unit.declarationOf(symbol));
  if (!named)
    return {.displayName = llvm::demangle(symbol)};

  const ASTContext &context = named->getASTContext();
  const SourceManager &sources = context.getSourceManager();
  Declaration result{.where = positionOf(*named),
                     .inSystemHeader = sources.isInSystemHeader(named->getLocation())};
  PrintingPolicy policy = context.getPrintingPolicy();
  policy.SuppressUnwrittenScope = true;
  llvm::raw_string_ostream name(result.displayName);
  named->getNameForDiagnostic(name, policy, /*Qualified=*/true);

  result.privateToUnit = !named->isExternallyVisible();
  if (const auto *variable = dyn_cast<VarDecl>(named))
    describeVariable(*variable, result);
  result.isKernel = named->hasAttr<CUDAGlobalAttr>();
  if (result.isKernel)
    for (const ParmVarDecl *parameter : cast<FunctionDecl>(named)->parameters())
      result.parameters.push_back(describeParameter(*parameter));
  return result;
}

} // namespace crosslane
