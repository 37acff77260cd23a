#include "tools/check/order/AccessHistory.h"

#include "tools/check/order/Row.h"

namespace crosslane::check {
namespace {

/// How much more memory may have a cell for each byte, which costs 24 times its size. Elsewhere a
/// word's bytes share its three records, and a race on one of them may be missed.
size_t bytewiseBudget = size_t{1} << 20;

} // namespace

uint64_t AccessHistory::addToRow(size_t offset, unsigned words, Record first, unsigned threadShift,
                                 const Bounds &bounds) {
  if (first.manner() != Record::Manner::Plain)
    return ~uint64_t{0} >> (64 - words);
  if (planeCount == 0)
    addPlane();
  Row row{
      .planeCount = planeCount, .words = words, .first = first.on(0xf), .threadShift = threadShift};
  for (unsigned plane = 0; plane < planeCount; ++plane)
    row.planes[plane] = planes[plane].data() + (offset / 4);
  return row.add(bounds);
}

Record *AccessHistory::addPlane() {
  planes[planeCount] = ZeroedArray<Record>((size >> cellShift) + 1);
  return planes[planeCount++].data();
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
