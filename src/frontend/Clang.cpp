#include "frontend/Clang.h"

#include "frontend/Files.h"
#include "frontend/Nesting.h"
#include "frontend/ShiftJis.h"

#include <clang/AST/ASTContext.h>
#include <clang/AST/Attr.h>
#include <clang/AST/DeclCXX.h>
#include <clang/Basic/TargetInfo.h>
#include <clang/CodeGen/BackendUtil.h>
#include <clang/CodeGen/ModuleBuilder.h>
#include <clang/Driver/CreateInvocationFromArgs.h>
#include <clang/Frontend/CompilerInstance.h>
#include <clang/Frontend/FrontendAction.h>
#include <clang/Frontend/MultiplexConsumer.h>
#include <clang/Frontend/TextDiagnosticPrinter.h>
#include <clang/Frontend/Utils.h>
#include <clang/Lex/Preprocessor.h>
#include <clang/Lex/PreprocessorOptions.h>
#include <clang/Sema/SemaConsumer.h>
#include <llvm/IR/DiagnosticHandler.h>
#include <llvm/IR/DiagnosticInfo.h>
#include <llvm/IR/DiagnosticPrinter.h>
#include <llvm/IR/LLVMContext.h>
#include <llvm/Support/TargetSelect.h>
#include <llvm/Support/thread.h>

#include <mutex>

using namespace clang;

namespace crosslane {
namespace {

/// Renders diagnostics as Clang would, into a transcript.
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
      observer->onError(info, text);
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

struct DependencyRecorder final : DependencyCollector {
  bool needSystemDependencies() override { return true; }
};

std::shared_ptr<CompilerInvocation> invokeDirectly(ArrayRef<const char *> words,
                                                   DiagnosticsEngine &diagnostics) {
  auto invocation = std::make_shared<CompilerInvocation>();
  CompilerInvocation::CreateFromArgs(*invocation, words.drop_front(), diagnostics);
  return invocation;
}

std::shared_ptr<CompilerInvocation> parseArguments(const ClangJob &job, Transcript &transcript) {
  std::vector<const char *> words = {"clang"};
  for (const std::string &argument : job.arguments)
    words.push_back(argument.c_str());
  const std::string path = job.path.starts_with('-') ? "./" + job.path : job.path;
  words.push_back(path.c_str());

  const std::unique_ptr<DiagnosticOptions> options = CreateAndPopulateDiagOpts(words);
  MessageRecorder recorder(transcript, *options, nullptr);
  const auto diagnostics = CompilerInstance::createDiagnostics(
      *llvm::vfs::getRealFileSystem(), *options, &recorder, /*ShouldOwnClient=*/false);
  std::shared_ptr<CompilerInvocation> invocation =
      job.skipsDriver ? invokeDirectly(words, *diagnostics)
                      : createInvocation(words, {.Diags = diagnostics});
  if (!invocation || diagnostics->hasErrorOccurred())
    return nullptr;

  // The driver expects the process to end with the compile.
  invocation->getFrontendOpts().DisableFree = false;
  invocation->getCodeGenOpts().DisableFree = false;
  // This skips nothing, but makes the parser ask before each body.
  invocation->getFrontendOpts().SkipFunctionBodies = job.observer != nullptr;
  for (const auto &[name, text] : job.replacedFiles)
    invocation->getPreprocessorOpts().addRemappedFile(
        name, mendShiftJisComments(llvm::MemoryBuffer::getMemBuffer(text, name)).release());
  return invocation;
}

Transcript run(const ClangJob &job, FrontendAction &action) {
  Transcript transcript;
  const std::shared_ptr<CompilerInvocation> invocation = parseArguments(job, transcript);
  if (!invocation)
    return transcript;

  MessageRecorder recorder(transcript, invocation->getDiagnosticOpts(), job.observer);
  const auto dependencies = std::make_shared<DependencyRecorder>();
  CompilerInstance compiler(invocation);
  compiler.setVirtualFileSystem(createFileSystem(job.embeddedFiles, transcript.absentPaths));
  compiler.createDiagnostics(&recorder, /*ShouldOwnClient=*/false);
  compiler.setVerboseOutputStream(std::make_unique<llvm::raw_null_ostream>());
  compiler.addDependencyCollector(dependencies);
  transcript.succeeded = compiler.ExecuteAction(action);
  transcript.dependencies = dependencies->getDependencies();
  return transcript;
}

void say(DiagnosticsEngine &diagnostics, DiagnosticsEngine::Level level, SourceLocation where,
         StringRef text) {
  diagnostics.Report(where, diagnostics.getCustomDiagID(level, "%0")) << text;
}

/// Left to itself, LLVM prints an error in inline assembly and ends the process.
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

class BodyAnnouncer final : public SemaConsumer {
public:
  explicit BodyAnnouncer(ClangObserver *observer) : observer(observer) {}

  void InitializeSema(Sema &sema) override { observer->beforeSource(sema); }

  bool shouldSkipFunctionBody(Decl *declaration) override {
    if (FunctionDecl *function = declaration->getAsFunction())
      observer->beforeBody(*function);
    return false;
  }

  bool HandleTopLevelDecl(DeclGroupRef declarations) override {
    for (Decl *declaration : declarations) {
      observer->afterDeclaration(*declaration);
      announceBodies(*declaration);
    }
    return true;
  }

  void HandleInlineFunctionDefinition(FunctionDecl *function) override {
    announceBodies(*function);
  }

private:
  void announceBodies(Decl &declaration) {
    auto *function = dyn_cast<FunctionDecl>(&declaration);
    if (function && function->doesThisDeclarationHaveABody())
      observer->afterBody(*function);
    if (isa<NamespaceDecl, LinkageSpecDecl>(declaration))
      for (Decl *member : cast<DeclContext>(declaration).decls())
        announceBodies(*member);
  }

  ClangObserver *observer;
};

/// Clang gives debug information to definitions alone, and an `extern __shared__` array has none.
class DynamicSharedDescriber final : public ASTConsumer {
public:
  explicit DynamicSharedDescriber(CodeGenerator &generator) : generator(generator) {}

  bool HandleTopLevelDecl(DeclGroupRef declarations) override {
    for (Decl *declaration : declarations)
      collect(*declaration);
    return true;
  }

  void HandleInlineFunctionDefinition(FunctionDecl *function) override { collect(*function); }

  void HandleTranslationUnit(ASTContext &context) override {
    if (!context.getDiagnostics().hasErrorOccurred())
      for (VarDecl *variable : variables)
        if (variable->isUsed())
          generator.CompleteExternalDeclaration(variable);
  }

private:
  void collect(Decl &declaration) {
    if (declaration.isTemplated())
      return;
    auto *variable = dyn_cast<VarDecl>(&declaration);
    if (variable && variable->hasExternalStorage() && variable->hasAttr<CUDASharedAttr>())
      variables.push_back(variable);
    if (isa<FunctionDecl, NamespaceDecl, LinkageSpecDecl>(declaration))
      for (Decl *member : cast<DeclContext>(declaration).decls())
        collect(*member);
  }

  CodeGenerator &generator;
  std::vector<VarDecl *> variables;
};

class GenerateAction final : public ASTFrontendAction, public GeneratedUnit {
public:
  GenerateAction(ClangObserver *observer, llvm::function_ref<void(GeneratedUnit &)> finish)
      : observer(observer), finish(finish) {}

  llvm::Module &module() override { return *generator->GetModule(); }

  const Decl *declarationOf(std::string_view symbol) override {
    return generator->GetDeclForMangledName(symbol);
  }

  void report(const Problem &problem) override { tell(DiagnosticsEngine::Error, problem); }
  void warn(const Problem &problem) override { tell(DiagnosticsEngine::Warning, problem); }

  void tell(DiagnosticsEngine::Level level, const Problem &problem) {
    CompilerInstance &compiler = getCompilerInstance();
    const auto &[path, line, column] = problem.where;
    SourceLocation where;
    if (const auto file = compiler.getFileManager().getOptionalFileRef(path); file && line != 0)
      where = compiler.getSourceManager().translateFileLineCol(*file, line, std::max(column, 1U));
    // A #line directive can name a file that was never read.
    const std::string place =
        where.isValid() || path.empty() ? "" : path + ":" + std::to_string(line) + ": ";
    say(compiler.getDiagnostics(), level, where, place + problem.text);
  }

  std::string emitObject() override {
    static std::once_flag once;
    std::call_once(once, [] {
      llvm::InitializeNativeTarget();
      llvm::InitializeNativeTargetAsmPrinter();
      llvm::InitializeNativeTargetAsmParser();
    });
    CompilerInstance &compiler = getCompilerInstance();
    SmallString<0> object;
    emitBackendOutput(compiler, compiler.getCodeGenOpts(),
                      compiler.getTarget().getDataLayoutString(), &module(), Backend_EmitObj,
                      compiler.getFileManager().getVirtualFileSystemPtr(),
                      std::make_unique<llvm::raw_svector_ostream>(object));
    return std::string(object);
  }

private:
  std::unique_ptr<ASTConsumer> CreateASTConsumer(CompilerInstance &compiler,
                                                 StringRef file) override {
    context.setDiagnosticHandler(std::make_unique<BackEndMessages>(compiler.getDiagnostics()));
    std::unique_ptr<CodeGenerator> created = CreateLLVMCodeGen(compiler, file, context);
    generator = created.get();
    std::vector<std::unique_ptr<ASTConsumer>> consumers;
    if (observer)
      consumers.push_back(std::make_unique<BodyAnnouncer>(observer));
    if (compiler.getLangOpts().CUDAIsDevice)
      consumers.push_back(std::make_unique<DynamicSharedDescriber>(*generator));
    consumers.push_back(std::move(created));
    return std::make_unique<MultiplexConsumer>(std::move(consumers));
  }

  void ExecuteAction() override {
    limitNesting(getCompilerInstance().getPreprocessor());
    if (!observer || !observer->parse(getCompilerInstance()))
      ASTFrontendAction::ExecuteAction();
    if (!getCompilerInstance().getDiagnostics().hasErrorOccurred())
      finish(*this);
  }

  ClangObserver *observer;
  llvm::function_ref<void(GeneratedUnit &)> finish;
  llvm::LLVMContext context;
  CodeGenerator *generator = nullptr;
};

class PreprocessAction final : public PreprocessorFrontendAction {
public:
  explicit PreprocessAction(llvm::function_ref<void(CompilerInstance &)> body) : body(body) {}

private:
  void ExecuteAction() override { body(getCompilerInstance()); }

  llvm::function_ref<void(CompilerInstance &)> body;
};

struct IncludeWatcher final : PPCallbacks {
  IncludeWatcher(const SourceManager &sources, StringRef prefix, bool &seen)
      : sources(sources), prefix(prefix), seen(seen) {}

  void InclusionDirective(SourceLocation where, const Token &, StringRef name, bool,
                          CharSourceRange, OptionalFileEntryRef, StringRef, StringRef,
                          const Module *, bool, SrcMgr::CharacteristicKind) override {
    seen |= name.starts_with(prefix) && !sources.isInSystemHeader(where);
  }

  const SourceManager &sources;
  StringRef prefix;
  bool &seen;
};

} // namespace

SourcePosition positionOf(const Decl &declaration) {
  const SourceManager &sources = declaration.getASTContext().getSourceManager();
  const PresumedLoc where = sources.getPresumedLoc(declaration.getLocation());
  if (where.isInvalid())
    return {};
  return {where.getFilename(), where.getLine(), where.getColumn()};
}

Transcript generateCode(const ClangJob &job, llvm::function_ref<void(GeneratedUnit &)> finish) {
  GenerateAction action(job.observer, finish);
  return run(job, action);
}

Transcript preprocess(const ClangJob &job, std::string &output) {
  const auto print = [&](CompilerInstance &compiler) {
    PreprocessorOutputOptions options = compiler.getPreprocessorOutputOpts();
    options.ShowCPP = true;
    llvm::raw_string_ostream stream(output);
    DoPrintPreprocessedInput(compiler.getPreprocessor(), &stream, options);
  };
  PreprocessAction action(print);
  return run(job, action);
}

bool includesHeader(const ClangJob &job, std::string_view namePrefix) {
  bool seen = false;
  const auto scan = [&](CompilerInstance &compiler) {
    Preprocessor &preprocessor = compiler.getPreprocessor();
    preprocessor.addPPCallbacks(
        std::make_unique<IncludeWatcher>(compiler.getSourceManager(), namePrefix, seen));
    preprocessor.IgnorePragmas();
    preprocessor.EnterMainSourceFile();
    Token token;
    do
      preprocessor.LexUnexpandedToken(token);
    while (!seen && token.isNot(tok::eof));
  };
  PreprocessAction action(scan);
  run(job, action);
  return seen;
}

void runOnCompilerThreads(const std::vector<std::function<void()>> &tasks) {
  std::vector<llvm::thread> threads;
  threads.reserve(tasks.size());
  for (const std::function<void()> &task : tasks)
    threads.emplace_back(std::optional(compilerStackBytes), task);
  for (llvm::thread &thread : threads)
    thread.join();
}

} // namespace crosslane
