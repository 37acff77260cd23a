#pragma once

#include "api/cxx/Parts.h"

namespace crosslane::api {

/// A launch's arguments, checked against the kernel's signature and packed as it wants them.
class Binding {
public:
  struct Array {
    size_t parameter;
    std::byte *data;
    size_t bytes;
    bool isWritten;
    /// Whether it is in a GPU's own memory.
    bool isOnGpu;
  };

  /// Throws ArgumentError.
  Binding(const Kernel &kernel, std::span<const Argument> arguments);

  /// Tells the kernel where the array is.
  void point(const Array &array, const void *address);

  const std::shared_ptr<const KernelParts> kernel;
  Launch launch;
  /// One of eight bytes for each of MNCL's arguments.
  std::vector<std::byte> packed;
  std::vector<Array> arrays;
  /// What must live as long as the launch.
  std::vector<std::shared_ptr<void>> owners;

private:
  void setGrid(const Kernel &given);
  void bind(size_t index, const Argument &given);
  void bindArray(size_t index, const Argument &given);
  void bindLocal(size_t index, const Argument &given);
  void writeValue(size_t index, const Argument &given, std::span<std::byte> to) const;
  [[nodiscard]] std::byte *slotOf(size_t index);
  [[noreturn]] void refuse(size_t index, std::string_view problem) const;

  const std::vector<ArgumentSignature> &parameters;
  std::vector<size_t> bufferBytes;
};

} // namespace crosslane::api
