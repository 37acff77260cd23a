#include "frontend/opencl/builtins/Prototype.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/ADT/StringSwitch.h>
#include <llvm/Demangle/Demangle.h>

#include <memory>

using namespace llvm;

namespace crosslane {
namespace {

std::string takeText(char *allocated) {
  const std::unique_ptr<char, void (*)(void *)> owner(allocated, std::free);
  return allocated != nullptr ? allocated : "";
}

/// An address space reads "AS1" or "CLglobal".
bool isQualifier(StringRef word) {
  return is_contained({"const", "volatile", "restrict", "_Atomic"}, word) ||
         word.starts_with("AS") || word.starts_with("CL");
}

/// From text such as "unsigned int vector[4] const AS1*".
ParameterType parseType(StringRef text) {
  ParameterType type{.isPointer = text.contains('*')};
  SmallVector<StringRef> words;
  SplitString(text, words, " *");
  SmallVector<StringRef> element;
  for (StringRef word : words) {
    if (word.consume_front("vector["))
      word.consumeInteger(10, type.components);
    else if (!isQualifier(word))
      element.push_back(word.substr(word.rfind(':') + 1));
  }
  type.element = join(element, " ");
  if (type.element == "_Float16")
    type.element = "half";
  return type;
}

/// Clang numbers a generic or private type among those that a symbol may refer back to, though the
/// symbol does not show it. Only compare-and-exchange refers to a later one: its second order.
std::string spellOutSecondOrder(StringRef symbol) {
  const auto [before, after] = symbol.split("12memory_orderS");
  if (after.empty())
    return symbol.str();
  return (before + "12memory_order12memory_order" + after.split('_').second).str();
}

} // namespace

unsigned ParameterType::elementBytes() const {
  StringRef name = element;
  name.consume_front("unsigned ");
  return StringSwitch<unsigned>(name)
      .Case("char", 1)
      .Cases({"short", "half"}, 2)
      .Cases({"int", "float"}, 4)
      .Cases({"long", "double"}, 8)
      .Default(0);
}

unsigned ParameterType::bytes() const { return elementBytes() * bit_ceil(components); }

std::optional<Prototype> demanglePrototype(StringRef symbol) {
  const std::string repaired = spellOutSecondOrder(symbol);
  ItaniumPartialDemangler demangler;
  if (demangler.partialDemangle(repaired.c_str()) || !demangler.isFunction())
    return std::nullopt;
  Prototype prototype{.name = takeText(demangler.getFunctionBaseName(nullptr, nullptr))};
  const std::string list = takeText(demangler.getFunctionParameters(nullptr, nullptr));
  SmallVector<StringRef> parameters;
  SplitString(list, parameters, "(,)");
  for (const StringRef parameter : parameters)
    prototype.parameters.push_back(parseType(parameter));
  return prototype;
}

} // namespace crosslane
