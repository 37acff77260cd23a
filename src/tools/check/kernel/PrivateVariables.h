#pragma once

#include "tools/check/memory/Target.h"

namespace crosslane::check {

struct PrivateVariable : Memory {
  /// The provenance of a pointer that was read from here: its own value unless one was stored.
  [[nodiscard]] uint64_t provenanceOf(uintptr_t address, uint64_t pointer) const {
    const size_t slot = (address - base) / sizeof pointer;
    return slot < pointers.size() && pointers[slot].first == pointer && pointer != 0
               ? pointers[slot].second
               : pointer;
  }

  void keepProvenance(uintptr_t address, uint64_t pointer, uint64_t provenance) {
    const size_t slot = (address - base) / sizeof pointer;
    pointers.resize(std::max(pointers.size(), slot + 1));
    pointers[slot] = {pointer, provenance};
  }

  Target target;
  std::vector<std::pair<uint64_t, uint64_t>> pointers;
};

/// Those of one thread that are in memory, as a stack.
class PrivateVariables {
public:
  /// All of it counts as set until it is declared, since the compiler's own variables never are.
  void reserve(uintptr_t base, size_t bytes, const watch::Object *object) {
    if (count == variables.size())
      variables.push_back(std::make_unique<PrivateVariable>());
    PrivateVariable &variable = *variables[count++];
    variable.base = base;
    variable.bytes = bytes;
    variable.initialisation.reset(bytes, Initialisation::set);
    variable.pointers.clear();
    variable.target = {&variable, nullptr, Space::Private, base, bytes, base, object};
  }

  [[nodiscard]] size_t mark() const { return count; }
  void dropFrom(size_t mark) { count = mark; }

  /// The one that holds the byte, or null.
  [[nodiscard]] PrivateVariable *holding(uintptr_t address) const {
    for (size_t index = count; index-- != 0;)
      if (address - variables[index]->base < variables[index]->bytes)
        return variables[index].get();
    return nullptr;
  }

private:
  /// Those past the count are kept for reuse.
  std::vector<std::unique_ptr<PrivateVariable>> variables;
  size_t count = 0;
};

} // namespace crosslane::check
