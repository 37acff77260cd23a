#include "frontend/metal/TokenRewriter.h"

#include "frontend/Messages.h"
#include "ir/Operations.h"

#include <clang/Lex/Preprocessor.h>
#include <llvm/Support/FormatVariadic.h>
#include <set>

using namespace clang;

namespace crosslane {
namespace {

constexpr llvm::StringLiteral standardAttributes[] = {
    "deprecated", "fallthrough", "likely", "maybe_unused", "nodiscard", "noreturn", "unlikely"};

/// Whose strings are no pointers to constant memory.
constexpr llvm::StringLiteral takersOfPlainText[] = {
    "static_assert", "_Static_assert", "asm", "__asm", "__asm__", "__attribute__"};

StringRef nameOf(const Token &token) {
  return !token.isAnnotation() && token.getIdentifierInfo() ? token.getIdentifierInfo()->getName()
                                                            : "";
}

std::optional<AddressSpace> spaceNamed(StringRef name) {
  return llvm::StringSwitch<std::optional<AddressSpace>>(name)
      .Case("thread", GenericSpace)
      .Case("device", GlobalSpace)
      .Case("threadgroup", SharedSpace)
      .Case("constant", ConstantSpace)
      .Default(std::nullopt);
}

bool isSwizzle(StringRef name) {
  return name.size() >= 2 && name.size() <= 4 &&
         (name.find_first_not_of("xyzw") == StringRef::npos ||
          name.find_first_not_of("rgba") == StringRef::npos);
}

/// The getter's result is const, or `v.xy[0] = 1` would compile and be lost.
std::string declareSwizzle(StringRef name) {
  std::string values, assignments;
  for (const auto [index, letter] : llvm::enumerate(name)) {
    const char member = "xyzw"[StringRef("xyzwrgba").find(letter) % 4];
    values += llvm::formatv("{0}this->{1}", index == 0 ? "" : ",", member);
    assignments += llvm::formatv("this->{0} = __new.{1};", member, "xyzw"[index]);
  }
  if (std::set(name.begin(), name.end()).size() != name.size())
    assignments = "static_assert(_N == 0, \"a swizzle that repeats a component cannot be set\");";
  return llvm::formatv(
      "__declspec(property(get = __get_{0}, put = __put_{0})) vec<_T, {1}> {0};"
      "constexpr const vec<_T, {1}> __get_{0}() const {{ return vec<_T, {1}>({2}); }"
      "constexpr void __put_{0}(vec<_T, {1}> __new) {{ {3} }",
      name, name.size(), values, assignments);
}

class Rewriter {
public:
  explicit Rewriter(Preprocessor &preprocessor) : preprocessor(preprocessor) {
    do
      preprocessor.Lex(source.emplace_back());
    while (source.back().isNot(tok::eof));
    for (const auto &[before, token] : llvm::zip(source, llvm::drop_begin(source)))
      if (before.isOneOf(tok::period, tok::arrow) && isSwizzle(nameOf(token)))
        swizzles.insert(nameOf(token));
  }

  RewrittenSource run() {
    result.tokens.reserve(source.size() + (source.size() / 4));
    for (; next < source.size(); ++next)
      rewrite(source[next]);
    return std::move(result);
  }

private:
  const Token &at(size_t index) const { return source[std::min(index, source.size() - 1)]; }
  void keep(const Token &token) { result.tokens.push_back(token); }

  /// Adds the tokens of the text, in the place of the one at hand.
  void emit(StringRef text) {
    const auto [entry, isNew] = lexed.try_emplace(text);
    if (isNew)
      entry->second = lex(text);
    for (Token token : entry->second) {
      token.setLocation(at(next).getLocation());
      keep(token);
    }
  }

  std::vector<Token> lex(StringRef text) {
    // Literals point into it until the end of the parse.
    const StringRef kept = llvm::StringSaver(preprocessor.getPreprocessorAllocator()).save(text);
    Lexer lexer({}, preprocessor.getLangOpts(), kept.begin(), kept.begin(), kept.end());
    std::vector<Token> tokens;
    for (Token token; lexer.LexFromRawLexer(token), token.isNot(tok::eof); tokens.push_back(token))
      if (token.is(tok::raw_identifier))
        preprocessor.LookUpIdentifierInfo(token);
    return tokens;
  }

  void reject(const Twine &text) {
    say(preprocessor.getDiagnostics(), DiagnosticsEngine::Error, at(next).getLocation(), text);
  }

  void rewrite(const Token &token) {
    if (token.is(tok::identifier))
      return rewriteName(token);
    if (token.is(tok::l_square) && at(next + 1).is(tok::l_square) && !nameOf(at(next + 2)).empty())
      return rewriteAttributes();
    if (token.is(tok::numeric_constant))
      return rewriteNumber(token);
    if (token.is(tok::kw_double) && isUsers(token))
      reject("'double' is not supported in Metal; use 'float'");
    if (token.is(tok::string_literal) && isPointerToText())
      emit("(__crosslane_text)");
    if (token.is(tok::l_paren))
      parentheses.push_back(next != 0 && takesPlainText(nameOf(at(next - 1))));
    if (token.is(tok::r_paren) && !parentheses.empty())
      parentheses.pop_back();
    keep(token);
  }

  bool isUsers(const Token &token) const {
    const SourceManager &sources = preprocessor.getSourceManager();
    return !sources.isInSystemHeader(sources.getSpellingLoc(token.getLocation()));
  }

  static bool takesPlainText(StringRef name) {
    return llvm::is_contained(takersOfPlainText, name) || name.starts_with("__builtin_nan");
  }

  bool isPointerToText() const {
    const Token &before = at(next - 1);
    const bool fillsArray = before.is(tok::equal) && at(next - 2).is(tok::r_square);
    return !llvm::is_contained(parentheses, true) && !fillsArray &&
           before.isOneOf(tok::l_paren, tok::comma, tok::question, tok::colon, tok::equal,
                          tok::l_brace, tok::kw_return);
  }

  void rewriteName(const Token &token) {
    const StringRef name = nameOf(token);
    if (const std::optional<AddressSpace> space = spaceNamed(name))
      return rewriteSpace(*space);
    if (name == "kernel")
      return emit("__attribute__((annotate(\"msl.kernel\")))");
    if ((name == "vertex" || name == "fragment") && !nameOf(at(next + 1)).empty())
      return rejectStage(name);
    if (name != "__crosslane_swizzles")
      return keep(token);
    for (const StringRef swizzle : swizzles)
      emit(declareSwizzle(swizzle));
  }

  void rejectStage(StringRef name) {
    reject("a " + name + " function is not supported: Crosslane runs compute kernels only");
  }

  void rewriteSpace(AddressSpace space) {
    const auto isQualifier = [](const Token &token) {
      return token.isOneOf(tok::kw_const, tok::kw_volatile, tok::kw_constexpr, tok::kw_static,
                           tok::kw_typename);
    };
    size_t before = next - 1;
    size_t after = next + 1;
    while (isQualifier(at(before)))
      --before;
    while (isQualifier(at(after)))
      ++after;
    const bool qualifiesMethod =
        at(before).is(tok::r_paren) && at(after).isOneOf(tok::l_brace, tok::semi, tok::colon,
                                                         tok::equal, tok::kw_noexcept, tok::arrow);
    if (space == GenericSpace) {
      for (size_t index = next + 1; index <= after; ++index)
        result.afterThread.insert(at(index).getLocation());
      return;
    }
    if (qualifiesMethod)
      result.methodSpaces[at(before).getLocation()] = space;
    else
      emit(llvm::formatv("{0} __attribute__((address_space({1})))",
                         space == ConstantSpace ? "const" : "", unsigned{space})
               .str());
  }

  void rewriteNumber(const Token &token) {
    SmallString<32> buffer;
    StringRef digits = preprocessor.getSpelling(token, buffer);
    const bool isInteger =
        digits.find_first_of(digits.starts_with_insensitive("0x") ? "pP" : ".eE") ==
        StringRef::npos;
    if (digits.consume_back_insensitive("h"))
      emit(("((_Float16)" + digits + ")").str());
    else if (!isInteger && digits.consume_back_insensitive("bf"))
      emit(("((__bf16)" + digits + ")").str());
    else if (!isInteger && !llvm::isAlpha(digits.back()))
      emit((digits + "f").str()); // Clang's own option for this is undone in templates.
    else
      keep(token);
  }

  /// The index of the parenthesis that closes the one at `open`.
  size_t closing(size_t open) const {
    for (unsigned depth = 0; at(open).isNot(tok::eof); ++open) {
      depth += at(open).is(tok::l_paren) ? 1 : at(open).is(tok::r_paren) ? -1 : 0;
      if (depth == 0)
        break;
    }
    return open;
  }

  /// Clang allows no `[[...]]` on an explicit instantiation, which is where host names go.
  void rewriteAttributes() {
    for (next += 2; !nameOf(at(next)).empty(); next += at(next).is(tok::comma) ? 1 : 0) {
      const bool isScoped = at(next + 1).is(tok::coloncolon);
      const size_t open = next + (isScoped ? 3 : 1);
      const size_t end =
          std::min(at(open).is(tok::l_paren) ? closing(open) + 1 : open, source.size() - 1);
      rewriteAttribute(isScoped, open, end);
      next = end;
    }
    if (at(next).is(tok::r_square) && at(next + 1).is(tok::r_square)) {
      ++next;
      return;
    }
    reject("expected ']]' after the attributes");
    --next;
  }

  void rewriteAttribute(bool isScoped, size_t open, size_t end) {
    const StringRef name = nameOf(at(next));
    if (isScoped || llvm::is_contained(standardAttributes, name)) {
      emit("[[");
      std::for_each(&source[next], &source[end], [&](const Token &token) { keep(token); });
      return emit("]]");
    }
    if (llvm::is_contained({"vertex", "fragment", "mesh", "object", "intersection"}, name))
      return rejectStage(name);
    // There it names a constant, which says whether the parameter exists.
    if (name == "function_constant" && !parentheses.empty())
      return emit("__attribute__((annotate(\"msl.optional\")))");
    emit(("__attribute__((annotate(\"" + metalAttributePrefix + name + "\"").str());
    if (end > open + 2) {
      emit(",");
      std::for_each(&source[open + 1], &source[end - 1], [&](const Token &token) { keep(token); });
    }
    emit(")))");
  }

  Preprocessor &preprocessor;
  std::vector<Token> source;
  size_t next = 0;
  std::set<StringRef> swizzles;
  /// For each that is open, whether it belongs to one of takersOfPlainText.
  SmallVector<bool> parentheses;
  llvm::StringMap<std::vector<Token>> lexed;
  RewrittenSource result;
};

} // namespace

RewrittenSource rewriteMetal(Preprocessor &preprocessor) { return Rewriter(preprocessor).run(); }

} // namespace crosslane
