// The drivers' options are rows of tables: nvcc's, hipcc's, metal's, and those of GCC and Clang,
// which hipcc takes directly and nvcc behind -Xcompiler. Any name may have one dash or two.
#pragma once

#include "cli/drivers/Invocation.h"

#include <span>

namespace crosslane::cli {

enum class Takes : uint8_t {
  Nothing,
  /// After `=`, or as the next word.
  Value,
  /// The same, or joined to the name, as in -Ifolder.
  JoinedValue,
  /// The name is only the option's start, as -W is of -Wall.
  AnyEnding,
};

/// An option as it was met.
struct Given {
  /// With one dash, and without the value; for AnyEnding, the whole word.
  std::string flag;
  std::string value;
};

struct Option {
  /// Separated by spaces.
  std::string_view names;
  Takes takes;
  void (*apply)(Invocation &call, const Given &given);
};

using OptionTable = std::span<const Option>;

OptionTable nvccOptions();
OptionTable hipccOptions();
OptionTable metalOptions();
OptionTable hostOptions();

/// Applies each word. A whole name wins over the start of one, and an earlier table over a later.
void applyOptions(Invocation &call, const Words &words, std::span<const OptionTable> tables);

/// The same, with the tables of the driver that was called.
void applyDriverOptions(Invocation &call, const Words &words);

// The actions that the tables share.

/// For options that tune code for a GPU, or that ask for what we always do.
void hasNoBearing(Invocation &call, const Given &given);
[[noreturn]] void refuse(Invocation &call, const Given &given);
void addLinkerFlag(Invocation &call, std::string flag);
void readOptionsFile(Invocation &call, const Given &given);

template <Goal goal> void setGoal(Invocation &call, const Given & /*given*/) {
  call.goal = std::max(call.goal, goal);
}

} // namespace crosslane::cli
