#include "frontend/cuda/DynamicShared.h"

#include <clang/AST/ASTConsumer.h>
#include <clang/AST/Attr.h>
#include <clang/AST/DeclCXX.h>

using namespace clang;

namespace crosslane {

void DynamicSharedVariables::collect(Decl &declaration) {
  if (declaration.isTemplated())
    return;
  auto *variable = dyn_cast<VarDecl>(&declaration);
  if (variable && variable->hasExternalStorage() && variable->hasAttr<CUDASharedAttr>())
    variables.insert(variable);
  if (isa<FunctionDecl, NamespaceDecl, LinkageSpecDecl>(declaration))
    for (Decl *member : cast<DeclContext>(declaration).decls())
      collect(*member);
}

void DynamicSharedVariables::describe(ASTConsumer &generator) const {
  for (VarDecl *variable : variables)
    if (variable->isUsed())
      generator.CompleteExternalDeclaration(variable);
}

} // namespace crosslane
