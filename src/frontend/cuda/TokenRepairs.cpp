#include "frontend/cuda/TokenRepairs.h"

#include <clang/Basic/DiagnosticAST.h>
#include <clang/Basic/DiagnosticSema.h>
#include <clang/Basic/SourceManager.h>
#include <clang/Lex/Lexer.h>
#include <llvm/ADT/StringExtras.h>

using namespace clang;

namespace crosslane {
namespace {

/// A file as unexpanded tokens, one of which Clang objected to.
class Tokens {
public:
  Tokens(SourceLocation subjectLocation, const SourceManager &sources, std::set<SourceEdit> &edits)
      : edits(edits) {
    const auto [file, subjectOffset] = sources.getDecomposedLoc(subjectLocation);
    const OptionalFileEntryRef entry = sources.getFileEntryRefForID(file);
    if (!entry || sources.isInSystemHeader(subjectLocation))
      return;
    path = entry->getName();
    contents = sources.getBufferData(file);
    LangOptions language;
    language.CPlusPlus = language.CPlusPlus11 = language.CPlusPlus14 = language.CUDA = true;
    language.LineComment = language.RawStringLiterals = true;
    Lexer lexer(file, sources.getBufferOrFake(file), sources, language);
    for (Token token; lexer.LexFromRawLexer(token), token.isNot(tok::eof);) {
      const unsigned offset = sources.getFileOffset(token.getLocation());
      if (offset <= subjectOffset)
        subjectIndex = words.size();
      words.push_back({contents.substr(offset, token.getLength()), token.isAtStartOfLine()});
    }
  }

  size_t size() const { return words.size(); }
  size_t subject() const { return subjectIndex; }

  /// Empty before the first token and after the last.
  StringRef operator[](size_t index) const { return index < size() ? words[index].text : ""; }

  size_t startOfNextLine(size_t index) const {
    do
      ++index;
    while (index < size() && !words[index].startsLine);
    return index;
  }

  size_t find(StringRef text, size_t from) const {
    while (from < size() && (*this)[from] != text)
      ++from;
    return from;
  }

  void replace(size_t index, const Twine &text) {
    edits.insert({path, offsetOf(index), words[index].text.size(), text.str()});
  }

  void insertBefore(size_t index, const Twine &text) {
    edits.insert({path, offsetOf(index), 0, text.str()});
  }

private:
  struct Word {
    StringRef text;
    bool startsLine;
  };

  size_t offsetOf(size_t index) const { return words[index].text.data() - contents.data(); }

  std::set<SourceEdit> &edits;
  std::string path;
  StringRef contents;
  std::vector<Word> words;
  size_t subjectIndex = 0;
};

void joinPair(Tokens &tokens, size_t first, StringRef joined) {
  tokens.replace(first, joined);
  tokens.replace(first + 1, "");
}

/// `k<< <1, 1>> >()`, as editors that do not know CUDA format it.
void joinChevrons(Tokens &tokens) {
  bool inLaunch = false;
  for (size_t index = 0; index < tokens.size(); ++index) {
    const StringRef word = tokens[index];
    const StringRef next = tokens[index + 1];
    if (word == "<<" && next == "<" && tokens[index - 1] != "operator") {
      joinPair(tokens, index, "<<<");
      inLaunch = true;
    } else if (word == "<<<" || word == ">>>" || word == ";") {
      inLaunch = word == "<<<";
    } else if (inLaunch && tokens[index + 2] == "(" &&
               ((word == ">>" && next == ">") || (word == ">" && next == ">>"))) {
      joinPair(tokens, index, ">>>");
      inLaunch = false;
    }
  }
}

bool startsUnrollPragma(const Tokens &tokens, size_t index) {
  return tokens[index] == "#" && tokens[index + 1] == "pragma" &&
         (tokens[index + 2] == "unroll" || tokens[index + 2] == "nounroll");
}

/// nvcc ignores a `#pragma unroll` that has a bad count or that no loop follows.
void dropUnrollPragma(Tokens &tokens) {
  size_t pragma = tokens.subject();
  while (pragma > 0 && !startsUnrollPragma(tokens, pragma))
    --pragma;
  if (!startsUnrollPragma(tokens, pragma))
    return;
  size_t statement = pragma;
  while (tokens[statement] == "#")
    statement = tokens.startOfNextLine(statement);
  if (tokens.subject() <= statement)
    tokens.replace(pragma, "//");
}

/// `__device__ __shared__` inside a function means `__shared__`.
void dropDeviceBesideShared(Tokens &tokens) {
  for (size_t index = 0; index < tokens.size(); ++index)
    if (tokens[index] == "__device__" &&
        (tokens[index - 1] == "__shared__" || tokens[index + 1] == "__shared__"))
      tokens.replace(index, "");
}

bool endsDeclarator(StringRef word) { return word == "," || word == ";"; }

/// `T x;` becomes `T x_storage[...]; auto &x = x_storage[0];`.
void declareAsArray(Tokens &tokens, const Twine &bounds) {
  const size_t name = tokens.subject();
  const size_t end = tokens.find(";", name);
  if (end == tokens.size())
    return;
  const std::string storage = "__crosslane_" + tokens[name].str();
  tokens.replace(name, storage + bounds);
  tokens.insertBefore(end, "; auto &" + tokens[name] + " = " + storage + "[0]");
}

/// Whatever its declared size, an `extern __shared__` variable names the start of dynamic shared
/// memory.
void unsizeExternShared(Tokens &tokens) {
  const size_t next = tokens.subject() + 1;
  if (endsDeclarator(tokens[next]))
    declareAsArray(tokens, "[]");
  else if (tokens[next] == "[")
    for (size_t index = next + 1, end = tokens.find("]", next); index < end; ++index)
      tokens.replace(index, "");
}

/// nvcc runs no constructor for a `__shared__` variable. Clang can be told the same of an array.
void skipSharedConstructor(Tokens &tokens) {
  constexpr const char *uninitialised = " __attribute__((loader_uninitialized))";
  size_t end = tokens.subject() + 1;
  while (tokens[end] == "[")
    end = tokens.find("]", end) + 1;
  size_t start = tokens.subject();
  while (start > 0 && !llvm::is_contained({";", "{", "}"}, tokens[start - 1]))
    --start;
  const size_t shared = tokens.find("__shared__", start);
  if (!endsDeclarator(tokens[end]) || shared > tokens.subject())
    return;

  if (tokens.find("static", start) > tokens.subject())
    tokens.insertBefore(shared, "static ");
  if (end == tokens.subject() + 1)
    declareAsArray(tokens, Twine("[1]") + uninitialised);
  else
    tokens.replace(end - 1, Twine("]") + uninitialised);
}

/// In nvcc's inline assembly, a register such as `%laneid` needs no second `%`.
void escapeRegisterNames(Tokens &tokens) {
  const StringRef literal = tokens[tokens.subject()];
  std::string escaped;
  for (size_t at = 0; at < literal.size(); ++at) {
    const StringRef name = literal.substr(at + 1).take_while(llvm::isAlpha);
    // One letter is an operand's modifier.
    if (literal[at] == '%' && !escaped.ends_with('%') && name.size() > 1)
      escaped += '%';
    escaped += literal[at];
  }
  if (escaped != literal)
    tokens.replace(tokens.subject(), escaped);
}

constexpr unsigned anyError = 0;

struct Repair {
  unsigned errorId;
  void (*propose)(Tokens &);
};

constexpr Repair repairs[] = {
    {anyError, joinChevrons},
    {anyError, dropUnrollPragma},
    {diag::err_cuda_nonstatic_constdev, dropDeviceBesideShared},
    {diag::err_asm_invalid_escape, escapeRegisterNames},
    {diag::err_cuda_extern_shared, unsizeExternShared},
    {diag::err_shared_var_init, skipSharedConstructor},
};

} // namespace

void proposeTokenRepairs(unsigned errorId, SourceLocation where, const SourceManager &sources,
                         std::set<SourceEdit> &edits) {
  // In a macro of the user's, the macro's text needs the repair; in one of ours, the user's line.
  const SourceLocation spelling = sources.getSpellingLoc(where);
  Tokens tokens(sources.isInSystemHeader(spelling) ? sources.getExpansionLoc(where) : spelling,
                sources, edits);
  for (const Repair &repair : repairs)
    if (repair.errorId == anyError || repair.errorId == errorId)
      repair.propose(tokens);
}

} // namespace crosslane
