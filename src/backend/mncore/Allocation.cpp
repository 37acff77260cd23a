#include "backend/mncore/Steps.h"
#include "device/mncore/Shape.h"

#include <fmt/core.h>
#include <llvm/ADT/BitVector.h>

namespace crosslane::mncl {
namespace {

constexpr Bank banks[] = {Bank::Grf0, Bank::Grf1, Bank::Lm0, Bank::Lm1};
constexpr uint16_t grfSlots = mncore::grfWords * wordBytes / registerBytes;
constexpr uint16_t lmSlots = mncore::lmWords * wordBytes / registerBytes;

/// No variable has these. The first three take copies of operands.
constexpr Place spares[] = {{Bank::T}, {Bank::Grf0, grfSlots - 1}, {Bank::Grf1, grfSlots - 1}};
constexpr Place unsetPlace = {Bank::Lm1, lmSlots - 1};

/// A variable that lives longer leaves the register files to others, once they are half full.
constexpr size_t shortLife = 32;
/// How many of a variable's readers have a say in its bank.
constexpr size_t readersHeard = 4;

bool isLocalMemory(Bank bank) { return bank == Bank::Lm0 || bank == Bank::Lm1; }

bool isSameAccess(const Operand &first, const Operand &second) {
  return first.place == second.place && first.cycle == second.cycle && first.word == second.word;
}

/// A print is no instruction, so it may read any number of addresses.
bool hasPorts(const Step &step) { return !step.opcode.empty(); }

class Allocator {
public:
  explicit Allocator(std::vector<Step> given) : steps(std::move(given)) {
    for (size_t at = 0; at < steps.size(); ++at) {
      for (const Operand &source : steps[at].sources)
        if (!source.special)
          noteUse(source.variable, at);
      if (steps[at].result && !steps[at].result->special)
        lifeOf(steps[at].result->variable).end = at;
    }
    lifeOf(unsetVariable).place = unsetPlace;
    vacant(unsetPlace.bank).reset(unsetPlace.slot);
    for (const Place spare : spares)
      if (spare.bank != Bank::T)
        vacant(spare.bank).reset(spare.slot);
  }

  std::vector<Step> run() && {
    for (size_t at = 0; at < steps.size(); ++at)
      allocate(at);
    return std::move(allocated);
  }

private:
  struct Life {
    std::optional<Place> place;
    size_t end = 0;
    llvm::SmallVector<uint32_t, readersHeard> firstReaders;
  };

  Life &lifeOf(Variable variable) {
    lives.resize(std::max<size_t>(lives.size(), variable + 1));
    return lives[variable];
  }

  llvm::BitVector &vacant(Bank bank) { return vacancies[static_cast<size_t>(bank)]; }

  void noteUse(Variable variable, size_t at) {
    Life &life = lifeOf(variable);
    life.end = at;
    if (life.firstReaders.size() < readersHeard)
      life.firstReaders.push_back(at);
  }

  void releaseIfLast(const Operand &operand, size_t at) {
    if (!operand.special && operand.variable != unsetVariable && lives[operand.variable].end == at)
      vacant(operand.place.bank).set(operand.place.slot);
  }

  /// Roughly, the steps that the choice would waste.
  unsigned costOf(Bank bank, size_t at) {
    const Step &step = steps[at];
    const Life &life = lives[step.result->variable];
    const auto isThere = [&](const Operand &operand) {
      const std::optional<Place> &place = lives[operand.variable].place;
      return !operand.special && place && place->bank == bank;
    };
    unsigned cost = 0;
    for (const uint32_t reader : life.firstReaders)
      if (hasPorts(steps[reader]))
        cost += 4 * llvm::count_if(steps[reader].sources, isThere);
    if (isLocalMemory(bank))
      return cost + 1 + 4 * llvm::count_if(step.sources, isThere);
    const bool isCrowded = vacant(bank).count() < grfSlots / 2;
    return cost + (isCrowded && life.end - at > shortLife ? 8 : 0);
  }

  Place choosePlace(size_t at) {
    const Step &step = steps[at];
    if (isCopy(step) && vacant(step.sources[0].place.bank).test(step.sources[0].place.slot))
      return step.sources[0].place;
    std::optional<Bank> best;
    for (const Bank bank : banks) {
      // An immediate takes the bits of an instruction that would address LM0.
      const bool isBarred = bank == Bank::Lm0 && step.sources.empty() &&
                            (step.opcode.starts_with("imm") || step.opcode == "zero");
      if (!isBarred && vacant(bank).any() && (!best || costOf(bank, at) < costOf(*best, at)))
        best = bank;
    }
    if (!best)
      throw Rejection{fmt::format("the kernel is too big for a PE: the values that it still needs "
                                  "here take more than its {} KiB",
                                  peBytes >> 10),
                      step.origin};
    return {*best, static_cast<uint16_t>(vacant(*best).find_first())};
  }

  static bool isCopy(const Step &step) {
    return step.opcode == "lpassa" && !step.isPartial && !step.sources[0].special &&
           step.sources[0].cycle == eachCycle && !step.result->special;
  }

  void copyAside(Step &step, Operand &source) {
    const auto isFree = [&](Place spare) {
      return llvm::none_of(step.sources, [&](const Operand &other) {
        return !other.special && other.place.bank == spare.bank;
      });
    };
    const Place spare = *llvm::find_if(spares, isFree);
    allocated.push_back({.opcode = "lpassa",
                         .sources = {{.cycle = source.cycle, .place = source.place}},
                         .result = Operand{.place = spare},
                         .keepsForwarded = true,
                         .origin = step.origin});
    source.place = spare;
    source.cycle = eachCycle;
  }

  void clearPorts(Step &step) {
    llvm::SmallVector<const Operand *, 4> users;
    if (step.result && !step.result->special && isLocalMemory(step.result->place.bank))
      users.push_back(&*step.result);
    for (Operand &source : step.sources) {
      if (source.special)
        continue;
      if (llvm::any_of(users, [&](const Operand *user) {
            return user->place.bank == source.place.bank && !isSameAccess(*user, source);
          }))
        copyAside(step, source);
      users.push_back(&source);
    }
  }

  void allocate(size_t at) {
    Step &step = steps[at];
    for (Operand &source : step.sources)
      if (!source.special) {
        source.place = *lives[source.variable].place;
        releaseIfLast(source, at);
      }
    if (step.result && !step.result->special) {
      std::optional<Place> &place = lives[step.result->variable].place;
      if (!place)
        place = choosePlace(at);
      step.result->place = *place;
      vacant(place->bank).reset(place->slot);
      releaseIfLast(*step.result, at);
    }
    if (hasPorts(step))
      clearPorts(step);
    // The masked copy that completes a selection takes no forwarded result from this one.
    const bool isIdle = isCopy(step) && step.sources[0].place == step.result->place &&
                        at + 1 < steps.size() && steps[at + 1].isPartial;
    if (!isIdle)
      allocated.push_back(std::move(step));
  }

  std::vector<Step> steps;
  std::vector<Step> allocated;
  std::vector<Life> lives;
  std::array<llvm::BitVector, std::size(banks)> vacancies = {
      llvm::BitVector(grfSlots, true), llvm::BitVector(grfSlots, true),
      llvm::BitVector(lmSlots, true), llvm::BitVector(lmSlots, true)};
};

} // namespace

std::vector<Step> allocateRegisters(std::vector<Step> steps) {
  return Allocator(std::move(steps)).run();
}

} // namespace crosslane::mncl
