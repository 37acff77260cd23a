// docs/kernel-ir.md defines the format.
#include "ir/Container.h"

#include "ir/SignatureJson.h"

#include <fmt/core.h>
#include <xxhash.h>

#include <array>
#include <bit>
#include <cstring>

namespace crosslane {
namespace {

static_assert(std::endian::native == std::endian::little, "the format is little-endian");

constexpr std::string_view magic = "\x89XLANE\r\n";
constexpr uint32_t formatVersion = 1;
constexpr size_t sectionAlignment = 8;

/// The same in every format version, so that any reader can find a container's end.
struct Header {
  std::array<char, magic.size()> magic;
  uint64_t size;
  uint64_t bodyChecksum;
  uint32_t version;
  /// Lets `size` be trusted where the caller knows no length.
  uint32_t headerChecksum;
};
static_assert(sizeof(Header) == 32);

enum class SectionKind : uint8_t { Signature = 1, Bitcode = 2 };

struct SectionHeader {
  uint64_t kind;
  uint64_t size;
};

template <typename Record> Record recordAt(const void *start) {
  Record record;
  std::memcpy(&record, start, sizeof record);
  return record;
}

uint64_t bodyChecksum(std::string_view container) {
  const std::string_view body = container.substr(sizeof(Header));
  return XXH3_64bits(body.data(), body.size());
}

uint32_t headerChecksum(const Header &header) {
  return static_cast<uint32_t>(XXH3_64bits(&header, offsetof(Header, headerChecksum)));
}

bool isIntact(const Header &header) {
  return header.headerChecksum == headerChecksum(header) && header.size >= sizeof(Header);
}

size_t padded(size_t size) { return (size + sectionAlignment - 1) & ~(sectionAlignment - 1); }

[[noreturn]] void failDamaged(std::string_view cause) {
  throw ContainerError(fmt::format("the kernel container is damaged: {}", cause));
}

[[noreturn]] void failForeign() {
  throw ContainerError(
      "this is not a Crosslane kernel container; was it built by another compiler?");
}

/// The container that `bytes` start with.
std::string_view leadingContainer(std::string_view bytes) {
  if (!bytes.starts_with(magic))
    failForeign();
  if (bytes.size() < sizeof(Header))
    failDamaged("it ends inside its header");
  const size_t size = containerAt(bytes.data()).size();
  if (size > bytes.size())
    failDamaged(fmt::format("only {} of its {} bytes are present", bytes.size(), size));
  return bytes.substr(0, size);
}

void appendSection(std::string &bytes, SectionKind kind, std::string_view contents) {
  const SectionHeader header{static_cast<uint64_t>(kind), contents.size()};
  bytes.append(reinterpret_cast<const char *>(&header), sizeof header);
  bytes.append(contents);
  bytes.resize(padded(bytes.size()));
}

std::string_view findSection(std::string_view container, SectionKind kind) {
  for (std::string_view rest = container.substr(sizeof(Header));
       rest.size() >= sizeof(SectionHeader);) {
    const auto header = recordAt<SectionHeader>(rest.data());
    rest.remove_prefix(sizeof header);
    if (header.size > rest.size() || padded(header.size) > rest.size())
      failDamaged("a section runs past its end");
    if (header.kind == static_cast<uint64_t>(kind))
      return rest.substr(0, header.size);
    rest.remove_prefix(padded(header.size));
  }
  failDamaged("a section is missing");
}

} // namespace

std::string writeContainer(const Container &container) {
  std::string bytes(sizeof(Header), '\0');
  appendSection(bytes, SectionKind::Signature, signatureToJson(container.signature));
  appendSection(bytes, SectionKind::Bitcode, container.bitcode);

  Header header{
      .size = bytes.size(), .bodyChecksum = bodyChecksum(bytes), .version = formatVersion};
  magic.copy(header.magic.data(), magic.size());
  header.headerChecksum = headerChecksum(header);
  std::memcpy(bytes.data(), &header, sizeof header);
  return bytes;
}

Container readContainer(std::string_view bytes) {
  const std::string_view container = leadingContainer(bytes);
  const auto header = recordAt<Header>(container.data());
  if (header.version > formatVersion)
    throw ContainerError(fmt::format("the kernel container has format version {}, and this "
                                     "Crosslane reads up to version {}; install a newer release",
                                     header.version, formatVersion));
  if (header.bodyChecksum != bodyChecksum(container))
    failDamaged("its checksum does not match");
  return {.signature = signatureFromJson(findSection(container, SectionKind::Signature)),
          .bitcode = findSection(container, SectionKind::Bitcode)};
}

std::string_view containerAt(const void *start) {
  const auto *bytes = static_cast<const char *>(start);
  // strncmp stops at the first difference, so a shorter foreign image is not read past its end.
  if (!bytes || std::strncmp(bytes, magic.data(), magic.size()) != 0)
    failForeign();
  const auto header = recordAt<Header>(bytes);
  if (!isIntact(header))
    failDamaged("its header's checksum does not match");
  return {bytes, header.size};
}

std::vector<std::string_view> findContainers(std::string_view contents) {
  std::vector<std::string_view> containers;
  for (size_t at = contents.find(magic);
       at != std::string_view::npos && contents.size() - at >= sizeof(Header);
       at = contents.find(magic, at)) {
    // The magic alone may be chance, or this file's constant.
    if (!isIntact(recordAt<Header>(contents.data() + at))) {
      at += magic.size();
      continue;
    }
    containers.push_back(leadingContainer(contents.substr(at)));
    at += containers.back().size();
  }
  return containers;
}

} // namespace crosslane
