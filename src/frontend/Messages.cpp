#include "frontend/Messages.h"

#include "frontend/Clang.h"

#include <clang/Frontend/TextDiagnosticPrinter.h>
#include <llvm/IR/DiagnosticHandler.h>
#include <llvm/IR/DiagnosticInfo.h>
#include <llvm/IR/DiagnosticPrinter.h>
#include <llvm/IR/LLVMContext.h>

using namespace clang;

namespace crosslane {
namespace {

class MessageRecorder final : public DiagnosticConsumer {
public:
  MessageRecorder(Transcript &transcript, DiagnosticOptions &options, ClangObserver *observer)
      : transcript(transcript), printer(stream, options), observer(observer) {
    stream.enable_colors(options.ShowColors);
  }

  void BeginSourceFile(const LangOptions &language, const Preprocessor *preprocessor) override {
    printer.BeginSourceFile(language, preprocessor);
  }

  void EndSourceFile() override { printer.EndSourceFile(); }

  void HandleDiagnostic(DiagnosticsEngine::Level level, const Diagnostic &info) override {
    DiagnosticConsumer::HandleDiagnostic(level, info);
    printer.HandleDiagnostic(level, info);
    std::string text = std::exchange(rendered, {});
    if (level == DiagnosticsEngine::Note && !transcript.messages.empty()) {
      transcript.messages.back().text += text;
      return;
    }
    if (observer && level >= DiagnosticsEngine::Error)
      observer->onError(info);
    transcript.messages.push_back({identityOf(info), std::move(text)});
  }

private:
  static std::string identityOf(const Diagnostic &info) {
    SmallString<128> identity;
    if (info.getLocation().isValid())
      identity = info.getLocation().printToString(info.getSourceManager());
    info.FormatDiagnostic(identity);
    return std::string(identity);
  }

  Transcript &transcript;
  std::string rendered;
  llvm::raw_string_ostream stream{rendered};
  TextDiagnosticPrinter printer;
  ClangObserver *observer;
};

class BackEndMessages final : public llvm::DiagnosticHandler {
public:
  explicit BackEndMessages(DiagnosticsEngine &diagnostics) : diagnostics(diagnostics) {}

  bool handleDiagnostics(const llvm::DiagnosticInfo &info) override {
    if (info.getSeverity() != llvm::DS_Error)
      return true;
    std::string text;
    llvm::raw_string_ostream stream(text);
    llvm::DiagnosticPrinterRawOStream printer(stream);
    info.print(printer);
    say(diagnostics, DiagnosticsEngine::Error, locationOf(info), StringRef(text).trim());
    return true;
  }

private:
  static SourceLocation locationOf(const llvm::DiagnosticInfo &info) {
    if (const auto *parsing = dyn_cast<llvm::DiagnosticInfoSrcMgr>(&info))
      return SourceLocation::getFromRawEncoding(parsing->getLocCookie());
    if (const auto *operands = dyn_cast<llvm::DiagnosticInfoInlineAsm>(&info))
      return SourceLocation::getFromRawEncoding(operands->getLocCookie());
    return {};
  }

  DiagnosticsEngine &diagnostics;
};

} // namespace

std::unique_ptr<DiagnosticConsumer>
recordMessages(Transcript &transcript, DiagnosticOptions &options, ClangObserver *observer) {
  return std::make_unique<MessageRecorder>(transcript, options, observer);
}

void forwardErrors(llvm::LLVMContext &context, DiagnosticsEngine &diagnostics) {
  context.setDiagnosticHandler(std::make_unique<BackEndMessages>(diagnostics));
}

void say(DiagnosticsEngine &diagnostics, DiagnosticsEngine::Level level, SourceLocation where,
         const Twine &text) {
  diagnostics.Report(where, diagnostics.getCustomDiagID(level, "%0")) << text.str();
}

} // namespace crosslane
