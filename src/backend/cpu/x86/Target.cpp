#include "backend/cpu/Target.h"

#include <llvm-c/Target.h>
#include <llvm/IR/IntrinsicsX86.h>
#include <llvm/MC/TargetRegistry.h>
#include <llvm/Support/CommandLine.h>
#include <llvm/Target/TargetMachine.h>
#include <llvm/TargetParser/Host.h>

using namespace llvm;

namespace crosslane {
namespace {

const Triple &hostTriple() {
  static const Triple triple("x86_64-unknown-linux-gnu");
  return triple;
}

const Target &registeredTarget() {
  static const Target *const target = [] {
    LLVMInitializeX86TargetInfo();
    LLVMInitializeX86Target();
    LLVMInitializeX86TargetMC();
    LLVMInitializeX86AsmPrinter();
    LLVMInitializeX86AsmParser();
    // The scheduler compares so many memory accesses of a block in pairs; its own limit is 1000.
    cl::getRegisteredOptions().lookup("dag-maps-huge-region")->addOccurrence(0, "", "64");
    std::string unused;
    return TargetRegistry::lookupTarget(hostTriple(), unused);
  }();
  return *target;
}

} // namespace

uint32_t defaultFloatNaN() { return 0xffc00000; }

uint64_t dwarfStackPointer() { return 7; }

std::unique_ptr<TargetMachine> createTargetMachine(const InstructionSet &set, bool optimise) {
  TargetOptions options;
  options.AllowFPOpFusion = FPOpFusion::Strict;
  options.LoopAlignment = 64; // A short loop that straddles two cache lines can lose a fifth.
  options.TrapUnreachable = true;
  options.NoTrapAfterNoreturn = false;
  return std::unique_ptr<TargetMachine>(registeredTarget().createTargetMachine(
      hostTriple(), set.llvmCpu, "", options, Reloc::PIC_, CodeModel::Small,
      optimise ? CodeGenOptLevel::Default : CodeGenOptLevel::None));
}

void retarget(Function &function, const InstructionSet &set) {
  static const StringRef hostCpu = sys::getHostCPUName();
  const std::string registerBits = std::to_string(set.lanes * 32);
  function.addFnAttr("target-cpu", set.llvmCpu);
  function.addFnAttr("tune-cpu", hostCpu);
  // Without it LLVM expands a masked gather into a branch for each lane.
  function.addFnAttr("target-features", hasGather(set, 4) ? "+fast-gather" : "");
  function.addFnAttr("prefer-vector-width", registerBits);
  function.addFnAttr("min-legal-vector-width", registerBits);
  function.addFnAttr("probe-stack", "inline-asm");
}

Value *createRsqrtEstimate(IRBuilderBase &builder, Value *lanes) {
  switch (cast<FixedVectorType>(lanes->getType())->getNumElements()) {
  case 16:
    return builder.CreateIntrinsic(Intrinsic::x86_avx512_rsqrt14_ps_512,
                                   {lanes, lanes, builder.getInt16(0xffff)});
  case 8:
    return builder.CreateIntrinsic(Intrinsic::x86_avx_rsqrt_ps_256, {lanes});
  default:
    return builder.CreateIntrinsic(Intrinsic::x86_sse_rsqrt_ps, {lanes});
  }
}

void createStreamFence(IRBuilderBase &builder) {
  builder.CreateIntrinsic(Intrinsic::x86_sse_sfence, {});
}

bool hasMaskedAccess(const InstructionSet &set, unsigned elementBytes) {
  return set.hasMaskRegisters || hasGather(set, elementBytes);
}

bool hasGather(const InstructionSet &set, unsigned elementBytes) {
  return set.lanes >= 8 && (elementBytes == 4 || elementBytes == 8);
}

bool hasScatter(const InstructionSet &set, unsigned elementBytes) {
  return set.hasMaskRegisters && hasGather(set, elementBytes);
}

} // namespace crosslane
