#include "ir/MnclBinary.h"

namespace crosslane {
namespace {

/// The first line. It changes when an older release would run the text wrongly.
constexpr std::string_view version = "# Crosslane MNCL 1\n";

} // namespace

std::string writeMnclBinary(const MnclBinary &binary) {
  return writeContainer({{.dialect = std::string(mnclDialect), .kernels = {binary.kernel}},
                         std::string(version).append(binary.vsm)});
}

MnclBinary readMnclBinary(std::string_view bytes) {
  if (!bytes.starts_with("\x89XLANE"))
    throw ContainerError("it holds no Crosslane kernels; a binary that the vendor's mnclc built "
                         "cannot be run, so compile its source with Crosslane's mnclc");
  auto [signature, code] = readContainer(bytes);
  if (signature.dialect != mnclDialect)
    throw ContainerError("it holds " + signature.dialect + " kernels, and is no MNCL binary");
  if (signature.kernels.size() != 1 || !code.starts_with(version))
    throw ContainerError("it is an MNCL binary of a later version; install a newer release");
  return {std::move(signature.kernels.front()), code.substr(version.size())};
}

} // namespace crosslane
