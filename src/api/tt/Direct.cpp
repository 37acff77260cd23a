#include "api/tt/Board.h"
#include "api/tt/Mistakes.h"
#include "api/tt/Program.h"

#include <crosslane/tt/host/direct.h>

using namespace crosslane;
using namespace crosslane::metalium;

namespace tt::tt_metal::detail {
namespace {

/// The same bank of each of a device's chips.
using Banks = std::vector<std::span<std::byte>>;

template <class BankOf> Banks settledBanks(IDevice *device, BankOf bankOf) {
  tt_metal::Synchronize(device);
  Banks banks;
  for (const uint32_t chip : device->chips())
    banks.push_back(bankOf(*device->board().chips[chip]));
  return banks;
}

Banks l1Of(IDevice *device, const CoreCoord &core, CoreType type) {
  if (type != CoreType::WORKER && type != CoreType::TENSIX)
    refuse(Fault::Unsupported,
           fmt::format("Crosslane does not model the L1 of CoreType::{}", type));
  return settledBanks(
      device, [&](const tensix::Chip &chip) { return chip.l1(device->board().workerAt(core)); });
}

Banks dramOf(IDevice *device, int channel) {
  return settledBanks(device, [&](const tensix::Chip &chip) {
    std::ignore = device->board().placeOfDramBank(channel);
    return chip.dram(channel);
  });
}

std::span<std::byte> within(std::span<std::byte> bank, uint64_t address, uint64_t bytes) {
  if (address + bytes > bank.size())
    reject("{} B at {:#x} run past the end of the memory, at {:#x}", bytes, address, bank.size());
  return bank.subspan(address, bytes);
}

bool write(const Banks &banks, uint32_t address, std::span<const std::byte> bytes) {
  for (const auto bank : banks)
    std::ranges::copy(bytes, within(bank, address, bytes.size()).begin());
  return true;
}

bool read(const Banks &banks, uint32_t address, std::span<std::byte> bytes) {
  std::ranges::copy(within(banks.front(), address, bytes.size()), bytes.begin());
  return true;
}

std::span<std::byte> roomIn(std::vector<uint32_t> &words, uint32_t bytes) {
  return {reinterpret_cast<std::byte *>(resized(words, bytes)), bytes};
}

} // namespace

void WriteToBuffer(BufferRef buffer, HostData data) {
  if (data.bytes.value_or(0) > buffer.buffer.size())
    reject("{} B cannot be written to a buffer of {} B", *data.bytes, buffer.buffer.size());
  EnqueueWriteBuffer(buffer.buffer.device()->command_queue(), buffer, data, /*blocking=*/true);
}

void ReadFromBuffer(BufferRef buffer, uint8_t *to) {
  EnqueueReadBuffer(buffer.buffer.device()->command_queue(), buffer, to, /*blocking=*/true);
}

bool WriteToDeviceL1(IDevice *device, const CoreCoord &core, uint32_t address,
                     std::span<const uint8_t> bytes, CoreType type) {
  return write(l1Of(device, core, type), address, as_bytes(bytes));
}

bool WriteToDeviceL1(IDevice *device, const CoreCoord &core, uint32_t address,
                     const std::vector<uint32_t> &words, CoreType type) {
  return write(l1Of(device, core, type), address, as_bytes(std::span(words)));
}

bool ReadFromDeviceL1(IDevice *device, const CoreCoord &core, uint32_t address,
                      std::span<uint8_t> bytes, CoreType type) {
  return read(l1Of(device, core, type), address, as_writable_bytes(bytes));
}

bool ReadFromDeviceL1(IDevice *device, const CoreCoord &core, uint32_t address, uint32_t bytes,
                      std::vector<uint32_t> &words, CoreType type) {
  return read(l1Of(device, core, type), address, roomIn(words, bytes));
}

bool WriteToDeviceDRAMChannel(IDevice *device, int channel, uint32_t address,
                              std::span<const uint8_t> bytes) {
  return write(dramOf(device, channel), address, as_bytes(bytes));
}

bool WriteToDeviceDRAMChannel(IDevice *device, int channel, uint32_t address,
                              const std::vector<uint32_t> &words) {
  return write(dramOf(device, channel), address, as_bytes(std::span(words)));
}

bool ReadFromDeviceDRAMChannel(IDevice *device, int channel, uint32_t address,
                               std::span<uint8_t> bytes) {
  return read(dramOf(device, channel), address, as_writable_bytes(bytes));
}

bool ReadFromDeviceDRAMChannel(IDevice *device, int channel, uint32_t address, uint32_t bytes,
                               std::vector<uint32_t> &words) {
  return read(dramOf(device, channel), address, roomIn(words, bytes));
}

void CompileProgram(IDevice *device, Program &program, bool /*force_slow_dispatch*/) {
  buildProgram(program.state(), pointee(device, "a device").board().model);
}

void LaunchProgram(IDevice *device, Program &program, bool wait, bool /*force_slow_dispatch*/) {
  EnqueueProgram(pointee(device, "a device").command_queue(), program, wait);
}

} // namespace tt::tt_metal::detail
