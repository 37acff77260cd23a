#include "backend/mncore/Conversions.h"
#include "frontend/mncl/Evaluator.h"

#include <fmt/core.h>
#include <llvm/IR/Instructions.h>

using namespace llvm;

namespace crosslane::mncl {
namespace {

constexpr StringLiteral digits = "0123456789";
constexpr unsigned widestField = 4096;

/// Turns a call into a Print: strings are written into its format, and a vector's conversion is
/// repeated for each element.
class Printer {
public:
  Printer(Evaluator &evaluator, const CallBase &call, unsigned formatIndex)
      : evaluator(evaluator), call(call), next(formatIndex + 1) {}

  void run(StringRef format, std::optional<uint32_t> pe) {
    print.pe = pe;
    print.hasCondition = evaluator.path.fork != nullptr;
    if (print.hasCondition)
      addOperand(resizeMask(evaluator.path.active, longWordBytes));
    while (!format.empty()) {
      const StringRef plain = format.take_front(format.find('%'));
      print.format += plain;
      format = format.drop_front(plain.size());
      if (format.consume_front("%%"))
        print.format += "%%";
      else if (format.consume_front("%"))
        convert(format);
    }
    Graph &graph = evaluator.graph;
    graph.prints.push_back(std::move(print));
    graph.add({Kind::Print, "", sources, static_cast<uint32_t>(graph.prints.size() - 1)});
  }

private:
  const Value *takeArgument() {
    if (next == call.arg_size())
      throw Rejection{"the format has more conversions than there are arguments"};
    return call.getArgOperand(next++);
  }

  static StringRef takeAny(StringRef &format, StringRef letters) {
    const StringRef taken = format.take_front(format.find_first_not_of(letters));
    format = format.drop_front(taken.size());
    return taken;
  }

  std::optional<int> takeNumber(StringRef &format) {
    int64_t number = 0;
    if (format.consume_front("*")) {
      const Lanes value = evaluator.valueOf(takeArgument());
      if (!value.isConstant() || value.count() != 1)
        throw Rejection{"the value of a '*' in a format must be known when compiling"};
      number = value.signedAt(0);
    } else if (const StringRef written = takeAny(format, digits); written.empty()) {
      return std::nullopt;
    } else if (written.getAsInteger(10, number)) {
      number = INT64_MAX;
    }
    if (number > widestField || number < -int64_t{widestField})
      throw Rejection{fmt::format("a width or a precision is at most {}", widestField)};
    return number;
  }

  /// A float is read as the high word of a long word.
  void addOperand(Lanes value) {
    const bool isWord = value.width == wordBytes;
    value.bytes.insert(value.bytes.begin(), longWordBytes - value.width, Byte());
    value.width = longWordBytes;
    const Lanes placed = mapLanes(
        {&value}, [&](ArrayRef<Source> packed) { return sources.emplace_back(packed[0]).node; });
    sources.back().access = isWord ? Access::HighWord : Access::LongWord;
    if (sources.back().cycle == eachCycle)
      sources.back().cycle = placed.bytes[0].value / longWordBytes;
  }

  void addString(const Lanes &pointer, int width, std::optional<int> precision) {
    const std::string text = evaluator.stringAt(pointer).substr(0, precision.value_or(INT_MAX));
    for (const char letter : width < 0
                                 ? fmt::format("{:<{}}", text, -width)
                                 : fmt::format("{:>{}}", text, std::max<int>(width, text.size())))
      print.format.append(letter == '%' ? 2 : 1, letter);
  }

  static Lanes widened(const Lanes &value, char letter, StringRef length, bool isFloat) {
    if (isFloat)
      return convertFloats(value, std::max(value.width, wordBytes));
    const unsigned width = length == "hh" ? 1 : length == "h" ? 2 : value.width;
    const Sign sign = letter == 'd' || letter == 'i' ? Sign::Signed : Sign::Unsigned;
    return resize(resize(value, width, sign), longWordBytes, sign);
  }

  /// `format` is just past the '%'.
  void convert(StringRef &format) {
    const StringRef flags = takeAny(format, "-+ #0");
    const std::optional<int> width = takeNumber(format);
    std::optional<int> precision;
    if (format.consume_front("."))
      precision = takeNumber(format).value_or(0);
    if (precision < 0)
      precision.reset();
    const StringRef length = takeAny(format, "hljzt");
    const char letter = format.empty() ? ' ' : format.front();
    format = format.substr(1);
    const bool isFloat = StringRef("fFeEgGaA").contains(letter);
    if (!isFloat && !StringRef("diuoxXcs").contains(letter))
      throw Rejection{fmt::format("the conversion '%{}' is not supported", letter)};
    const Value *argument = takeArgument();
    // To promote a float would take a step, and lose the sign of a zero.
    if (const auto *promotion = dyn_cast<FPExtInst>(argument))
      argument = promotion->getOperand(0);
    Type *type = argument->getType();
    if (!(letter == 's' ? type->isPointerTy()
                        : (isFloat ? type->isFPOrFPVectorTy() : type->isIntOrIntVectorTy())))
      throw Rejection{fmt::format("argument {} is not of a type that '%{}' prints", next, letter)};
    const Lanes value = evaluator.valueOf(argument);
    if (letter == 's')
      return addString(
          value, flags.contains('-') ? -std::abs(width.value_or(0)) : width.value_or(0), precision);
    const std::string conversion =
        fmt::format("%{}{}{}{}", flags.str(), width.value_or(0) != 0 ? std::to_string(*width) : "",
                    precision ? fmt::format(".{}", *precision) : "", letter);
    const Lanes elements = widened(value, letter, length, isFloat);
    for (size_t lane = 0; lane < elements.count(); ++lane) {
      print.format += (lane != 0 ? ", " : type->isVectorTy() ? "{" : "") + conversion;
      addOperand(elements.slice(lane));
    }
    print.format += type->isVectorTy() ? "}" : "";
  }

  Evaluator &evaluator;
  const CallBase &call;
  unsigned next;
  Print print;
  SmallVector<Source, 4> sources;
};

} // namespace

void evaluatePrint(Evaluator &evaluator, const CallBase &call, unsigned formatIndex,
                   std::optional<uint32_t> pe) {
  Printer(evaluator, call, formatIndex)
      .run(evaluator.stringAt(evaluator.valueOf(call.getArgOperand(formatIndex))), pe);
}

} // namespace crosslane::mncl
