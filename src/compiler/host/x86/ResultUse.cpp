// A call's result arrives in eax. This follows every path from the return address until the
// register is read, overwritten, or left to the caller.
#include "compiler/host/HostCode.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/MC/MCAsmInfo.h>
#include <llvm/MC/MCContext.h>
#include <llvm/MC/MCDisassembler/MCDisassembler.h>
#include <llvm/MC/MCInst.h>
#include <llvm/MC/MCInstrInfo.h>
#include <llvm/MC/MCRegisterInfo.h>
#include <llvm/MC/MCSubtargetInfo.h>
#include <llvm/MC/MCTargetOptions.h>
#include <llvm/MC/TargetRegistry.h>
#include <llvm/Object/ObjectFile.h>
#include <set>

extern "C" void LLVMInitializeX86TargetInfo();
extern "C" void LLVMInitializeX86TargetMC();
extern "C" void LLVMInitializeX86Disassembler();

using namespace llvm;

namespace crosslane {
namespace {

const Target &x86Target(const Triple &triple) {
  static const Target *const target = [&] {
    LLVMInitializeX86TargetInfo();
    LLVMInitializeX86TargetMC();
    LLVMInitializeX86Disassembler();
    std::string error;
    return TargetRegistry::lookupTarget(triple, error);
  }();
  return *target;
}

class Tracer {
public:
  explicit Tracer(const object::ObjectFile &file) : file(file) {}

  ResultUse trace(uint64_t start) {
    constexpr size_t mostInstructions = 4096;
    std::set<uint64_t> seen;
    for (pending = {start}; !pending.empty();) {
      const uint64_t address = pending.pop_back_val();
      if (seen.insert(address).second && (seen.size() > mostInstructions || mayReadAt(address)))
        return ResultUse::Read;
    }
    return reachesReturn ? ResultUse::PassedOn : ResultUse::Ignored;
  }

private:
  /// If it does not, queues the instructions that still see the result after it.
  bool mayReadAt(uint64_t address) {
    MCInst instruction;
    uint64_t size = 0;
    if (disassembler->getInstruction(instruction, size, codeAt(address), address, nulls()) !=
        MCDisassembler::Success)
      return true;
    const MCInstrDesc &description = instructions->get(instruction.getOpcode());
    if (reads(instruction))
      return true;
    if (description.isIndirectBranch())
      return !names(instruction, "RIP"); // A tail call through the GOT, or else a switch.
    reachesReturn |= description.isReturn();
    if (description.isReturn() || description.isCall() || description.isTrap() ||
        overwrites(instruction))
      return false;
    if (description.isBranch())
      pending.push_back(address + size + instruction.getOperand(0).getImm());
    if (!description.isUnconditionalBranch())
      pending.push_back(address + size);
    return false;
  }

  bool reads(const MCInst &instruction) const {
    const MCInstrDesc &description = instructions->get(instruction.getOpcode());
    return !ignoresOperands(instruction) &&
           (any_of(description.implicit_uses(), [&](MCPhysReg used) { return isResult(used); }) ||
            holdsResult(drop_begin(instruction, description.getNumDefs())));
  }

  bool overwrites(const MCInst &instruction) const {
    const MCInstrDesc &description = instructions->get(instruction.getOpcode());
    return any_of(description.implicit_defs(), [&](MCPhysReg set) { return isResult(set); }) ||
           holdsResult(instruction.getOperands().take_front(description.getNumDefs()));
  }

  /// Padding such as `nopw (%rax,%rax)`, and idioms such as `xor %eax,%eax`.
  bool ignoresOperands(const MCInst &instruction) const {
    const StringRef name = instructions->getName(instruction.getOpcode());
    if (is_contained({"XOR32rr", "XOR64rr", "SUB32rr", "SBB32rr"}, name))
      return instruction.getOperand(1).getReg() == instruction.getOperand(2).getReg();
    return name.starts_with("NOOP");
  }

  bool isResult(MCRegister candidate) const {
    return candidate.isValid() && registers->regsOverlap(candidate, lowByte);
  }

  bool holdsResult(const auto &operands) const {
    return any_of(operands,
                  [&](const MCOperand &each) { return each.isReg() && isResult(each.getReg()); });
  }

  bool names(const MCInst &instruction, StringRef name) const {
    return any_of(instruction, [&](const MCOperand &each) {
      return each.isReg() && name == registers->getName(each.getReg());
    });
  }

  MCRegister registerNamed(StringRef name) const {
    unsigned number = 1;
    while (name != registers->getName(number))
      ++number;
    return number;
  }

  ArrayRef<uint8_t> codeAt(uint64_t address) const {
    for (const object::SectionRef &section : file.sections())
      if (const uint64_t offset = address - section.getAddress();
          section.isText() && offset < section.getSize())
        return arrayRefFromStringRef(
            expectedToOptional(section.getContents()).value_or("").substr(offset));
    return {};
  }

  const object::ObjectFile &file;
  const Triple triple{"x86_64-unknown-linux-gnu"};
  const Target &target = x86Target(triple);
  const MCTargetOptions options;
  const std::unique_ptr<MCRegisterInfo> registers{target.createMCRegInfo(triple)};
  const std::unique_ptr<MCAsmInfo> syntax{target.createMCAsmInfo(*registers, triple, options)};
  const std::unique_ptr<MCSubtargetInfo> processor{target.createMCSubtargetInfo(triple, "", "")};
  const std::unique_ptr<MCInstrInfo> instructions{target.createMCInstrInfo()};
  MCContext context{triple, syntax.get(), registers.get(), processor.get()};
  const std::unique_ptr<MCDisassembler> disassembler{
      target.createMCDisassembler(*processor, context)};
  /// An error code is gone once this part of it is.
  const MCRegister lowByte = registerNamed("AL");

  SmallVector<uint64_t> pending;
  bool reachesReturn = false;
};

} // namespace

ResultUse traceResult(const std::string &module, uint64_t returnAddress) {
  const auto file = expectedToOptional(object::ObjectFile::createObjectFile(module));
  if (!file || file->getBinary()->getArch() != Triple::x86_64)
    return ResultUse::Read;
  return Tracer(*file->getBinary()).trace(returnAddress);
}

} // namespace crosslane
