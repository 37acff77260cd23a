#include "frontend/opencl/OpenClDialect.h"

#include "frontend/SemaHooks.h"
#include "frontend/opencl/KernelDeclarations.h"

#include <clang/Basic/DiagnosticSema.h>
#include <clang/Sema/Lookup.h>
#include <clang/Sema/ParsedAttr.h>
#include <clang/Sema/Scope.h>
#include <clang/Sema/TemplateInstCallback.h>

using namespace clang;

namespace crosslane {
namespace {

/// Only a kernel may declare `local` variables, so a function that is annotated as one has Clang's
/// own mark while its body is read. A mark that stayed would change how it is called.
void lendKernelMark(FunctionDecl &function) {
  if (isAnnotatedKernel(function) && !function.hasAttr<DeviceKernelAttr>())
    function.addAttr(DeviceKernelAttr::CreateImplicit(function.getASTContext()));
}

/// Clang also wants those variables in the parser's outermost scope of a function. A template is
/// instantiated in the scope of the file, so that passes for one meanwhile.
class KernelInstances final : public TemplateInstantiationCallback {
public:
  void initialize(const Sema &) override {}
  void finalize(const Sema &) override {}

  void atTemplateBegin(const Sema &sema, const Sema::CodeSynthesisContext &step) override {
    auto *function = dyn_cast_or_null<FunctionDecl>(step.Entity);
    if (step.Kind != Sema::CodeSynthesisContext::TemplateInstantiation || !function ||
        !isAnnotatedKernel(*function) || current)
      return;
    lendKernelMark(*function);
    current = function;
    outerFlags = sema.getCurScope()->getFlags();
    sema.getCurScope()->setFlags(outerFlags | Scope::FnScope);
  }

  void atTemplateEnd(const Sema &sema, const Sema::CodeSynthesisContext &step) override {
    if (!current || step.Entity != current ||
        step.Kind != Sema::CodeSynthesisContext::TemplateInstantiation)
      return;
    sema.getCurScope()->setFlags(outerFlags);
    current = nullptr;
  }

private:
  const Decl *current = nullptr;
  unsigned outerFlags = 0;
};

bool haveSameParameters(const FunctionDecl &one, const FunctionDecl &other) {
  return llvm::equal(one.parameters(), other.parameters(), [&](auto *left, auto *right) {
    return one.getASTContext().hasSameUnqualifiedType(left->getType(), right->getType());
  });
}

} // namespace

/// Clang 22 crashes on a `kernel` that declares no function, as when "()" is forgotten.
HOOK(bool, refusesAttribute,
     (Sema * sema, const Decl *subject, const ParsedAttr &attribute, bool skipCount)) {
  if (attribute.getKind() != ParsedAttr::AT_DeviceKernel || isa<FunctionDecl>(subject))
    return refusesAttributeInClang(sema, subject, attribute, skipCount);
  sema->Diag(attribute.getLoc(), diag::err_attribute_wrong_decl_type_str)
      << attribute << /*isKeyword=*/true << "functions";
  return true;
}

void OpenClDialect::beforeSource(Sema &analyser) {
  sema = &analyser;
  sema->TemplateInstCallbacks.push_back(std::make_unique<KernelInstances>());
}

void OpenClDialect::afterDeclaration(Decl &declaration) {
  if (const FunctionDecl *function = declaration.getAsFunction())
    keepBuiltinsVisible(*function);
}

void OpenClDialect::beforeBody(FunctionDecl &function) {
  keepBuiltinsVisible(function);
  lendKernelMark(function);
}

void OpenClDialect::afterBody(FunctionDecl &function) {
  if (isAnnotatedKernel(function))
    function.dropAttr<DeviceKernelAttr>();
  // Clang makes no code for an inline kernel, nor for an inline function that it may not inline.
  if (isDeclaredKernel(function) && function.isInlined())
    for (FunctionDecl *declaration : function.redecls())
      declaration->setInlineSpecified(false);
  if (function.isInlined())
    function.dropAttr<NoInlineAttr>();
}

/// Clang declares a built-in only when its name is not found, so one overload would hide the rest.
void OpenClDialect::keepBuiltinsVisible(const FunctionDecl &overload) {
  const IdentifierInfo *name = overload.getIdentifier();
  const bool mayOverload = sema->getLangOpts().CPlusPlus || overload.hasAttr<OverloadableAttr>();
  if (!name || !mayOverload || !overload.getDeclContext()->isTranslationUnit() ||
      !overloadedNames.insert(name->getName()).second)
    return;
  LookupResult builtins(*sema, name, overload.getLocation(), Sema::LookupOrdinaryName);
  sema->LookupBuiltin(builtins);
  for (NamedDecl *found : builtins)
    if (auto *builtin = dyn_cast<FunctionDecl>(found);
        builtin && builtin->getBuiltinID() == 0 && !haveSameParameters(*builtin, overload)) {
      builtin->getDeclContext()->addDecl(builtin);
      sema->PushOnScopeChains(builtin, sema->TUScope, /*AddToContext=*/false);
    }
}

} // namespace crosslane
