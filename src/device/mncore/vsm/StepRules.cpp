#include "device/mncore/vsm/StepRules.h"

#include "device/mncore/vsm/Cursor.h"

namespace crosslane::mncore {
namespace {

void checkMemories(const Step &step) {
  std::array<const PeOperand *, static_cast<int>(Store::T) + 1> reads{};
  step.forEachSource([&](const PeOperand &source) {
    if (!isMemory(source.store))
      return;
    const PeOperand *&earlier = reads[static_cast<int>(source.store)];
    if (earlier && !earlier->touchesSameAs(source))
      refuse("all of a step's reads of {} must have the same addresses and width",
             nameOf(source.store));
    earlier = &source;
  });
  bool usesLm0 = reads[static_cast<int>(Store::Lm0)] != nullptr;
  for (const Result &result : step.results) {
    if (!isLm(result.to.store))
      continue;
    usesLm0 |= result.to.store == Store::Lm0;
    const PeOperand *read = reads[static_cast<int>(result.to.store)];
    if (read && !read->touchesSameAs(result.to))
      refuse("a step can read and write {} only with the same addresses and width",
             nameOf(read->store));
  }
  if (usesLm0 && step.alu && step.alu->code == AluCode::Immediate)
    refuse("a step with imm cannot use LM0, whose address bits hold the immediate");
}

void checkMasks(const Step &step) {
  std::optional<Mask> chosen = step.flush ? std::optional(step.flush->mask) : std::nullopt;
  for (const Result &result : step.results) {
    if (result.to.mask.entry == 0)
      continue;
    if (chosen && *chosen != result.to.mask)
      refuse("all of a step's masks must be the same");
    chosen = result.to.mask;
  }
}

void checkMau(const Step &step) {
  struct Use {
    Precision precision;
    std::optional<uint8_t> matrix;
  };
  std::array<Use, 3> uses{};
  size_t count = 0;
  if (step.mau)
    uses[count++] = {step.mau->precision, step.mau->matrix};
  if (step.matrixWrite)
    uses[count++] = {step.matrixWrite->rows.precision, step.matrixWrite->rows.matrix};
  if (step.matrixRead)
    uses[count++] = {step.matrixRead->precision, step.matrixRead->matrix};
  if (count < 2)
    return;
  if (count == 3)
    refuse("a step can have only two of a MAU calculation, a matrix write and a matrix read");
  if (uses[0].precision != uses[1].precision)
    refuse("a step's MAU expressions must have the same precision");
  if (uses[0].matrix == uses[1].matrix)
    refuse("a step can name each matrix register only once");
  if (step.mau && step.mau->factors == 2 && step.matrixWrite &&
      step.mau->inputs[1] != step.matrixWrite->source)
    refuse("a matrix write beside a vector product must have that product's second source");
}

} // namespace

void checkStep(const Step &step) {
  checkMemories(step);
  checkMasks(step);
  checkMau(step);
  if (step.down && step.up && step.down->l1bm && step.up->l1bm)
    refuse("a step can move data both to and from PEs only if one way is through $lbi");
}

} // namespace crosslane::mncore
