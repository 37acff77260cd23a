#include "api/tt/Pages.h"

#include "api/tt/Mistakes.h"

#include <cstring>
#include <sys/uio.h>
#include <unistd.h>

namespace crosslane::metalium {
namespace {

/// A bank, or an index among the cores of the shards; and the count of pages before it there.
struct Slot {
  uint64_t bank = 0;
  uint64_t index = 0;
};

Slot slotInShards(const tt::tt_metal::BufferDistributionSpec &shards, uint64_t page) {
  const auto &tensor = shards.tensor_shape_in_pages();
  const auto &shard = shards.shard_shape_in_pages();
  uint64_t number = 0;
  uint64_t within = 0;
  uint64_t shardsBelow = 1;
  uint64_t pagesBelow = 1;
  for (int dimension = static_cast<int>(tensor.rank()) - 1; dimension >= 0; --dimension) {
    const uint64_t place = page % tensor[dimension];
    page /= tensor[dimension];
    number += place / shard[dimension] * shardsBelow;
    within += place % shard[dimension] * pagesBelow;
    shardsBelow *= tt::div_up(tensor[dimension], shard[dimension]);
    pagesBelow *= shard[dimension];
  }
  return {number % shards.num_cores(), number / shards.num_cores() * pagesBelow + within};
}

uint32_t bankCount(const PageLayout &layout, const tensix::Model &model) {
  return layout.isDram ? model.dramBanks : model.workers();
}

std::byte *locate(const PageLayout &layout, const tensix::Chip &chip, uint64_t page) {
  const uint32_t banks = bankCount(layout, chip.model);
  const auto [bank, index] =
      layout.shards ? slotInShards(*layout.shards, page) : Slot{page % banks, page / banks};
  std::span<std::byte> memory;
  if (layout.shards) {
    const CoreCoord core = layout.shards->cores()[bank];
    const tensix::Coordinate place{static_cast<uint32_t>(core.x), static_cast<uint32_t>(core.y)};
    memory = layout.isDram ? chip.dram(place.x) : chip.l1(place);
  } else {
    memory = layout.isDram ? chip.dram(bank) : chip.l1(chip.model.coreOfL1Bank(bank));
  }
  return memory.data() + layout.address + index * layout.stride;
}

/// Stops where the host's memory does. Gives the count of bytes.
size_t copyReadable(const void *from, std::span<std::byte> to) {
  size_t done = 0;
  while (done < to.size()) {
    const iovec local{to.data() + done, to.size() - done};
    const iovec remote{static_cast<char *>(const_cast<void *>(from)) + done, local.iov_len};
    const ssize_t copied = process_vm_readv(getpid(), &local, 1, &remote, 1, 0);
    if (copied < 0 && errno != EFAULT) { // Some sandboxes forbid the call.
      std::memcpy(local.iov_base, remote.iov_base, local.iov_len);
      return to.size();
    }
    if (copied <= 0)
      break;
    done += copied;
  }
  return done;
}

} // namespace

uint64_t PageLayout::bytesInEachBank(const tensix::Model &model) const {
  if (bytes == 0)
    return 0;
  return stride * (shards ? shards->max_num_dev_pages_per_core()
                          : tt::div_up(bytes / pageBytes, bankCount(*this, model)));
}

void PageLayout::requireRegion(const BufferRegion &region) const {
  if (region.offset > bytes || region.size > bytes - region.offset)
    reject("{} B at offset {} are not within the buffer's {} B", region.size, region.offset, bytes);
  if (bytes != 0 && (region.offset % pageBytes != 0 || region.size % pageBytes != 0))
    reject("{} B at offset {} are not whole pages of {} B", region.size, region.offset, pageBytes);
}

void PageLayout::write(const tensix::Chip &chip, uint64_t offset,
                       std::span<const std::byte> bytes) const {
  for (uint64_t at = 0; at < bytes.size(); at += pageBytes)
    std::memcpy(locate(*this, chip, (offset + at) / pageBytes), &bytes[at], pageBytes);
}

void PageLayout::read(const tensix::Chip &chip, uint64_t offset, std::span<std::byte> bytes) const {
  for (uint64_t at = 0; at < bytes.size(); at += pageBytes)
    std::memcpy(&bytes[at], locate(*this, chip, (offset + at) / pageBytes), pageBytes);
}

std::vector<std::byte> copyFromHost(const HostData &host, size_t bytes) {
  std::vector<std::byte> copy(bytes);
  const size_t found = host.bytes ? std::min(*host.bytes, bytes) : copyReadable(host.data, copy);
  if (found == 0 && bytes != 0)
    reject("a write of {} B was given no data", bytes);
  if (host.bytes)
    std::copy_n(static_cast<const std::byte *>(host.data), found, copy.begin());
  if (found < bytes)
    warn(fmt::format("a write of {} B is given only {} B; tt-metal reads past their end", bytes,
                     found),
         "make the host's data as large as the buffer");
  return copy;
}

} // namespace crosslane::metalium
