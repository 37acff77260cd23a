// Forms that LLVM's NVPTX target or the driver's assembler turns into wrong code.
#include "backend/cpu/Access.h"
#include "backend/nvptx/Passes.h"
#include "ir/NaturalLoops.h"
#include "ir/RunPasses.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/ADT/StringSwitch.h>
#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/InlineAsm.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/Support/FormatVariadic.h>
#include <llvm/Transforms/Utils/Local.h>

using namespace llvm;

namespace crosslane::ptx {
namespace {

/// The assembler takes a 16-bit negation to be wider than it is, and misses its overflow.
void widenSaturation(IntrinsicInst &call) {
  Type *type = call.getType();
  IRBuilder<> builder(&call);
  Type *wide = type->getWithNewBitWidth(32);
  Value *exact = builder.CreateSub(builder.CreateSExt(call.getArgOperand(0), wide),
                                   builder.CreateSExt(call.getArgOperand(1), wide));
  for (const auto &[bound, limit] :
       {std::pair(Intrinsic::smax, INT16_MIN), std::pair(Intrinsic::smin, INT16_MAX)})
    exact = builder.CreateBinaryIntrinsic(bound, exact, ConstantInt::getSigned(wide, limit));
  call.replaceAllUsesWith(builder.CreateTrunc(exact, type));
  call.eraseFromParent();
}

/// LLVM makes a choice between two parameters into one between their addresses, which only a kernel
/// may load from. A second use of each keeps it from that.
void pinParameters(Function &function) {
  IRBuilder<> builder(&function.front(), function.front().getFirstNonPHIOrDbgOrAlloca());
  for (Argument &parameter : function.args())
    if (!parameter.hasByValAttr() && !parameter.getType()->isAggregateType())
      builder.CreateIntrinsic(Intrinsic::fake_use, {}, {&parameter});
}

/// The assembler loses track of lanes that jump into a loop. The new headers are marked, as LLVM
/// would copy them back into their predecessors.
void giveLoopsOneEntry(Module &module) {
  runPasses(module, "function(lower-switch)");
  auto *mark =
      InlineAsm::get(FunctionType::get(Type::getVoidTy(module.getContext()), false), "", "",
                     /*hasSideEffects=*/true);
  for (Function &function : module)
    for (BasicBlock *header : makeCyclesNatural(function))
      IRBuilder<>(header->getTerminator()).CreateCall(mark)->setConvergent();
}

/// LLVM would join the fields of a vector that lies askew among other data, where nvcc does not.
void keepLooseFieldsApart(BasicBlock &block) {
  const AlignmentNeeds needs(block);
  for (Instruction &instruction : block) {
    if (!isa<LoadInst, StoreInst>(instruction))
      continue;
    for (const Access &access : accessesOf(instruction)) {
      int64_t offset = 0;
      GetPointerBaseWithConstantOffset(access.pointer, offset, block.getDataLayout());
      if (!isAligned(access.alignment, offset) &&
          getKnownAlignment(access.pointer, block.getDataLayout()) < access.alignment)
        setLoadStoreAlignment(&instruction, needs.of(access));
    }
  }
}

/// Of a register such as `%rd5`; 0 for any other operand.
unsigned bitsOf(StringRef operand) {
  return StringSwitch<unsigned>(operand.rtrim("0123456789"))
      .Case("%rs", 16)
      .Case("%r", 32)
      .Case("%rd", 64)
      .Default(0);
}

/// Changes `st.global.b16 [%rd1], %r2;` or `st.v2.b8 [%rd1], {%rs1, %rs2};`, and no other line.
std::string maskNarrowStore(StringRef line) {
  const auto [place, stored] = line.split("], ");
  const StringRef name = line.ltrim().take_until(isSpace);
  unsigned bits = 0;
  if (!name.starts_with("st.") || name.rsplit(".b").second.getAsInteger(10, bits) ||
      !stored.ends_with(";"))
    return line.str();
  std::string masks;
  SmallVector<std::string> operands;
  for (const StringRef operand : split(stored.trim("{};"), ", ")) {
    const unsigned held = bitsOf(operand);
    operands.push_back(held > bits ? "%low" + std::to_string(operands.size()) : operand.str());
    if (held > bits)
      masks += formatv(".reg .b{0} {1}; and.b{0} {1}, {2}, {3}; ", held, operands.back(), operand,
                       maxUIntN(bits));
  }
  if (masks.empty())
    return line.str();
  const std::string list = join(operands, ", ");
  return ("\t{ " + masks + place.ltrim() + "], " + (operands.size() > 1 ? "{" + list + "}" : list) +
          "; }")
      .str();
}

} // namespace

std::string maskNarrowStores(StringRef text) {
  return join(to_vector(map_range(split(text, '\n'), maskNarrowStore)), "\n");
}

void avoidFaults(Program &program) {
  giveLoopsOneEntry(program.module);
  for (Function &function : program.module) {
    if (!function.isDeclaration() && function.getCallingConv() != CallingConv::PTX_Kernel)
      pinParameters(function);
    for_each(function, keepLooseFieldsApart);
    for (Instruction &instruction : make_early_inc_range(instructions(function)))
      if (auto *call = dyn_cast<IntrinsicInst>(&instruction);
          call && call->getIntrinsicID() == Intrinsic::ssub_sat &&
          call->getType()->isIntOrIntVectorTy(16))
        widenSaturation(*call);
  }
}

} // namespace crosslane::ptx
