#include "frontend/DataShapes.h"

#include "ir/Operations.h"

#include <clang/AST/DeclCXX.h>
#include <set>

using namespace clang;

namespace crosslane {
namespace {

std::string spellNumber(QualType type, const ASTContext &context) {
  if (!type->isIntegralOrEnumerationType() && !type->isRealFloatingType())
    return "";
  const char kind = type->isBooleanType()                      ? 'b'
                    : type->isBFloat16Type()                   ? 'B'
                    : type->isRealFloatingType()               ? 'f'
                    : type->isSignedIntegerOrEnumerationType() ? 'i'
                                                               : 'u';
  return kind + std::to_string(context.getTypeSizeInChars(type).getQuantity());
}

std::set<std::string> numbersIn(QualType whole, const ASTContext &context) {
  std::set<std::string> numbers;
  for (SmallVector<QualType> pending = {whole}; !pending.empty();) {
    const QualType type = context.getBaseElementType(pending.pop_back_val());
    const RecordDecl *record = type->getAsRecordDecl();
    if (const auto *vector = type->getAs<clang::VectorType>()) {
      pending.push_back(vector->getElementType());
    } else if (const auto *atomic = type->getAs<AtomicType>()) {
      pending.push_back(atomic->getValueType());
    } else if (!record) {
      numbers.insert(spellNumber(type, context));
    } else if (record->getName() == "__half" || record->getName() == "__nv_bfloat16") {
      numbers.insert(record->getName() == "__half" ? "f2" : "B2");
    } else {
      for (const FieldDecl *field : record->fields())
        pending.push_back(field->getType());
      if (const auto *derived = dyn_cast<CXXRecordDecl>(record))
        for (const CXXBaseSpecifier &base : derived->bases())
          pending.push_back(base.getType());
    }
  }
  return numbers;
}

} // namespace

DataShape shapeOfData(QualType parameter, const ASTContext &context) {
  const bool points = parameter->isPointerOrReferenceType();
  const QualType type = points ? parameter->getPointeeType() : parameter;
  const LangAS space = type.getAddressSpace();
  DataShape shape{.isConst =
                      points && (type.isConstQualified() || space == LangAS::opencl_constant ||
                                 space == getLangASFromTargetAS(ConstantSpace))};
  if (type->isDependentType() || type->isIncompleteType() || type->isFunctionType())
    return shape;
  shape.bytes = context.getTypeSizeInChars(type).getQuantity();
  if (const std::set<std::string> numbers = numbersIn(type, context); numbers.size() == 1)
    shape.number = *numbers.begin();
  return shape;
}

} // namespace crosslane
