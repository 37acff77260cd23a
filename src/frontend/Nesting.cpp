#include "frontend/Nesting.h"

#include "frontend/CompilerThreads.h"
#include "frontend/Messages.h"
#include "frontend/SemaHooks.h"

#include <clang/Lex/Preprocessor.h>
#include <clang/Sema/Ownership.h>

namespace clang {
class Scope;
class Sema;
} // namespace clang

using namespace clang;

namespace crosslane {
namespace {

/// On a full stack. The parser takes `a + b + c` in a loop, but its tree is as deep as it is long.
constexpr size_t longestExpression = 200'000;

uintptr_t stackPosition() { return reinterpret_cast<uintptr_t>(__builtin_frame_address(0)); }

/// Counts the operators and brackets of the expression at hand. Of the items of a list or a block,
/// only the longest counts, as they lie side by side in the tree.
class ExpressionLength {
public:
  [[nodiscard]] size_t get() const { return length + commaOperators; }

  void addToken(const Token &token) {
    const bool isPunctuation = tok::getPunctuatorSpelling(token.getKind()) != nullptr;
    // A block ends its statement or declaration, where the braces of `T{} + 1` do not.
    if (std::exchange(followsBrace, token.is(tok::r_brace)) &&
        (!isPunctuation || token.isOneOf(tok::l_square, tok::l_brace)))
      endItem();
    if (token.is(tok::semi))
      commaOperators = 0;

    if (token.isOneOf(tok::semi, tok::comma))
      endItem();
    else if (isPunctuation)
      ++length;
    if (token.isOneOf(tok::l_paren, tok::l_square, tok::l_brace))
      brackets.push_back({.start = length});
    else if (token.isOneOf(tok::r_paren, tok::r_square, tok::r_brace) && brackets.size() > 1)
      length = std::max(length, brackets.pop_back_val().longest);
  }

  /// Tokens cannot tell one from the comma of a list.
  void addCommaOperator() { ++commaOperators; }

private:
  struct Bracket {
    size_t start = 0;
    size_t longest = 0;
  };

  void endItem() {
    Bracket &bracket = brackets.back();
    bracket.longest = std::max(bracket.longest, std::exchange(length, bracket.start));
  }

  /// Those that are open, after one for the whole file.
  SmallVector<Bracket> brackets = {Bracket()};
  size_t length = 0;
  size_t commaOperators = 0;
  bool followsBrace = false;
};

class NestingWatcher {
public:
  explicit NestingWatcher(DiagnosticsEngine &diagnostics) : diagnostics(diagnostics) {}

  void count(const Token &token) { length.addToken(token); }

  /// The end of the file is all that stops the parser.
  void stopIfRefused(Token &token) {
    const SourceLocation where = token.getLocation();
    if (!refuses(where))
      return;
    token.startToken();
    token.setKind(tok::eof);
    token.setLocation(where);
  }

  bool refusesCommaOperator(SourceLocation where) {
    length.addCommaOperator();
    return refuses(where);
  }

private:
  bool refuses(SourceLocation where) {
    if (length.get() > mostLength)
      refuse(where,
             "an expression may have at most " + Twine(mostLength) + " operators and brackets");
    else if (start - stackPosition() > mostParserBytes)
      refuse(where, "statements or expressions nest too deeply here");
    return hasRefused;
  }

  void refuse(SourceLocation where, const Twine &text) {
    if (!std::exchange(hasRefused, true))
      say(diagnostics, DiagnosticsEngine::Fatal, where, text);
  }

  DiagnosticsEngine &diagnostics;
  const size_t mostLength = longestExpression * compilerStackBytes() / fullStackBytes;
  const uintptr_t mostParserBytes = compilerStackBytes() / 16;
  /// Above every frame of the parser's.
  const uintptr_t start = stackPosition() + 65536;
  ExpressionLength length;
  bool hasRefused = false;
};

/// Of this thread's parse.
thread_local std::optional<NestingWatcher> watcher;

} // namespace

HOOK(ExprResult, combineOperands,
     (Sema * sema, Scope *scope, SourceLocation where, tok::TokenKind kind, Expr *left,
      Expr *right)) {
  // Without its left side, the tree stops growing.
  if (kind == tok::comma && watcher && watcher->refusesCommaOperator(where))
    return right;
  return combineOperandsInClang(sema, scope, where, kind, left, right);
}

// The token watcher does not see a method's body again when the parser comes back to it.
HOOK(void, readToken, (Preprocessor * preprocessor, Token &token)) {
  readTokenInClang(preprocessor, token);
  if (token.getFlag(Token::IsReinjected) && watcher)
    watcher->stopIfRefused(token);
}

NestingLimit::NestingLimit(Preprocessor &preprocessor) : preprocessor(preprocessor) {
  NestingWatcher &own = watcher.emplace(preprocessor.getDiagnostics());
  preprocessor.setTokenWatcher([&own](const Token &token) {
    own.count(token);
    own.stopIfRefused(const_cast<Token &>(token)); // It is the parser's own.
  });
}

NestingLimit::~NestingLimit() {
  preprocessor.setTokenWatcher(nullptr);
  watcher.reset();
}

} // namespace crosslane
