#include "device/tensix/core/NocPort.h"

#include "device/tensix/core/Profile.h"
#include "device/tensix/core/Run.h"

#include <cstring>

namespace crosslane::tensix {
namespace {

constexpr size_t longestSignal = 64;

uint32_t wordIn(const std::byte *data) {
  uint32_t word = 0;
  std::memcpy(&word, data, sizeof word);
  return word;
}

std::atomic_ref<uint32_t> wordAt(std::byte *place) {
  return std::atomic_ref(*reinterpret_cast<uint32_t *>(place));
}

} // namespace

void NocPort::start(const Transfer &transfer) {
  if (risc.profile)
    risc.profile->noteTransfer(transfer);
  for (const Place &target : transfer.targets)
    deliver(transfer.kind,
            transfer.source.bytes.data() ? transfer.source.bytes
                                         : std::as_bytes(std::span(&transfer.value, 1)),
            target);
}

void NocPort::deliver(Transfer::Kind kind, std::span<const std::byte> data, const Place &target) {
  const std::span<std::byte> bytes = target.bytes;
  if (kind == Transfer::Kind::Increment) {
    wordAt(bytes.data()) += wordIn(data.data());
  } else if (bytes.size() <= longestSignal && (target.address | bytes.size()) % 4 == 0) {
    // memmove may store a word twice, and undo what a receiver has stored in between.
    for (size_t offset = 0; offset < bytes.size(); offset += 4)
      wordAt(&bytes[offset]).store(wordIn(&data[offset]), std::memory_order_release);
  } else {
    std::memmove(bytes.data(), data.data(), bytes.size());
  }
  if (kind == Transfer::Kind::Read)
    return;
  risc.core.hasProgressed = true;
  if (target.core)
    risc.core.run.wake(*target.core);
}

} // namespace crosslane::tensix
