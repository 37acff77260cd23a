// A PE's variables while the kernel is compiled.
#pragma once

#include "backend/mncore/Lanes.h"

#include <memory>

namespace crosslane::mncl {

/// Copies share what neither has written, so each path through a function can have its own.
class Memory {
public:
  [[nodiscard]] size_t size() const { return pages.size() * registerBytes; }
  /// To a multiple of a register's size. New bytes are unset.
  void resize(size_t bytes) { pages.resize(bytes / registerBytes); }

  [[nodiscard]] Bytes read(size_t address, size_t length) const;
  void write(size_t address, llvm::ArrayRef<Byte> bytes);

  /// Puts the register's worth at `address` into one node if it is spread over several, as an array
  /// that is filled by scalars is. Each would hold a whole register.
  void compact(Graph &graph, size_t address);

  /// Takes the other's contents where the mask is true.
  void merge(const Lanes &mask, const Memory &other);

private:
  RegisterImage &own(size_t page);

  /// Null while unset.
  std::vector<std::shared_ptr<RegisterImage>> pages;
};

} // namespace crosslane::mncl
