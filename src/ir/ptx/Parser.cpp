#include "ir/ptx/Syntax.h"

#include <llvm/ADT/StringExtras.h>

using namespace llvm;

namespace crosslane::ptx {
namespace {

bool isWordLetter(char letter) { return isAlnum(letter) || StringRef("_%$.").contains(letter); }

class Parser {
public:
  explicit Parser(StringRef text) : rest(text) {}

  std::vector<Statement> statements() {
    std::vector<Statement> all;
    while (skipBlanks(), !rest.empty())
      if (!accept(";"))
        all.push_back(statement());
    return all;
  }

private:
  void skipBlanks() {
    for (rest = rest.ltrim(); rest.starts_with("//") || rest.starts_with("/*"); rest = rest.ltrim())
      rest = rest.drop_front(2).split(rest.starts_with("//") ? "\n" : "*/").second;
  }

  bool accept(StringRef symbol) {
    skipBlanks();
    return rest.consume_front(symbol);
  }

  [[noreturn]] void fail(const Twine &wanted) const {
    throw Untranslatable("expected " + wanted + " at '" +
                         rest.take_front(16).take_until([](char each) { return each == '\n'; }) +
                         "'");
  }

  void expect(StringRef symbol) {
    if (!accept(symbol))
      fail("'" + symbol + "'");
  }

  StringRef word() {
    skipBlanks();
    const bool isNumber = !rest.empty() && isDigit(rest.front());
    const auto isExponentSign = [&](size_t at) {
      return isNumber && (rest[at] == '-' || rest[at] == '+') && toLower(rest[at - 1]) == 'e' &&
             !isAlpha(rest[1]);
    };
    size_t length = 0;
    while (length < rest.size()) {
      // LLVM spells `%=`, the number of an `asm` statement, so.
      if (rest.substr(length).starts_with("${:uid}"))
        length += StringRef("${:uid}").size();
      else if (rest.substr(length).starts_with("::"))
        length += 2;
      else if (isWordLetter(rest[length]) || isExponentSign(length))
        ++length;
      else
        break;
    }
    if (length == 0)
      fail("a name or a number");
    return std::exchange(rest, rest.drop_front(length)).take_front(length);
  }

  static Operand number(StringRef text) {
    Operand literal{.kind = Operand::Kind::Integer};
    bool failed = false;
    if (text.starts_with_insensitive("0f") || text.starts_with_insensitive("0d")) {
      literal.kind = toLower(text[1]) == 'f' ? Operand::Kind::Single : Operand::Kind::Double;
      failed = text.drop_front(2).getAsInteger(16, literal.bits);
    } else if (text.rtrim("uU").getAsInteger(0, literal.bits)) {
      double value = 0;
      failed = text.getAsDouble(value);
      literal = {.kind = Operand::Kind::Double, .bits = bit_cast<uint64_t>(value)};
    }
    if (failed)
      throw Untranslatable("'" + text + "' is not a number");
    return literal;
  }

  Operand scalar() {
    const bool isNegated = accept("!") || accept("-");
    const StringRef text = word();
    Operand result;
    if (isDigit(text.front()))
      result = number(text);
    else
      std::tie(result.name, result.selector) = text.split('.');
    result.isNegated = isNegated;
    return result;
  }

  Operand operand() {
    if (accept("[")) {
      Operand address{.kind = Operand::Kind::Address};
      do
        address.parts.push_back(scalar());
      while (accept("+") || rest.starts_with("-"));
      expect("]");
      return address;
    }
    if (accept("{")) {
      Operand vector{.kind = Operand::Kind::Vector};
      do
        vector.parts.push_back(scalar());
      while (accept(","));
      expect("}");
      return vector;
    }
    Operand first = scalar();
    if (accept("|"))
      return {.kind = Operand::Kind::Pair, .parts = {first, scalar()}};
    if (accept("<")) {
      first.bits = scalar().bits;
      expect(">");
    }
    return first;
  }

  Statement statement() {
    if (accept("{"))
      return {.kind = Statement::Kind::OpenScope};
    if (accept("}"))
      return {.kind = Statement::Kind::CloseScope};
    Statement result;
    if (accept("@"))
      result.guard = scalar();
    const StringRef head = word();
    if (accept(":"))
      return {.kind = Statement::Kind::Label, .name = head};
    if (head.starts_with("."))
      result.kind = Statement::Kind::Directive;
    head.split(result.modifiers, '.', -1, /*KeepEmpty=*/false);
    while (skipBlanks(), rest.starts_with("."))
      word().split(result.modifiers, '.', -1, /*KeepEmpty=*/false);
    if (result.modifiers.empty())
      fail("an instruction");
    result.name = result.modifiers.front();
    result.modifiers.erase(result.modifiers.begin());
    if (result.name == "pragma")
      rest = rest.drop_until([](char each) { return each == ';'; });
    if (rest.empty() || accept(";"))
      return result;
    do
      result.operands.push_back(operand());
    while (accept(","));
    expect(";");
    return result;
  }

  StringRef rest;
};

} // namespace

std::vector<Statement> parse(StringRef text) { return Parser(text).statements(); }

} // namespace crosslane::ptx
