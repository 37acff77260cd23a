#include "device/mncore/Inferred.h"
#include "device/mncore/run/PeAccess.h"
#include "device/mncore/run/Run.h"
#include "device/mncore/run/Sources.h"
#include "device/mncore/run/Transfers.h"
#include "device/mncore/run/Units.h"

namespace crosslane::mncore {
namespace {

Word immediateOf(const AluOperation &alu, const Launch &launch) {
  if (!alu.scalar)
    return alu.immediate;
  return launch.arguments[alu.scalar->index].scalar >> (alu.scalar->isHighWord ? 32 : 0);
}

void storeFlags(L1b &l1b, const PeOperand &destination, const Bus &bus) {
  for (unsigned cycle = 0; cycle < cyclesPerStep; ++cycle) {
    const Row mask = flagsOf(l1b, destination.mask, cycle);
    Row &stored = l1b.rowsOf(Store::Masks)[destination.addresses[0] * cyclesPerStep + cycle];
    for (unsigned pe = 0; pe < pesPerL1b; ++pe)
      stored[pe] = inferred::maskedFlags(bus.flags[cycle][pe], mask[pe]);
  }
}

} // namespace

void runInL1b(const Step &step, const Run &run, unsigned l1bIndex) {
  L1b &l1b = run.machine.chip.l1bs[l1bIndex];
  Medium medium(run.machine);
  const L1bPort port{run.program, medium, l1b, l1bIndex};
  if (step.alu)
    runAlu(*step.alu, immediateOf(*step.alu, run.launch), l1b, l1bIndex, l1b.output(Unit::Alu));
  if (step.mau) {
    (step.mau->matrix ? runMatrixUnit : runVectorUnit)(*step.mau, l1b, l1b.output(Unit::Mau));
    if (step.keepsFlagsOf(Unit::Mau))
      addSignFlags(*step.mau, l1b.output(Unit::Mau));
  }
  if (step.matrixRead)
    readMatrix(*step.matrixRead, l1b.matrices[step.matrixRead->matrix],
               l1b.output(Unit::MatrixRead));
  if (step.down)
    sendDown(*step.down, port, l1b.output(Unit::L1bm));

  Source source;
  if (const auto &write = step.matrixWrite) {
    source.read(l1b, write->source, write->rows.precision);
    writeMatrix(write->rows, source.view, l1b.matrices[write->rows.matrix]);
  }
  if (step.up) {
    source.read(l1b, step.up->source, Precision::Single);
    sendUp(*step.up, port, source.view, step.forwards);
  }

  Bus gate;
  if (step.flush)
    flush(l1b.output(step.flush->unit), gateOf(l1b, step.flush->mask, gate));
  for (const auto &[unit, to] : step.results) {
    if (to.store == Store::Masks)
      storeFlags(l1b, to, l1b.output(unit));
    else
      writeResult(l1b, l1b, to, l1b.output(unit).view(), gateOf(l1b, to.mask, gate));
  }
  l1b.forwardOutputs(step);
}

} // namespace crosslane::mncore
