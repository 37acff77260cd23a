#pragma once

#include "tools/check/kernel/Block.h"
#include "tools/check/kernel/PrivateVariables.h"

namespace crosslane::check {

/// Finds the object that a pointer came from.
class Targets {
public:
  explicit Targets(Block &block) : block(block) {}

  void beginBlock();
  /// Regions may have gone while another thread had the turn.
  void forgetLast() { last = {}; }

  /// Its memory is null if there is no such object. It is valid until the next call.
  [[gnu::always_inline]] const Target &find(uint64_t provenance, uintptr_t address,
                                            uint32_t thread) {
    if (const uint64_t index = provenance - watch::objectProvenance; index < objects.size())
      return objects[index].memory ? objects[index] : search(objects[index].first, address, thread);
    if (provenance >> watch::provenanceShift == watch::privateProvenance >> watch::provenanceShift)
      if (const PrivateVariable *variable =
              privateVariables[thread].holding(provenance - watch::privateProvenance))
        return variable->target;
    if (last.region && provenance - last.start < last.bytes)
      return last;
    return search(provenance, address, thread);
  }

  PrivateVariables &privateOf(uint32_t thread) { return privateVariables[thread]; }

private:
  void placeObjects();
  Target targetOf(const watch::Object &object);
  Target targetOfArgument(const watch::Object &object);
  Target inShared(uint64_t offset, size_t bytes);
  Target held(Region &region);

  const Target &search(uintptr_t origin, uintptr_t address, uint32_t thread);
  /// The variable in the block's own memory that holds the byte, or null.
  const Target *variableAt(uintptr_t address, uint32_t thread);
  Target outsideRegions(uintptr_t address);

  Block &block;
  /// By the index of the table's objects. A private one has no entry that is used.
  std::vector<Target> objects;
  std::vector<std::shared_ptr<Region>> heldRegions;
  Memory shared;
  /// For what has no history and is always set.
  Memory plain;
  std::vector<PrivateVariables> privateVariables;
  Target last;
  uintptr_t lastHostPage = 0;
};

} // namespace crosslane::check
