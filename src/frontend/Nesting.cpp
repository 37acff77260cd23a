#include "frontend/Nesting.h"

#include <clang/Lex/Preprocessor.h>

using namespace clang;

namespace crosslane {
namespace {

constexpr uintptr_t mostParserBytes = compilerStackBytes / 16;
/// The parser takes `a + b + c` in a loop, but its tree is as deep as it is long.
constexpr unsigned longestExpression = 200'000;

uintptr_t stackPosition() { return reinterpret_cast<uintptr_t>(__builtin_frame_address(0)); }

class NestingWatcher {
public:
  explicit NestingWatcher(DiagnosticsEngine &diagnostics) : diagnostics(diagnostics) {}

  void operator()(const Token &token) {
    if (token.isOneOf(tok::semi, tok::comma, tok::l_brace, tok::r_brace))
      length = 0;
    else if (tok::getPunctuatorSpelling(token.getKind()))
      ++length;
    if (length > longestExpression)
      refuse(token, "an expression may have at most " + Twine(longestExpression) +
                        " operators and brackets");
    else if (start - stackPosition() > mostParserBytes)
      refuse(token, "statements or expressions nest too deeply here");
    // The token is the parser's own, and the end of the file is all that stops it.
    if (hasRefused) {
      Token end;
      end.startToken();
      end.setKind(tok::eof);
      end.setLocation(token.getLocation());
      const_cast<Token &>(token) = end;
    }
  }

private:
  void refuse(const Token &token, const Twine &text) {
    if (!std::exchange(hasRefused, true))
      diagnostics.Report(token.getLocation(),
                         diagnostics.getCustomDiagID(DiagnosticsEngine::Fatal, "%0"))
          << text.str();
  }

  DiagnosticsEngine &diagnostics;
  /// Above every frame of the parser's.
  uintptr_t start = stackPosition() + 65536;
  unsigned length = 0;
  bool hasRefused = false;
};

} // namespace

void limitNesting(Preprocessor &preprocessor) {
  preprocessor.setTokenWatcher(NestingWatcher(preprocessor.getDiagnostics()));
}

} // namespace crosslane
