#pragma once

#include "frontend/cuda/Declarations.h"
#include "frontend/cuda/device/Pipeline.h"
#include "frontend/device/DeviceUnit.h"
#include "ir/Operations.h"

namespace crosslane {

struct CudaUnit final : DeviceUnit {
  CudaUnit(GeneratedUnit &generated, const SourceJob &job, UnitSignature modes)
      : DeviceUnit(generated.module(), std::move(modes)), generated(generated), job(job) {}

  Declaration declarationOf(const llvm::GlobalValue &symbol) const {
    return describe(generated, symbol.getName());
  }

  SourcePosition positionOf(const llvm::GlobalValue &symbol) const override {
    return declarationOf(symbol).where;
  }

  bool isInSystemHeader(const llvm::Function &function) const override {
    return declarationOf(function).inSystemHeader;
  }

  /// Whether the signature lists the variable: the host may name it, or kernels may change it.
  bool isListed(const llvm::GlobalVariable &variable) const {
    if (variable.isDeclarationForLinker() || variable.getAddressSpace() == SharedSpace ||
        variable.getName().starts_with("llvm."))
      return false;
    return !variable.isConstant() || declarationOf(variable).markedForDevice;
  }

  GeneratedUnit &generated;
  const SourceJob &job;
  decltype(DeviceCode::symbols) symbols;
  std::vector<std::string> loweredNames;
};

} // namespace crosslane
