// Reaching a device without a queue. Each of these first finishes what is enqueued.
#pragma once

#include <crosslane/tt/host/queue.h>

namespace tt::tt_metal::detail {

void WriteToBuffer(crosslane::metalium::BufferRef buffer, crosslane::metalium::HostData data);
void ReadFromBuffer(crosslane::metalium::BufferRef buffer, uint8_t *to);
template <class T> void ReadFromBuffer(crosslane::metalium::BufferRef buffer, std::vector<T> &to) {
  T *room = crosslane::metalium::resized(to, buffer.buffer.size());
  ReadFromBuffer(buffer, reinterpret_cast<uint8_t *>(room));
}

bool WriteToDeviceL1(IDevice *device, const CoreCoord &core, uint32_t address,
                     std::span<const uint8_t> bytes, CoreType type = CoreType::WORKER);
bool WriteToDeviceL1(IDevice *device, const CoreCoord &core, uint32_t address,
                     const std::vector<uint32_t> &words, CoreType type = CoreType::WORKER);
bool ReadFromDeviceL1(IDevice *device, const CoreCoord &core, uint32_t address,
                      std::span<uint8_t> bytes, CoreType type = CoreType::WORKER);
bool ReadFromDeviceL1(IDevice *device, const CoreCoord &core, uint32_t address, uint32_t bytes,
                      std::vector<uint32_t> &words, CoreType type = CoreType::WORKER);

bool WriteToDeviceDRAMChannel(IDevice *device, int channel, uint32_t address,
                              std::span<const uint8_t> bytes);
bool WriteToDeviceDRAMChannel(IDevice *device, int channel, uint32_t address,
                              const std::vector<uint32_t> &words);
bool ReadFromDeviceDRAMChannel(IDevice *device, int channel, uint32_t address,
                               std::span<uint8_t> bytes);
bool ReadFromDeviceDRAMChannel(IDevice *device, int channel, uint32_t address, uint32_t bytes,
                               std::vector<uint32_t> &words);

void CompileProgram(IDevice *device, Program &program, bool force_slow_dispatch = false);
void LaunchProgram(IDevice *device, Program &program, bool wait = true,
                   bool force_slow_dispatch = false);
inline void LaunchProgram(IDevice *device, const std::shared_ptr<Program> &program,
                          bool wait = true) {
  LaunchProgram(device, *program, wait);
}
inline void WaitProgramDone(IDevice *device, Program &) { tt_metal::Synchronize(device); }
using tt_metal::Synchronize;

} // namespace tt::tt_metal::detail
