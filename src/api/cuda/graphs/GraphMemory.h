#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>

namespace crosslane::cuda {

/// What a graph's node allocates. The address must be known before the graph runs, and be the same
/// each time, so the memory is held for as long as a node names it or the program has not freed it.
class GraphMemory : public std::enable_shared_from_this<GraphMemory> {
public:
  static std::shared_ptr<GraphMemory> create(size_t bytes);
  /// Null for any other address.
  static std::shared_ptr<GraphMemory> find(void *base);

  explicit GraphMemory(size_t bytes);
  GraphMemory(const GraphMemory &) = delete;
  GraphMemory &operator=(const GraphMemory &) = delete;
  ~GraphMemory();

  /// The program gets it. False if it still had it.
  bool claim();
  /// The program frees it. False if it did not have it.
  bool giveUp();

  void *const base;

private:
  const size_t bytes;
  const int ordinal;
  const uint64_t generation;
  /// Itself, while the program has it.
  std::shared_ptr<GraphMemory> claimed;
};

void resetGraphMemory();

} // namespace crosslane::cuda
