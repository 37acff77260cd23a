// Clang recurses as deep as the source nests, and would overflow its stack in the user's process.
#pragma once

namespace clang {
class Preprocessor;
}

namespace crosslane {

/// Enough for whatever `limitNesting` lets through. Pages are taken only as they are touched.
constexpr unsigned compilerStackBytes = 512U << 20;

/// Ends the parse that the caller is about to start with an error, where it gets too deep.
void limitNesting(clang::Preprocessor &preprocessor);

} // namespace crosslane
