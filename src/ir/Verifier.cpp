#include "ir/Verifier.h"

#include "ir/LibraryIntrinsics.h"
#include "ir/Operations.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/ADT/StringSet.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/Module.h>
#include <llvm/IR/Verifier.h>

using namespace llvm;

namespace crosslane {
namespace {

constexpr StringLiteral kernelTriple = "nvptx64-nvidia-cuda";
constexpr unsigned addressSpaces[] = {GenericSpace, GlobalSpace, SharedSpace, ConstantSpace,
                                      PrivateSpace};
constexpr StringLiteral scopes[] = {"", "device", "block"};
constexpr Op geometryOperations[] = {Op::ThreadIndex, Op::BlockIndex,   Op::BlockSize,
                                     Op::GridSize,    Op::GlobalIndex,  Op::GlobalOffset,
                                     Op::GlobalSize,  Op::FullBlockSize};

bool isKernel(const Function &function) {
  return function.getCallingConv() == CallingConv::PTX_Kernel && !function.isDeclaration();
}

bool isOnlyCalled(const Function &function) {
  return all_of(function.uses(), [](const Use &use) {
    const auto *call = dyn_cast<CallInst>(use.getUser());
    return call && call->isCallee(&use) && call->getCalledFunction();
  });
}

class Verifier {
public:
  Verifier(const Module &module, const UnitSignature &signature)
      : module(module), layout(module.getDataLayout()), signature(signature) {}

  std::vector<std::string> findBreaches() {
    checkModule();
    checkSignature();
    for (const GlobalVariable &variable : module.globals())
      checkVariable(variable);
    for (const Function &function : module)
      checkFunction(function);
    return std::move(breaches);
  }

private:
  bool require(bool holds, const Twine &subject, const Twine &breach) {
    if (!holds)
      breaches.push_back(("'" + subject + "' " + breach).str());
    return holds;
  }

  void checkModule() {
    const Triple &triple = module.getTargetTriple();
    require(triple.str() == kernelTriple, triple.str(), "is not the triple of kernel IR");
    require(layout == DataLayout(Triple(kernelTriple).computeDataLayout()),
            layout.getStringRepresentation(), "is not the data layout of kernel IR");
    require(module.getModuleInlineAsm().empty(), module.getSourceFileName(), "has assembly");
    for (const GlobalValue &symbol : module.global_values())
      require(signature.relocatable || !needsAnotherUnit(symbol), symbol.getName(),
              "is undefined, and the unit is not relocatable");
  }

  void checkSignature() {
    require(signature.warpSize == 32 || signature.warpSize == 64, Twine(signature.warpSize),
            "is not a warp size");
    for (const KernelSignature &kernel : signature.kernels)
      if (const Function *function = findKernel(kernel.name))
        checkArguments(*function, kernel);
    for (const std::string &initialiser : signature.initialisers)
      if (const Function *function = findKernel(initialiser))
        require(function->arg_empty(), initialiser, "is an initialiser with arguments");
    for (const GlobalSignature &global : signature.globals)
      checkListedVariable(global);
  }

  const Function *findKernel(StringRef name) {
    listed.insert(name);
    const Function *function = module.getFunction(name);
    const bool found = function && isKernel(*function);
    return require(found, name, "is in the signature, but is no kernel") ? function : nullptr;
  }

  void checkArguments(const Function &function, const KernelSignature &kernel) {
    require(function.arg_size() == kernel.arguments.size(), kernel.name,
            "has another number of arguments in its signature");
    uint64_t end = 0;
    for (const auto &[parameter, argument] : zip(function.args(), kernel.arguments)) {
      Type *type = parameter.hasByValAttr() ? parameter.getParamByValType() : parameter.getType();
      const std::string subject = kernel.name + ": " + argument.name;
      require(argument.size == layout.getTypeAllocSize(type), subject, "has the wrong size");
      require(argument.offset >= end, subject, "overlaps the argument before it");
      require(argument.kind != ArgumentKind::Buffer || type->isPointerTy(), subject,
              "is a buffer, but no pointer");
      require(!type->isAggregateType() || parameter.hasByValAttr(), subject,
              "is a structure, but not byval");
      end = uint64_t{argument.offset} + argument.size;
    }
    require(end <= kernel.argumentBytes, kernel.name, "has arguments past the end of its buffer");
  }

  void checkListedVariable(const GlobalSignature &global) {
    listed.insert(global.name);
    const GlobalVariable *variable = module.getNamedGlobal(global.name);
    if (!require(variable && !variable->isDeclaration(), global.name,
                 "is in the signature, but is not defined"))
      return;
    require(global.size == layout.getTypeAllocSize(variable->getValueType()), global.name,
            "has the wrong size");
    require(variable->getAddressSpace() != SharedSpace &&
                (global.kind == GlobalKind::Constant) ==
                    (variable->getAddressSpace() == ConstantSpace),
            global.name, "is in the wrong address space for its kind");
  }

  void checkVariable(const GlobalVariable &variable) {
    const StringRef name = variable.getName();
    checkType(variable.getType(), name);
    require(variable.getAddressSpace() != PrivateSpace && !variable.isThreadLocal(), name,
            "is a global that belongs to one thread");
    if (variable.isDeclarationForLinker())
      return;
    if (variable.getAddressSpace() == SharedSpace)
      require(isa<UndefValue>(variable.getInitializer()), name,
              "is shared, but has an initialiser");
    else
      require(variable.isConstant() || listed.contains(name), name,
              "is a variable that the signature lacks");
  }

  void checkFunction(const Function &function) {
    const StringRef name = function.getName();
    if (name.starts_with("crosslane."))
      checkOperation(function);
    require(!function.isTargetIntrinsic(), name, "belongs to one target");
    require(libraryFunctionOf(function.getIntrinsicID()).empty(), name, "needs a library");
    require(!isKernel(function) || listed.contains(name), name,
            "is a kernel that the signature lacks");
    for (const Instruction &instruction : instructions(function))
      checkInstruction(instruction, name);
  }

  void checkOperation(const Function &function) {
    const StringRef name = function.getName();
    require(function.isDeclaration(), name, "is an operation, but has a body");
    require(isOnlyCalled(function), name, "is an operation, but is not called directly");
    if (name.starts_with(imagePrefix))
      return;
    if (name.starts_with(mathPrefix)) {
      require(name.ends_with(".f32") || name.ends_with(".f64"), name, "names no precision");
      return;
    }
    const std::optional<Op> op = operationNamed(name);
    if (require(op && isStorable(*op), name, "is no operation") && op)
      require(function.getFunctionType() == operationType(module.getContext(), *op), name,
              "has the wrong type");
  }

  void checkInstruction(const Instruction &instruction, StringRef function) {
    checkType(instruction.getType(), function);
    require(!isa<AllocaInst>(instruction) ||
                instruction.getType()->getPointerAddressSpace() == GenericSpace,
            function, "has an alloca that is not generic");
    require(instruction.getOpcode() != Instruction::FRem, function,
            "has an frem, which needs a library");
    require(!isa<InvokeInst, ResumeInst, IndirectBrInst, CallBrInst>(instruction), function,
            Twine("has an instruction '") + instruction.getOpcodeName() + "'");
    if (const std::optional<SyncScope::ID> scope = getAtomicSyncScopeID(&instruction))
      require(is_contained(scopes, module.getContext().getSyncScopeName(*scope)), function,
              "uses an unknown synchronisation scope");
    if (const auto *call = dyn_cast<CallInst>(&instruction))
      checkCall(*call, function);
  }

  void checkCall(const CallInst &call, StringRef function) {
    require(!call.isInlineAsm() || signature.dialect == "cuda" || signature.dialect == "hip",
            function, "has inline assembly");
    if (!is_contained(geometryOperations, operationOf(&call)) || call.arg_empty())
      return;
    const auto *dimension = dyn_cast<ConstantInt>(call.getArgOperand(0));
    require(dimension && dimension->getValue().ult(3), function,
            "asks for a dimension that is not a constant from 0 to 2");
  }

  void checkType(const Type *type, StringRef subject) {
    require(!type->isPtrOrPtrVectorTy() ||
                is_contained(addressSpaces, type->getPointerAddressSpace()),
            subject, "uses an unknown address space");
  }

  const Module &module;
  const DataLayout &layout;
  const UnitSignature &signature;
  StringSet<> listed;
  std::vector<std::string> breaches;
};

} // namespace

Error verifyKernelIr(const Module &module, const UnitSignature &signature) {
  std::string report;
  raw_string_ostream stream(report);
  // Our own checks take LLVM's rules for granted.
  if (!verifyModule(module, &stream))
    report = join(Verifier(module, signature).findBreaches(), "; ");
  return report.empty() ? Error::success() : createStringError("invalid kernel IR: " + report);
}

bool needsAnotherUnit(const GlobalValue &symbol) {
  if (!symbol.isDeclaration())
    return false;
  if (const auto *function = dyn_cast<Function>(&symbol))
    return !function->isIntrinsic() && !function->getName().starts_with("crosslane.");
  return symbol.getAddressSpace() != SharedSpace;
}

} // namespace crosslane
