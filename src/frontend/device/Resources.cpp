#include "frontend/device/Passes.h"
#include "frontend/device/Symbols.h"
#include "ir/Operations.h"
#include "ir/Verifier.h"

#include <llvm/Demangle/Demangle.h>

using namespace llvm;

namespace crosslane {
namespace {

/// Every other operation gives a thread some way to tell which block it is in.
constexpr Op blindOperations[] = {Op::GlobalIndex,    Op::GlobalOffset, Op::GlobalSize,
                                  Op::GridDimensions, Op::AddressSpace, Op::Printf,
                                  Op::Trap,           Op::Hint};

bool revealsBlocks(const GlobalValue *symbol) {
  if (symbol->getAddressSpace() == SharedSpace)
    return true;
  const std::optional<Op> op = operationNamed(symbol->getName());
  return op && !is_contained(blindOperations, *op);
}

uint64_t privateBytes(const SymbolSet &symbols) {
  uint64_t bytes = 0;
  for (const GlobalValue *symbol : symbols)
    if (const auto *function = dyn_cast<Function>(symbol))
      for (const Instruction &instruction : instructions(*function))
        if (const auto *variable = dyn_cast<AllocaInst>(&instruction))
          bytes = SaturatingAdd<uint64_t>(
              bytes,
              variable->getAllocationSize(function->getDataLayout()).value_or(TypeSize::getZero()));
  return bytes;
}

/// A size that does not fit is still one that no launch will accept.
uint32_t clampSize(uint64_t bytes) { return std::min<uint64_t>(bytes, UINT32_MAX); }

void measure(KernelSignature &kernel, Function &function) {
  const SymbolSet symbols = reachableWhenRunning(function);
  kernel.staticSharedBytes = clampSize(staticSharedBytes(symbols));
  kernel.privateBytes = clampSize(privateBytes(symbols));
  kernel.seesBlocks = any_of(symbols, revealsBlocks) ||
                      any_of(kernel.arguments, [](const ArgumentSignature &argument) {
                        return argument.kind == ArgumentKind::LocalPointer;
                      });
}

} // namespace

std::string sourceNameOf(const GlobalValue &symbol) {
  StringRef name = symbol.getName();
  name.consume_front(kernelBodyPrefix);
  return demangle(name);
}

void rejectUndefinedSymbols(DeviceUnit &unit) {
  if (unit.signature.relocatable)
    return;
  for (const GlobalValue &symbol : unit.module.global_values())
    if (symbol.getName().starts_with("__cxa_guard_"))
      unit.reject(unit.userPosition(symbol),
                  "a function's static variable that needs constructing is not supported");
    else if (needsAnotherUnit(symbol))
      unit.reject(unit.userPosition(symbol),
                  Twine(isa<Function>(symbol) ? "function '" : "variable '") +
                      sourceNameOf(symbol) + "' is used, but is not defined");
}

void describeResources(DeviceUnit &unit) {
  for (KernelSignature &kernel : unit.signature.kernels)
    measure(kernel, *unit.module.getFunction(kernel.name));
  for (const GlobalVariable &variable : unit.module.globals())
    if (isProgramVariable(variable))
      unit.signature.globals.push_back(describeGlobal(variable));
}

} // namespace crosslane
