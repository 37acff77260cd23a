// Clang recurses as deep as the source nests, and would overflow its stack in the user's process.
#pragma once

namespace clang {
class Preprocessor;
}

namespace crosslane {

/// Ends the parse that the caller is about to start with an error, where it gets too deep for the
/// stack of this compiler thread.
void limitNesting(clang::Preprocessor &preprocessor);

} // namespace crosslane
