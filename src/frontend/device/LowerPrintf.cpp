#include "frontend/device/Passes.h"
#include "ir/Operations.h"

#include <llvm/Analysis/ValueTracking.h>

using namespace llvm;

namespace crosslane {
namespace {

/// One `%...` of a format.
struct Conversion {
  /// All of it, after the percent sign.
  StringRef text;
  /// The flags, width and precision.
  StringRef layout;
  /// 0 for a scalar.
  unsigned components = 0;
  StringRef length;
  char letter = '\0';

  bool isOneOf(StringRef letters) const { return letters.contains(letter); }
};

StringRef takeAny(StringRef &format, StringRef characters) {
  const StringRef taken = format.take_front(format.find_first_not_of(characters));
  format = format.drop_front(taken.size());
  return taken;
}

Conversion takeConversion(StringRef &format) {
  const StringRef start = format;
  Conversion conversion{.layout = takeAny(format, "-+ #0123456789.*")};
  if (format.consume_front("v") && format.consumeInteger(10, conversion.components))
    conversion.components = UINT_MAX;
  conversion.length = takeAny(format, "hljzt");
  if (!format.empty())
    conversion.letter = format.front();
  format = format.substr(1);
  conversion.text = start.drop_back(format.size());
  return conversion;
}

/// The type that the operation reads for the conversion, or null if the letter is none.
Type *promotedType(IRBuilderBase &builder, const Conversion &conversion) {
  const bool isLong = !conversion.length.empty() && !conversion.length.starts_with("h");
  if (conversion.isOneOf("diouxX"))
    return builder.getIntNTy(isLong ? 64 : 32);
  if (conversion.isOneOf("fFeEgGaA"))
    return builder.getDoubleTy();
  if (conversion.isOneOf("sp"))
    return builder.getPtrTy();
  return conversion.isOneOf("c") ? builder.getInt32Ty() : nullptr;
}

/// Builds the format and the arguments of the operation.
class Rewriter {
public:
  Rewriter(IRBuilderBase &builder, ArrayRef<Value *> given) : builder(builder), given(given) {}

  void rewrite(StringRef source) {
    while (!source.empty()) {
      const StringRef literal = source.take_front(source.find('%'));
      format += literal;
      source = source.drop_front(literal.size());
      if (source.consume_front("%%"))
        format += "%%";
      else if (source.consume_front("%"))
        convert(takeConversion(source));
    }
  }

  std::string format;
  SmallVector<Value *> arguments;
  bool matches = true;

private:
  void convert(const Conversion &conversion) {
    Type *type = promotedType(builder, conversion);
    const size_t stars = conversion.layout.count('*');
    const ArrayRef<Value *> taken = given.take_front(type ? stars + 1 : 0);
    given = given.drop_front(taken.size());
    if (taken.size() != stars + 1 || !fits(*taken.back(), *type, conversion.components) ||
        !all_of(taken.drop_back(), [](Value *star) { return star->getType()->isIntegerTy(32); })) {
      matches = false;
      format += "%%" + conversion.text.rtrim('%').str();
      return;
    }
    // A GPU loses its place after `h` or `hh`, so the value is shortened here.
    const bool isShort = conversion.length == "h" || conversion.length == "hh";
    const StringRef length = isShort || conversion.length == "hl" ? "" : conversion.length;
    for (unsigned index = 0; index < std::max(conversion.components, 1U); ++index) {
      format +=
          (Twine(index ? ",%" : "%") + conversion.layout + length + Twine(conversion.letter)).str();
      append_range(arguments, taken.drop_back());
      Value *value =
          conversion.components ? builder.CreateExtractElement(taken.back(), index) : taken.back();
      const bool isSigned = conversion.isOneOf("di");
      if (isShort && conversion.isOneOf("diouxX") && value->getType()->isIntegerTy())
        value = builder.CreateIntCast(value, builder.getIntNTy(16 / conversion.length.size()),
                                      isSigned);
      arguments.push_back(builder.CreateCast(
          CastInst::getCastOpcode(value, isSigned, type, isSigned), value, type));
    }
  }

  static bool fits(const Value &value, const Type &wanted, unsigned components) {
    const auto *vector = dyn_cast<FixedVectorType>(value.getType());
    return (vector ? vector->getNumElements() : 0) == components &&
           value.getType()->isFPOrFPVectorTy() == wanted.isDoubleTy();
  }

  IRBuilderBase &builder;
  ArrayRef<Value *> given;
};

/// The only value that is ever stored in a variable, if there is one such.
const Value *onlyValueOf(const Value *variable) {
  if (const auto *global = dyn_cast<GlobalVariable>(variable))
    return global->isConstant() && global->hasInitializer() ? global->getInitializer() : nullptr;
  const Value *stored = nullptr;
  for (const User *user : variable->users()) {
    if (isa<LoadInst>(user) ||
        (isa<Instruction>(user) && cast<Instruction>(user)->isLifetimeStartOrEnd()))
      continue;
    const auto *store = dyn_cast<StoreInst>(user);
    if (!store || stored || store->getPointerOperand() != variable)
      return nullptr;
    stored = store->getValueOperand();
  }
  return isa<AllocaInst>(variable) ? stored : nullptr;
}

std::optional<StringRef> knownText(const Value *pointer) {
  if (const auto *load = dyn_cast<LoadInst>(pointer))
    pointer = onlyValueOf(load->getPointerOperand());
  StringRef text;
  return pointer && getConstantStringInfo(pointer, text) ? std::optional(text) : std::nullopt;
}

Value *pack(IRBuilderBase &builder, ArrayRef<Value *> values) {
  if (values.empty())
    return Constant::getNullValue(builder.getPtrTy());
  SmallVector<Type *> types;
  for (const Value *value : values)
    types.push_back(value->getType());
  StructType *layout = StructType::get(builder.getContext(), types);
  IRBuilder<> entry(&builder.GetInsertBlock()->getParent()->getEntryBlock().front());
  Value *packed = entry.CreateAlloca(layout);
  for (const auto [index, value] : enumerate(values))
    builder.CreateStore(value, builder.CreateStructGEP(layout, packed, index));
  return packed;
}

void print(IRBuilderBase &builder, Value *format, ArrayRef<Value *> arguments) {
  Value *generic = builder.CreateAddrSpaceCast(format, builder.getPtrTy());
  createOperation(builder, Op::Printf, {generic, pack(builder, arguments)});
}

Value *lower(DeviceUnit &unit, CallInst &call) {
  IRBuilder<> builder(&call);
  Value *format = call.getArgOperand(0);
  const SmallVector<Value *> given(drop_begin(call.args()));
  if (const std::optional<StringRef> text = knownText(format)) {
    Rewriter rewriter(builder, given);
    rewriter.rewrite(*text);
    if (rewriter.format != *text)
      format = builder.CreateGlobalString(rewriter.format, ".format", ConstantSpace);
    print(builder, format, rewriter.arguments);
    return ConstantInt::getSigned(call.getType(), rewriter.matches ? 0 : -1);
  }
  if (any_of(given, [](const Value *value) { return value->getType()->isVectorTy(); }))
    unit.reject(unit.userPosition(call), "printf needs a literal format to print a vector");
  print(builder, format, given);
  return builder.getInt32(0);
}

} // namespace

void lowerPrintf(DeviceUnit &unit) {
  const Function *declared = unit.module.getFunction("printf");
  if (declared && declared->isDeclaration() && declared->isVarArg())
    rewriteEach<CallInst>(unit.module, [&](CallInst &call) {
      return call.getCalledFunction() == declared ? lower(unit, call) : nullptr;
    });
}

} // namespace crosslane
