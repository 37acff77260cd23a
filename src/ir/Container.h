#pragma once

#include "ir/Signature.h"

#include <stdexcept>
#include <string>
#include <string_view>

namespace crosslane {

/// One translation unit of kernel IR, as every stored artefact holds it.
struct Container {
  UnitSignature signature;
  /// Points into the bytes that the container was read from.
  std::string_view bitcode;
};

/// The bytes are no container, are damaged, or have a newer format version.
class ContainerError : public std::runtime_error {
public:
  using std::runtime_error::runtime_error;
};

std::string writeContainer(const Container &container);

/// Throws ContainerError.
Container readContainer(std::string_view bytes);

/// The extent of the container at `start`, for APIs that pass no length. Throws ContainerError.
std::string_view containerAt(const void *start);

/// The containers embedded in a file's contents: an object, an archive, a library or a program.
/// Throws ContainerError if one is cut short.
std::vector<std::string_view> findContainers(std::string_view contents);

} // namespace crosslane
