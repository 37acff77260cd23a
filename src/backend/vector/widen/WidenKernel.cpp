#include "backend/Pipeline.h"
#include "backend/cpu/Services.h"
#include "backend/vector/widen/BlockRunner.h"
#include "backend/vector/widen/Passes.h"

#include <llvm/IR/DebugInfoMetadata.h>
#include <llvm/IR/InstIterator.h>

using namespace llvm;

namespace crosslane {
namespace {

/// Calls must have a place in a function with debug information, if only line 0.
void placeCalls(Function &function) {
  DISubprogram *scope = function.getSubprogram();
  for (Instruction &instruction : instructions(function))
    if (scope && isa<CallInst>(instruction) && !instruction.getDebugLoc())
      instruction.setDebugLoc(DILocation::get(function.getContext(), 0, 0, scope));
}

} // namespace

void widenKernel(Kernel &kernel) {
  DISubprogram *scope = kernel.function->getSubprogram();
  const Regions regions(kernel);
  if (isDumped("regions"))
    dump(kernel.module, kernel.signature.name + " in regions");
  const Schedule schedule = planSchedule(kernel, regions);
  if (schedule.pace == Pace::Apart)
    kernel.remarks.insert({{kernel.signature.file, kernel.signature.line},
                           "threads may stop in different places, so each keeps its own state"});

  kernel.function = createEntry(kernel);
  kernel.function->setSubprogram(scope);
  IRBuilder<> builder(BasicBlock::Create(kernel.module.getContext(), "entry", kernel.function));
  const Code code(kernel, builder);
  const auto createRunner = kernel.descriptor.takesRuns    ? createRunRunner
                            : schedule.pace == Pace::Apart ? createApartRunner
                                                           : createTogetherRunner;
  const auto runner = createRunner(code, regions, schedule);
  runner->emit();
  builder.CreateRetVoid();
  placeCalls(*kernel.function);
  kernel.descriptor.scratchBytesPerGang = runner->scratchBytesPerGang();
}

} // namespace crosslane
