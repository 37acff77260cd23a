// Any bytes are read or refused, and what is read is written back as the same.
#include "ir/MnclBinary.h"
#include "ir/ModuleImage.h"
#include "ir/SignatureJson.h"

#include <xxhash.h>

#include <cstring>

namespace crosslane {
namespace {

/// Mends the size and the checksums, behind which the rest of the reader is out of reach.
std::string sealed(std::string bytes) {
  const uint64_t size = bytes.size();
  const uint64_t body = XXH3_64bits(&bytes[32], size - 32);
  std::memcpy(&bytes[8], &size, sizeof size);
  std::memcpy(&bytes[16], &body, sizeof body);
  const auto header = static_cast<uint32_t>(XXH3_64bits(bytes.data(), 28));
  std::memcpy(&bytes[28], &header, sizeof header);
  return bytes;
}

void rewrite(const Container &container) {
  const std::string written = writeContainer(container);
  if (writeContainer(readContainer(written)) != written)
    std::abort();
}

void mayRefuse(auto read) try {
  read();
} catch (const ContainerError &) { // NOLINT(bugprone-empty-catch)
}

} // namespace

extern "C" int LLVMFuzzerTestOneInput(const char *data, size_t size) {
  const std::string bytes(data, size);
  mayRefuse([&] { rewrite(readContainer(bytes)); });
  mayRefuse([&] { findContainers(bytes); });
  mayRefuse([&] { containersInImage((' ' + bytes).c_str()); });
  mayRefuse([&] { rewrite({.signature = signatureFromJson(bytes)}); });
  if (size >= 32) {
    mayRefuse([&] { rewrite(readContainer(sealed(bytes))); });
    mayRefuse([&] { readMnclBinary(sealed(bytes)); });
  }
  return 0;
}

} // namespace crosslane
