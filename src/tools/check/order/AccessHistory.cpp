#include "tools/check/order/AccessHistory.h"

namespace crosslane::check {
namespace {

/// How much more memory may have a cell for each byte, which costs 24 times its size. Elsewhere a
/// word's bytes share its three records, and a race on one of them may be missed.
size_t bytewiseBudget = size_t{1} << 20;

} // namespace

Record *AccessHistory::makeRoom(size_t cell, Record *alike) {
  if (planeCount < mostPlanes) {
    planes[planeCount] = ZeroedArray<Record>((size >> cellShift) + 1);
    return &planes[planeCount++].data()[cell];
  }
  const auto expendability = [&](const ZeroedArray<Record> &plane) {
    const Record record = plane.data()[cell];
    return std::pair(!record.writes(), record.tick());
  };
  return alike ? alike : &std::ranges::max_element(planes, {}, expendability)->data()[cell];
}

void AccessHistory::keepBytesApart() {
  if (size > bytewiseBudget)
    return;
  bytewiseBudget -= size;
  for (unsigned plane = 0; plane < planeCount; ++plane) {
    ZeroedArray<Record> bytes(size + 1);
    for (size_t offset = 0; offset < size; ++offset)
      if (const Record word = planes[plane].data()[offset / 4]; (word.bytes() >> offset % 4) & 1)
        bytes.data()[offset] = word.on(1);
    planes[plane] = std::move(bytes);
  }
  cellShift = 0;
}

void AccessHistory::forget(uint64_t newEra) {
  bytewiseBudget += cellShift == 0 ? size : 0;
  planes = {};
  planeCount = 0;
  cellShift = 2;
  era = newEra;
}

std::vector<Record> AccessHistory::at(size_t offset, uint64_t currentEra) const {
  std::vector<Record> records;
  for (unsigned plane = 0; plane < planeCount && era == currentEra; ++plane)
    if (const Record record = planes[plane].data()[offset >> cellShift];
        (record.bytes() >> (offset & ((1 << cellShift) - 1))) & 1)
      records.push_back(record);
  return records;
}

} // namespace crosslane::check
