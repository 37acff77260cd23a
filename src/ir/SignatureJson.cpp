#include "ir/SignatureJson.h"

#include "ir/Container.h"

#include <nlohmann/json.hpp>

#include <algorithm>
#include <span>

using nlohmann::json;

namespace crosslane {
namespace {

// Stored programs hold these names, and the member names below, so none ever changes.
// Each table is in the order of its enumeration.
constexpr std::string_view argumentKinds[] = {"value", "buffer",  "localPointer",
                                              "image", "sampler", "specialisationConstant"};
constexpr std::string_view globalKinds[] = {"device", "constant", "managed"};

template <typename Kind>
Kind kindNamed(std::span<const std::string_view> names, const json &value) {
  const auto name = value.get<std::string>();
  const auto found = std::ranges::find(names, name);
  if (found == names.end())
    throw ContainerError("the kernel container uses the unknown kind '" + name +
                         "'; install a newer release of Crosslane");
  return static_cast<Kind>(found - names.begin());
}

} // namespace

// NOLINTBEGIN(readability-identifier-naming): the library looks these names up.
static void to_json(json &value, ArgumentKind kind) {
  value = argumentKinds[static_cast<size_t>(kind)];
}
static void to_json(json &value, GlobalKind kind) {
  value = globalKinds[static_cast<size_t>(kind)];
}
static void from_json(const json &value, ArgumentKind &kind) {
  kind = kindNamed<ArgumentKind>(argumentKinds, value);
}
static void from_json(const json &value, GlobalKind &kind) {
  kind = kindNamed<GlobalKind>(globalKinds, value);
}
// NOLINTEND(readability-identifier-naming)

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(ArgumentMember, id, kind, offset, size)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(DataShape, number, bytes, isConst)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(ArgumentSignature, name, typeName, kind, offset,
                                                size, qualifiers, binding, elementBytes, members,
                                                data)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(KernelSignature, name, displayName, file, line,
                                                arguments, argumentBytes, staticSharedBytes,
                                                maxBlockThreads, requiredBlock, privateBytes,
                                                attributes, seesBlocks, allowsPartialBlocks)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(GlobalSignature, name, kind, size)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(ConstantSignature, name, typeName, index, size)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(UnitSignature, dialect, warpSize, cudaArch,
                                                flushDenormals, fastMath, canonicalNaN,
                                                allowsMisalignment, relocatable, library, kernels,
                                                globals, constants, initialisers)

std::string signatureToJson(const UnitSignature &signature) {
  // A file's name need not be UTF-8.
  return json(signature).dump(-1, ' ', false, json::error_handler_t::replace);
}

UnitSignature signatureFromJson(std::string_view text) {
  try {
    return json::parse(text).get<UnitSignature>();
  } catch (const json::exception &error) {
    throw ContainerError(std::string("the kernel container has a bad signature: ") + error.what());
  }
}

} // namespace crosslane
