#pragma once

#include "device/mncore/run/Machine.h"

namespace crosslane::mncore {

/// An address in one L1BM, L2BM, PDM or DRAM.
struct FarPlace {
  Space space;
  unsigned unit;
  int64_t address;
  Window window;
};

/// The part of an access that its window allows, as offsets into it.
struct Allowed {
  size_t begin;
  size_t end;

  Allowed(const Window &window, int64_t address, size_t longWords);
  [[nodiscard]] size_t size() const { return end - begin; }
};

/// What transfers move through. This one holds values; the checker sends its marks the same way.
class Medium {
public:
  explicit Medium(Machine &machine) : machine(machine) {}
  virtual ~Medium() = default;

  /// Outside the window they read zeros, and write nothing.
  void read(const FarPlace &place, std::span<LongWord> data);
  void write(const FarPlace &place, std::span<const LongWord> data);

  virtual void reduce(Reduction reduction, std::span<const LongWord *const> terms,
                      std::span<LongWord> result) const;

protected:
  virtual void load(const FarPlace &place, std::span<LongWord> data);
  virtual void store(const FarPlace &place, std::span<const LongWord> data);
  virtual void noteOverrun(const FarPlace &, size_t /*longWords*/, bool /*isWrite*/) {}

  Machine &machine;

private:
  Allowed allow(FarPlace &place, size_t longWords, bool isWrite);
};

} // namespace crosslane::mncore
