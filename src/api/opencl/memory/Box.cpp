#include "api/opencl/memory/Box.h"

#include "api/opencl/base/Boundary.h"

namespace crosslane::opencl {
namespace {

size_t checkedSum(size_t left, size_t right) {
  size_t sum = 0;
  check(!__builtin_add_overflow(left, right, &sum));
  return sum;
}

uintptr_t addressOf(const Box &box) { return reinterpret_cast<uintptr_t>(box.start); }

/// The offset of the box's first byte at or after `offset`, which is within its span.
size_t nextByte(const Box &box, size_t offset) {
  const size_t inSlice = offset % box.pitch.slice;
  const size_t row = inSlice / box.pitch.row;
  const size_t column = inSlice % box.pitch.row;
  if (row < box.extent.rows && column < box.extent.rowBytes)
    return offset;
  if (row + 1 < box.extent.rows)
    return offset - column + box.pitch.row;
  return offset - inSlice + box.pitch.slice;
}

} // namespace

Triple tripleAt(const size_t *values) {
  check(values != nullptr);
  return {values[0], values[1], values[2]};
}

size_t checkedProduct(size_t left, size_t right, cl_int code) {
  size_t product = 0;
  check(!__builtin_mul_overflow(left, right, &product), code);
  return product;
}

Box Box::at(const void *start, const Extent &extent, const Pitch &pitch) {
  return {static_cast<std::byte *>(const_cast<void *>(start)), extent, pitch};
}

Box Box::movedBy(const Triple &origin, size_t bytes) const {
  size_t offset = checkedSum(origin[0], checkedProduct(origin[1], pitch.row));
  offset = checkedSum(offset, checkedProduct(origin[2], pitch.slice));
  check(checkedSum(offset, span()) <= bytes);
  return {start + offset, extent, pitch};
}

Pitch completePitch(const Extent &extent, Pitch given, cl_int code) {
  const size_t row = given.row != 0 ? given.row : extent.rowBytes;
  const size_t leastSlice = checkedProduct(row, extent.rows, code);
  const size_t slice = given.slice != 0 ? given.slice : leastSlice;
  check(row >= extent.rowBytes && slice >= leastSlice, code);
  return {row, slice};
}

bool overlap(const Box &first, const Box &second) {
  const uintptr_t begin = addressOf(second);
  const uintptr_t end = begin + second.span();
  if (std::max(begin, addressOf(first)) >= std::min(end, addressOf(first) + first.span()))
    return false;
  for (size_t slice = 0; slice < first.extent.slices; ++slice)
    for (size_t row = 0; row < first.extent.rows; ++row) {
      const uintptr_t rowBegin = addressOf(first) + first.offsetOf(row, slice);
      if (rowBegin >= end)
        return false;
      const uintptr_t next = begin + nextByte(second, std::max(rowBegin, begin) - begin);
      if (next < rowBegin + first.extent.rowBytes)
        return true;
    }
  return false;
}

} // namespace crosslane::opencl
