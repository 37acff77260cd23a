// Runs Clang in this process. Its headers are slow to compile, so they stay behind this one.
#pragma once

#include "frontend/Transcript.h"
#include "ir/Problem.h"

#include <llvm/ADT/STLFunctionalExtras.h>

#include <map>

namespace clang {
class ASTConsumer;
class CompilerInstance;
class Decl;
class Diagnostic;
class FunctionDecl;
class Sema;
} // namespace clang

namespace llvm {
class Module;
} // namespace llvm

namespace crosslane {

/// A language's part in a run of Clang.
class ClangObserver {
public:
  virtual ~ClangObserver() = default;
  /// Whether it has read the source itself, in place of Clang's own loop.
  virtual bool parse(clang::CompilerInstance &) { return false; }
  virtual void beforeSource(clang::Sema &) {}
  /// Called for each of the source's outermost declarations.
  virtual void afterDeclaration(clang::Decl &) {}
  /// Called when a function's declaration has been read, and its body is next.
  virtual void beforeBody(clang::FunctionDecl &) {}
  /// Called when a function has been read or instantiated, before its code is made.
  virtual void afterBody(clang::FunctionDecl &) {}
  /// Called when a source without errors has been read, before the last of its code is made.
  virtual void afterSource(clang::ASTConsumer & /*generator*/) {}
  virtual void onError(const clang::Diagnostic &) {}
};

struct ClangJob {
  /// The driver's arguments, without the program's name or the source.
  std::vector<std::string> arguments;
  std::string path;
  /// Text to read in place of these files' own.
  std::map<std::string, std::string> replacedFiles;
  ClangObserver *observer = nullptr;
  /// Files that are on no disk, by their paths.
  std::map<std::string, std::string_view> embeddedFiles;
  /// Whether the arguments are already those of `clang -cc1`.
  bool skipsDriver = false;
};

/// A source without errors, as Clang holds it after making IR and before optimising.
class GeneratedUnit {
public:
  virtual ~GeneratedUnit() = default;
  virtual llvm::Module &module() = 0;
  /// Null for a symbol that the compiler made up.
  virtual const clang::Decl *declarationOf(std::string_view symbol) = 0;
  /// Fails the run.
  virtual void report(const Problem &problem) = 0;
  virtual void warn(const Problem &problem) = 0;
  /// Optimises the module as the arguments ask, and makes a host object of it.
  virtual std::string emitObject() = 0;
};

SourcePosition positionOf(const clang::Decl &declaration);

/// Calls `finish` unless the source has errors. The caller must be on a compiler thread.
Transcript generateCode(const ClangJob &job, llvm::function_ref<void(GeneratedUnit &)> finish);

// The rest start that thread themselves.

/// For a source that takes one run. Its output is what `finish` gives.
SourceBuild buildSource(const ClangJob &job,
                        llvm::function_ref<std::string(GeneratedUnit &)> finish);

SourceBuild preprocess(const ClangJob &job);

/// Whether the source, or one of the user's headers, includes a header whose name starts so.
bool includesHeader(const ClangJob &job, std::string_view namePrefix);

} // namespace crosslane
