#include "tools/check/kernel/LaunchCheck.h"

#include "device/cpu/running/Grid.h"
#include "tools/check/kernel/BlockCheck.h"

namespace crosslane::check {

LaunchCheck::LaunchCheck(CheckedMemory &memory, Precedence &position, const Kernel &kernel,
                         const Launch &launch, Activity::Token work)
    : memory(memory), signature(kernel.signature()), unit(kernel.unit()),
      operation(checker.admit(position, Vocabulary::of(unit.dialect))),
      bufferBytes(launch.bufferBytes.begin(), launch.bufferBytes.end()), work(std::move(work)) {
  memory.lastWords = operation->words;
  operation->kernel = shownName(signature);
  operation->definition = {.file = signature.file, .line = signature.line};
  operation->grid = launch.grid;
  operation->block = launch.block;
  operation->lastBlock = launch.lastBlock;
}

LaunchCheck::~LaunchCheck() = default;

BlockWatcher &LaunchCheck::beginBlock(const cpu::Grid &running,
                                      abi::BlockContext &context) noexcept {
  checker.turn.lock(); // The block holds it until its end.
  if (!grid) {
    grid = &running;
    operation->table = checker.tables.insert(grid->code.full.sites).first->get();
  }
  if (idleBlocks.empty())
    recycle(*blocks.emplace_back(std::make_unique<BlockCheck>(*this)));
  BlockCheck &block = *idleBlocks.back();
  idleBlocks.pop_back();
  block.begin(context);
  return block;
}

void LaunchCheck::onEnd() noexcept {
  {
    const std::scoped_lock lock(checker.turn);
    for (auto &[key, warning] : warnings) {
      warning.finding.severity = Severity::Warning;
      warning.finding.kernel = operation->kernel;
      if (!linesWithErrors.contains(warning.lines))
        checker.log.report(key, [&] { return warning.finding; }, warning.finding.count);
    }
    blocks.clear();
    checker.end(*operation);
  }
  work.reset();
}

LaunchCheck::Lines LaunchCheck::linesOf(const watch::Site &first, const watch::Site &second) const {
  return std::minmax({lineOf(*operation->table, first), lineOf(*operation->table, second)});
}

} // namespace crosslane::check
