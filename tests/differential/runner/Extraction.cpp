#include "differential/runner/Extraction.h"

#include "ir/Container.h"

#include <llvm/Bitcode/BitcodeReader.h>
#include <llvm/Bitcode/BitcodeWriter.h>
#include <llvm/IR/Constants.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/Module.h>

using namespace llvm;

namespace crosslane::differential {
namespace {

using Constants = SmallPtrSet<Constant *, 32>;

void readWithAllItUses(Value *value, Constants &used) {
  auto *constant = dyn_cast<Constant>(value);
  if (!constant || !used.insert(constant).second)
    return;
  for (Value *operand : constant->operand_values())
    readWithAllItUses(operand, used);
  if (auto *function = dyn_cast<Function>(constant)) {
    cantFail(function->materialize());
    for (Instruction &instruction : instructions(function))
      for (Value *operand : instruction.operand_values())
        readWithAllItUses(operand, used);
  }
}

} // namespace

std::string extractKernel(std::string_view container, const std::string &kernel) {
  auto [signature, bitcode] = readContainer(container);
  LLVMContext context;
  const auto module = cantFail(getLazyBitcodeModule(MemoryBufferRef(bitcode, kernel), context));
  Function *root = module->getFunction(kernel);
  if (!root)
    throw std::runtime_error("the source defines no extern \"C\" kernel named 'kernel'");
  Constants used;
  readWithAllItUses(root, used);
  for (Function &function : *module)
    if (!used.contains(&function)) {
      function.deleteBody();
      function.setComdat(nullptr);
    }
  cantFail(module->materializeAll());
  for (GlobalVariable &global : make_early_inc_range(module->globals()))
    if (!used.contains(&global)) {
      global.replaceAllUsesWith(PoisonValue::get(global.getType()));
      global.eraseFromParent();
    }

  std::erase_if(signature.kernels, [&](const auto &other) { return other.name != kernel; });
  std::erase_if(signature.globals,
                [&](const auto &global) { return !module->getNamedGlobal(global.name); });
  std::string extracted;
  raw_string_ostream stream(extracted);
  WriteBitcodeToFile(*module, stream);
  return writeContainer({signature, extracted});
}

} // namespace crosslane::differential
