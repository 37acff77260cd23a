#include "frontend/opencl/builtins/Components.h"
#include "frontend/opencl/builtins/Families.h"

using namespace llvm;

namespace crosslane {
namespace {

constexpr std::pair<StringLiteral, CmpInst::Predicate> comparisons[] = {
    {"isequal", CmpInst::FCMP_OEQ},       {"isnotequal", CmpInst::FCMP_UNE},
    {"isgreater", CmpInst::FCMP_OGT},     {"isgreaterequal", CmpInst::FCMP_OGE},
    {"isless", CmpInst::FCMP_OLT},        {"islessequal", CmpInst::FCMP_OLE},
    {"islessgreater", CmpInst::FCMP_ONE}, {"isordered", CmpInst::FCMP_ORD},
    {"isunordered", CmpInst::FCMP_UNO},
};

constexpr std::pair<StringLiteral, FPClassTest> classes[] = {
    {"isfinite", fcFinite},
    {"isinf", fcInf},
    {"isnan", fcNan},
    {"isnormal", fcNormal},
};

Value *test(Builtin &builtin) {
  IRBuilderBase &builder = builtin.builder;
  const StringRef name = builtin.prototype.name;
  Value *first = builtin.arguments.front();
  for (const auto &[comparison, predicate] : comparisons)
    if (name == comparison && builtin.takesValues(2))
      return builder.CreateFCmp(predicate, first, builtin.arguments.back());
  if (!builtin.takesValues(1))
    return nullptr;
  for (const auto &[question, members] : classes)
    if (name == question)
      return builder.createIsFPClass(first, members);
  if (name == "signbit")
    return builder.CreateIsNeg(builder.CreateBitCast(first, bitsType(first->getType())));
  return nullptr;
}

} // namespace

Value *defineRelation(Builtin &builtin) {
  if (builtin.arguments.empty() || !builtin.arguments.front()->getType()->isFPOrFPVectorTy())
    return nullptr;
  Value *holds = test(builtin);
  // True is 1 in a scalar, and -1 in a vector.
  return holds != nullptr ? builtin.builder.CreateIntCast(holds, builtin.resultType,
                                                          builtin.resultType->isVectorTy())
                          : nullptr;
}

} // namespace crosslane
