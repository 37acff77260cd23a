// Clang recurses as deep as the source nests, and would overflow its stack in the user's process.
#pragma once

namespace clang {
class Preprocessor;
}

namespace crosslane {

/// Ends the parse that the caller is about to start with an error, where it gets too deep for the
/// stack of this compiler thread.
class NestingLimit {
public:
  /// It holds for this thread's parse, while it lives.
  explicit NestingLimit(clang::Preprocessor &preprocessor);
  NestingLimit(const NestingLimit &) = delete;
  NestingLimit &operator=(const NestingLimit &) = delete;
  ~NestingLimit();

private:
  clang::Preprocessor &preprocessor;
};

} // namespace crosslane
