#pragma once

#include <llvm/IR/IRBuilder.h>

namespace crosslane {

/// 1 for a scalar.
inline unsigned componentCount(const llvm::Type *type) {
  const auto *vector = llvm::dyn_cast<llvm::FixedVectorType>(type);
  return vector != nullptr ? vector->getNumElements() : 1;
}

/// A scalar stands for each of its components.
inline llvm::Value *componentOf(llvm::IRBuilderBase &builder, llvm::Value *value, unsigned index) {
  return value->getType()->isVectorTy() ? builder.CreateExtractElement(value, index) : value;
}

/// Makes a scalar or a vector from the value of each component.
inline llvm::Value *assemble(llvm::IRBuilderBase &builder, llvm::Type *type,
                             llvm::function_ref<llvm::Value *(unsigned index)> component) {
  if (!type->isVectorTy())
    return component(0);
  llvm::Value *result = llvm::PoisonValue::get(type);
  for (unsigned index = 0; index < componentCount(type); ++index)
    result = builder.CreateInsertElement(result, component(index), index);
  return result;
}

/// The integer type, or vector of them, that has the same size.
inline llvm::Type *bitsType(llvm::Type *type) {
  return type->getWithNewType(
      llvm::IntegerType::get(type->getContext(), type->getScalarSizeInBits()));
}

} // namespace crosslane
