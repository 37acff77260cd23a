#pragma once

#include "cli/system/Files.h"
#include "support/Descriptor.h"

#include <optional>
#include <thread>

namespace crosslane::cli {

/// Gives two runs of a program the same standard input. A file is rewound, and what comes through
/// a pipe is kept. What is typed at a terminal reaches the first run alone.
class ReplayedInput {
public:
  explicit ReplayedInput(Path copy);
  ~ReplayedInput();

  [[nodiscard]] int forFirstRun() const { return reader ? reader->number : 0; }
  /// Once the first has ended.
  int forSecondRun();

private:
  void stopRelaying();

  const Path copy;
  const off_t start;
  std::optional<Descriptor> reader;
  std::optional<Descriptor> replay;
  std::jthread relay;
};

} // namespace crosslane::cli
