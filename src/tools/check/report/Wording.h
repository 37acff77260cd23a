// The parts that findings are made of.
#pragma once

#include "tools/check/memory/Target.h"
#include "tools/check/order/Operation.h"

#include <fmt/format.h>

namespace crosslane::check {

using findings::Finding;
using findings::Location;
using findings::Severity;
namespace kind = findings::kind;

/// A language's own words.
struct Vocabulary {
  static const Vocabulary &of(std::string_view dialect);

  const char *thread;
  const char *block;
  const char *warp;
  const char *shared;
  const char *sharedBarrier;
  const char *globalBarrier;
  const char *warpBarrier;
  const char *fence;
  const char *atomicAdd;
  const char *fill;
  const char *queue;
  const char *waitForQueue;
  const char *waitForEvent;
  /// The one name of all memory that a launch shares, if the language has only one.
  const char *global = nullptr;
};

/// One thread of a launch.
struct Thread {
  const Operation &launch;
  uint64_t block;
  uint32_t index;

  /// "thread (1,0,0) of block (0,0,0)"
  [[nodiscard]] std::string name() const;
  /// The label is "`deed` by thread (1,0,0) of block (0,0,0) in 'sum'".
  [[nodiscard]] Location did(std::string_view deed, const watch::Site &site) const;
  [[nodiscard]] Location at(const watch::Site &site, std::string label) const;
};

/// 0 if unknown.
uint32_t lineOf(const watch::Table &table, const watch::Site &site);

/// "1 byte", "2 bytes"
std::string counted(uint64_t number, std::string_view noun);

/// An address in a target, as the user would name it.
struct Subject {
  /// `site` is the access, if a kernel made it.
  Subject(const Target &target, uintptr_t address, const watch::Site *site,
          const Vocabulary &words);

  /// "shared memory 'tile[33]'"
  [[nodiscard]] std::string text() const;
  /// Adds the memory, and notes of where it was declared, or allocated and freed.
  void addTo(Finding &finding, const watch::Table *table) const;

  Target target;
  findings::Memory memory;
  /// "tile[33]"; empty if the memory has no name.
  std::string element;
};

/// What a Deed is, for a note.
Location locate(const Deed &deed, std::string label, bool identifies);

} // namespace crosslane::check
