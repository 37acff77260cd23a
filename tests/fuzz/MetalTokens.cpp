// Any text becomes tokens that end with the file's end, and with no other.
#include "frontend/metal/TokenRewriter.h"

#include <clang/Basic/DiagnosticOptions.h>
#include <clang/Basic/TargetInfo.h>
#include <clang/Lex/HeaderSearch.h>
#include <clang/Lex/HeaderSearchOptions.h>
#include <clang/Lex/ModuleLoader.h>
#include <clang/Lex/Preprocessor.h>
#include <clang/Lex/PreprocessorOptions.h>
#include <llvm/Support/VirtualFileSystem.h>

using namespace clang;

namespace crosslane {

extern "C" int LLVMFuzzerTestOneInput(const char *data, size_t size) {
  const StringRef text(data, size);
  if (text.contains("__debug")) // Clang's pragma that crashes on purpose.
    return -1;
  DiagnosticOptions reporting;
  DiagnosticsEngine diagnostics(DiagnosticIDs::create(), reporting, new IgnoringDiagConsumer);
  FileManager files({}, llvm::makeIntrusiveRefCnt<llvm::vfs::InMemoryFileSystem>());
  SourceManager sources(diagnostics, files);
  sources.setMainFileID(sources.createFileID(llvm::MemoryBuffer::getMemBufferCopy(text)));
  TargetOptions machine{.Triple = "nvptx64-nvidia-cuda"};
  const IntrusiveRefCntPtr<TargetInfo> target = TargetInfo::CreateTargetInfo(diagnostics, machine);
  LangOptions language;
  std::vector<std::string> includes;
  LangOptions::setLangDefaults(language, Language::CXX, target->getTriple(), includes,
                               LangStandard::lang_cxx17);
  const HeaderSearchOptions searching;
  HeaderSearch headers(searching, sources, diagnostics, language, target.get());
  TrivialModuleLoader modules;
  const PreprocessorOptions preprocessing;
  Preprocessor preprocessor(preprocessing, diagnostics, language, sources, headers, modules);
  preprocessor.Initialize(*target);
  preprocessor.EnterMainSourceFile();

  const std::vector<Token> tokens = rewriteMetal(preprocessor).tokens;
  const auto end = llvm::find_if(tokens, [](const Token &token) { return token.is(tok::eof); });
  if (tokens.end() - end != 1)
    std::abort();
  return 0;
}

} // namespace crosslane
