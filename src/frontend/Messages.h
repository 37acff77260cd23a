// How what Clang, LLVM and we have to say of a source gets into a transcript.
#pragma once

#include "frontend/Transcript.h"

#include <clang/Basic/Diagnostic.h>

namespace llvm {
class LLVMContext;
} // namespace llvm

namespace crosslane {

class ClangObserver;

/// Renders diagnostics as Clang would, into the transcript. The observer may be null.
std::unique_ptr<clang::DiagnosticConsumer>
recordMessages(Transcript &transcript, clang::DiagnosticOptions &options, ClangObserver *observer);

/// Left to itself, LLVM prints an error in inline assembly and ends the process.
void forwardErrors(llvm::LLVMContext &context, clang::DiagnosticsEngine &diagnostics);

void say(clang::DiagnosticsEngine &diagnostics, clang::DiagnosticsEngine::Level level,
         clang::SourceLocation where, const llvm::Twine &text);

} // namespace crosslane
