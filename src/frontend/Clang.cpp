#include "frontend/Clang.h"

#include "frontend/CompilerThreads.h"
#include "frontend/Files.h"
#include "frontend/Messages.h"
#include "frontend/Nesting.h"
#include "frontend/ShiftJis.h"

#include <clang/AST/ASTContext.h>
#include <clang/AST/DeclCXX.h>
#include <clang/Basic/TargetInfo.h>
#include <clang/CodeGen/BackendUtil.h>
#include <clang/CodeGen/ModuleBuilder.h>
#include <clang/Driver/CreateInvocationFromArgs.h>
#include <clang/Frontend/CompilerInstance.h>
#include <clang/Frontend/FrontendAction.h>
#include <clang/Frontend/MultiplexConsumer.h>
#include <clang/Frontend/Utils.h>
#include <clang/Lex/Preprocessor.h>
#include <clang/Lex/PreprocessorOptions.h>
#include <clang/Sema/SemaConsumer.h>
#include <llvm/IR/LLVMContext.h>
#include <llvm/Support/TargetSelect.h>

#include <filesystem>
#include <mutex>

using namespace clang;

namespace crosslane {
namespace {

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
  const auto recorder = recordMessages(transcript, *options, nullptr);
  const auto diagnostics = CompilerInstance::createDiagnostics(
      *llvm::vfs::getRealFileSystem(), *options, recorder.get(), /*ShouldOwnClient=*/false);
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

/// Clang also lists the files that are on no disk.
std::vector<std::string> filesOnDisk(std::vector<std::string> paths, const ClangJob &job) {
  std::set<std::filesystem::path> embedded;
  for (const auto &[name, text] : job.embeddedFiles)
    embedded.insert(std::filesystem::path(name).lexically_normal());
  if (!embedded.empty())
    std::erase_if(paths, [&](const std::filesystem::path &path) {
      return embedded.contains(path.lexically_normal());
    });
  return paths;
}

Transcript run(const ClangJob &job, FrontendAction &action) {
  Transcript transcript;
  const std::shared_ptr<CompilerInvocation> invocation = parseArguments(job, transcript);
  if (!invocation)
    return transcript;

  const auto recorder = recordMessages(transcript, invocation->getDiagnosticOpts(), job.observer);
  const auto dependencies = std::make_shared<DependencyRecorder>();
  CompilerInstance compiler(invocation);
  compiler.setVirtualFileSystem(createFileSystem(job.embeddedFiles, transcript.absentPaths));
  compiler.createDiagnostics(recorder.get(), /*ShouldOwnClient=*/false);
  compiler.setVerboseOutputStream(std::make_unique<llvm::raw_null_ostream>());
  compiler.addDependencyCollector(dependencies);
  transcript.succeeded = compiler.ExecuteAction(action);
  transcript.dependencies = filesOnDisk(dependencies->getDependencies(), job);
  return transcript;
}

class Announcer final : public SemaConsumer {
public:
  Announcer(ClangObserver *observer, ASTConsumer &generator)
      : observer(observer), generator(generator) {}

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

  void HandleTranslationUnit(ASTContext &context) override {
    if (!context.getDiagnostics().hasErrorOccurred())
      observer->afterSource(generator);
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
  ASTConsumer &generator;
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
    forwardErrors(context, compiler.getDiagnostics());
    std::unique_ptr<CodeGenerator> created = CreateLLVMCodeGen(compiler, file, context);
    generator = created.get();
    std::vector<std::unique_ptr<ASTConsumer>> consumers;
    if (observer)
      consumers.push_back(std::make_unique<Announcer>(observer, *generator));
    consumers.push_back(std::move(created));
    return std::make_unique<MultiplexConsumer>(std::move(consumers));
  }

  void ExecuteAction() override {
    const NestingLimit limit(getCompilerInstance().getPreprocessor());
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

Transcript runPreprocessor(const ClangJob &job, llvm::function_ref<void(CompilerInstance &)> body) {
  PreprocessAction action(body);
  return run(job, action);
}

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

SourceBuild buildOnOwnThread(llvm::function_ref<Transcript(std::string &output)> build) {
  std::string output;
  Transcript transcript;
  if (llvm::Error error = runOnCompilerThreads({[&] { transcript = build(output); }}))
    return {.diagnostics = errorLine(std::move(error))};
  return summarise({transcript}, std::move(output));
}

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

SourceBuild buildSource(const ClangJob &job,
                        llvm::function_ref<std::string(GeneratedUnit &)> finish) {
  return buildOnOwnThread([&](std::string &output) {
    return generateCode(job, [&](GeneratedUnit &unit) { output = finish(unit); });
  });
}

SourceBuild preprocess(const ClangJob &job) {
  return buildOnOwnThread([&](std::string &output) {
    return runPreprocessor(job, [&](CompilerInstance &compiler) {
      PreprocessorOutputOptions options = compiler.getPreprocessorOutputOpts();
      options.ShowCPP = true;
      llvm::raw_string_ostream stream(output);
      DoPrintPreprocessedInput(compiler.getPreprocessor(), &stream, options);
    });
  });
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
  // Whatever goes wrong here does so again in the compile, which reports it.
  consumeError(runOnCompilerThreads({[&] { runPreprocessor(job, scan); }}));
  return seen;
}

} // namespace crosslane
