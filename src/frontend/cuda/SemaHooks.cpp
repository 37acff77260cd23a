// nvcc's rules that Clang has no switch for.
#include "frontend/SemaHooks.h"

#include <clang/AST/DeclCXX.h>
#include <clang/Sema/Sema.h>
#include <clang/Sema/SemaCUDA.h>

using namespace clang;

namespace crosslane::cuda_hooks {

/// Clang lets device code launch kernels only under -fgpu-rdc, which would also rename symbols.
HOOK(ExprResult, readConfiguration,
     (SemaCUDA * sema, Scope *scope, SourceLocation start, MultiExprArg arguments,
      SourceLocation end)) {
  auto &options = const_cast<LangOptions &>(sema->getLangOpts());
  const unsigned given = options.GPURelocatableDeviceCode;
  options.GPURelocatableDeviceCode = 1;
  const ExprResult result = readConfigurationInClang(sema, scope, start, arguments, end);
  options.GPURelocatableDeviceCode = given;
  return result;
}

/// nvcc lets a deduction guide be marked for one side. It has no code, so marks mean nothing.
HOOK(void, readAttributes,
     (Sema * sema, Scope *scope, Decl *declaration, const Declarator &declarator)) {
  if (!sema->getLangOpts().CUDA || !isa<CXXDeductionGuideDecl>(declaration))
    readAttributesInClang(sema, scope, declaration, declarator);
}

} // namespace crosslane::cuda_hooks
