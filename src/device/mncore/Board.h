// A functional model of one MN-Core 2 board. This is the shared library crosslane-mncore.
#pragma once

#include "device/mncore/Shape.h"

#include <array>
#include <functional>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace crosslane::check {
struct HostStack;
}

namespace crosslane::mncore {

struct Program;

/// A buffer of the host's. It starts at one address in each of the four DRAMs.
struct DramBuffer {
  /// In long words.
  uint32_t address = 0;
  /// How much of it each group holds.
  std::array<uint32_t, groupCount> longWords{};
  /// For findings; it may be null.
  const check::HostStack *allocatedAt = nullptr;
};

struct Argument {
  /// For `#@dram`. An empty one stands for a null pointer.
  DramBuffer buffer;
  /// For `#@ low` and `#@ high`.
  uint64_t scalar = 0;
};

using TextSink = std::function<void(std::string_view)>;

/// Past the end of its buffer or allocation, a transfer reads zeros and drops what it writes.
struct Launch {
  /// For findings.
  std::string kernel;
  std::vector<Argument> arguments;
  /// For operands that name no region: a transfer that starts in one of these stays in it, and one
  /// that starts outside them stays outside.
  std::vector<DramBuffer> buffers;
  /// The lines of `d get`, and the text of `d printf`. Each goes to stdout unless it is set.
  TextSink dump;
  TextSink print;
};

/// Memory starts as zeros, and costs nothing until it is touched. One thread uses a board at a
/// time. If the process is checked, runs log their findings. Bad requests throw crosslane::Error.
class Board {
public:
  Board();
  ~Board();

  // Addresses count long words.
  void writeDram(unsigned group, uint32_t address, std::span<const LongWord> data);
  void readDram(unsigned group, uint32_t address, std::span<LongWord> data) const;
  void writePdm(unsigned group, uint32_t address, std::span<const LongWord> data);
  void readPdm(unsigned group, uint32_t address, std::span<LongWord> data) const;
  /// For a buffer that is released: it is zeros again, and counts as never written.
  void discardDram(unsigned group, uint32_t address, uint32_t longWords);

  /// Fills the memories below PDM with noise, to expose a program that counts on zeros.
  void scramble(uint64_t seed);

  /// Returns when every transfer has ended. All memories keep their contents for the next run.
  void run(const Program &program, const Launch &launch = {});

private:
  struct Parts;
  std::unique_ptr<Parts> parts;
};

} // namespace crosslane::mncore
