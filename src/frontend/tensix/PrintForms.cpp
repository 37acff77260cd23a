#include "frontend/tensix/PrintForms.h"

#include <clang/Lex/MacroArgs.h>
#include <clang/Lex/Preprocessor.h>
#include <clang/Sema/Sema.h>

using namespace clang;

namespace crosslane::tensix {
namespace {

class Chooser final : public PPCallbacks {
public:
  explicit Chooser(Preprocessor &preprocessor) : preprocessor(preprocessor) {}

  void MacroExpands(const Token &name, const MacroDefinition & /*definition*/,
                    SourceRange /*range*/, const MacroArgs *arguments) override {
    if (name.getIdentifierInfo()->getName() != "__CROSSLANE_PRINT")
      return;
    const bool isFormat = arguments->getUnexpArgument(0)->is(tok::string_literal);
    preprocessor.appendDefMacroDirective(
        preprocessor.getIdentifierInfo("__CROSSLANE_PRINT_FORM"),
        preprocessor.getMacroInfo(
            preprocessor.getIdentifierInfo(isFormat ? "DEVICE_PRINT" : "__CROSSLANE_AS_WRITTEN")));
  }

private:
  Preprocessor &preprocessor;
};

} // namespace

void PrintForms::beforeSource(Sema &sema) {
  sema.getPreprocessor().addPPCallbacks(std::make_unique<Chooser>(sema.getPreprocessor()));
}

} // namespace crosslane::tensix
