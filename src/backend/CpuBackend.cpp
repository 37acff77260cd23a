#include "backend/CpuBackend.h"

#include "backend/EmitCode.h"
#include "backend/cpu/LinkedModule.h"
#include "backend/cpu/Target.h"
#include "backend/reference/Reference.h"
#include "backend/vector/Vector.h"

#include <llvm/Target/TargetMachine.h>

using namespace llvm;

namespace crosslane {
namespace {

/// Keeps what LLVM reports, which would otherwise end the process.
class Session {
public:
  Session() {
    context.setDiscardValueNames(std::getenv("CROSSLANE_DUMP") == nullptr);
    context.setDiagnosticHandlerCallBack(collectError, &errors);
  }

  Expected<std::string> emit(Module &module, TargetMachine &target, CpuOutput output) {
    std::string code = emitCode(module, target, output);
    if (!errors.empty())
      return createStringError(errors);
    return code;
  }

  Expected<LinkedModule> link(const std::vector<std::string_view> &units,
                              const TargetMachine &target, StringRef kernel = "") {
    Expected<LinkedModule> linked = linkForCpu(units, context, target, kernel);
    if (!linked)
      return createStringError(toString(linked.takeError()) + errors);
    return linked;
  }

private:
  LLVMContext context;
  std::string errors;
};

void defineDescriptor(Module &module, const abi::KernelDescriptor &descriptor) {
  LLVMContext &context = module.getContext();
  const auto field = [&](auto value) -> Constant * {
    return ConstantInt::get(IntegerType::get(context, 8 * sizeof value), uint64_t(value));
  };
  Constant *fields = ConstantStruct::getAnon(
      {field(descriptor.dynamicSharedOffset), field(descriptor.scratchBytesPerGang),
       field(descriptor.width), field(descriptor.engine), field(descriptor.takesRuns),
       field(descriptor.prefersSwap)});
  GlobalVariable *global = module.getOrInsertGlobal(abi::descriptorSymbol, fields->getType());
  global->setInitializer(fields);
  global->setConstant(true);
}

/// perf ends each question to addr2line with address 0, and waits for ever if that has a line.
void keepCodeFromAddressZero(Module &module) {
  constexpr unsigned cacheLineBytes = 64;
  find_if_not(module, std::mem_fn(&Function::isDeclaration))
      ->setPrefixData(Constant::getNullValue(
          ArrayType::get(Type::getInt8Ty(module.getContext()), cacheLineBytes)));
}

Expected<CpuKernelBuild> buildWith(const CpuKernelJob &job, abi::Engine engine) {
  const InstructionSet *instructionSet = findInstructionSet(job.variant.instructionSet);
  if (!instructionSet)
    return createStringError("unknown instruction set '" + job.variant.instructionSet + "'");
  const bool isVector = engine == abi::Engine::Vector;
  const auto target = createTargetMachine(*instructionSet, /*optimise=*/isVector);
  Session session;
  Expected<LinkedModule> linked = session.link(job.units, *target, job.kernel);
  if (!linked)
    return linked.takeError();
  const auto [unit, signature] = linked->findKernel(job.kernel);
  if (!signature)
    return createStringError("the module has no kernel '" + job.kernel + "'");

  Kernel kernel{*linked->module, *target, *instructionSet, *unit, *signature, job.variant};
  kernel.descriptor.engine = engine;
  if (Error error = isVector ? buildVectorKernel(kernel) : buildReferenceKernel(kernel))
    return error;
  defineDescriptor(kernel.module, kernel.descriptor);
  if (job.output == CpuOutput::Object)
    keepCodeFromAddressZero(kernel.module);
  Expected<std::string> code = session.emit(kernel.module, *target, job.output);
  if (!code)
    return code.takeError();
  return CpuKernelBuild{.code = std::move(*code),
                        .descriptor = kernel.descriptor,
                        .remarks = {kernel.remarks.begin(), kernel.remarks.end()}};
}

Expected<CpuKernelBuild> buildWithFallback(const CpuKernelJob &job) {
  Expected<CpuKernelBuild> build = buildWith(job, job.variant.engine);
  if (!build.errorIsA<NeedsReference>())
    return build;
  const std::string reason = toString(build.takeError());
  if (!job.variant.allowFallback)
    return createStringError(reason + ", so the kernel needs the reference engine");
  Expected<CpuKernelBuild> fallback = buildWith(job, abi::Engine::Reference);
  if (fallback)
    fallback->fallbackReason = reason;
  return fallback;
}

Expected<std::string> buildGlobalsObject(const std::vector<std::string_view> &units) {
  const auto target = createTargetMachine(hostInstructionSets().front(), /*optimise=*/false);
  Session session;
  Expected<LinkedModule> linked = session.link(units, *target);
  if (!linked)
    return linked.takeError();
  keepOnlyGlobals(*linked->module);
  return session.emit(*linked->module, *target, CpuOutput::Object);
}

} // namespace

CpuGlobalsBuild buildCpuGlobals(const std::vector<std::string_view> &units) {
  Expected<std::string> object = buildGlobalsObject(units);
  if (!object)
    return {.error = toString(object.takeError())};
  return {.object = std::move(*object)};
}

CpuKernelBuild buildCpuKernel(const CpuKernelJob &job) {
  Expected<CpuKernelBuild> build = buildWithFallback(job);
  if (!build)
    return {.error = toString(build.takeError())};
  return std::move(*build);
}

} // namespace crosslane
