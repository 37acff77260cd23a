#include "api/opencl/commands/Enqueue.h"
#include "api/opencl/memory/Buffer.h"
#include "runtime/Resident.h"

#include <cstring>

using namespace crosslane::opencl;

cl_int clEnqueueNativeKernel(cl_command_queue queue, void(CL_CALLBACK *function)(void *),
                             void *arguments, size_t argumentBytes, cl_uint bufferCount,
                             const cl_mem *buffers, const void **places, cl_uint waitCount,
                             const cl_event *waitList, cl_event *event) {
  return boundary([&] {
    QueueObject &self = QueueObject::from(queue);
    const bool hasBuffers = bufferCount > 0;
    check(function != nullptr && (arguments != nullptr) == (argumentBytes > 0));
    check((buffers != nullptr) == hasBuffers && (places != nullptr) == hasBuffers);
    check(arguments != nullptr || !hasBuffers);

    const auto *given = static_cast<const std::byte *>(arguments);
    std::vector copy(given, given + argumentBytes);
    std::vector<Ref<Object>> retained;
    std::vector<crosslane::Copy> fetches;
    for (cl_uint index = 0; index < bufferCount; ++index) {
      void *address = nullptr;
      if (buffers[index]) {
        auto &buffer = operand<Buffer>(self, buffers[index]);
        address = buffer.hostData();
        if (address != buffer.data())
          fetches.push_back({address, buffer.data(), {buffer.size()}});
        retained.emplace_back(buffer);
      }
      const size_t offset =
          reinterpret_cast<uintptr_t>(places[index]) - reinterpret_cast<uintptr_t>(given);
      check(offset < argumentBytes && sizeof address <= argumentBytes - offset);
      std::memcpy(&copy[offset], &address, sizeof address);
    }
    auto call = [function, copy = std::move(copy), fetches = std::move(fetches),
                 &device = self.context().runtime()]() mutable {
      for (const crosslane::Copy &fetch : fetches)
        transferNow(device, fetch);
      function(copy.empty() ? nullptr : copy.data());
      for (const crosslane::Copy &fetch : fetches)
        transferNow(device,
                    crosslane::Copy{const_cast<void *>(fetch.from), fetch.to, fetch.extent});
    };
    enqueue(self, {CL_COMMAND_NATIVE_KERNEL, waitCount, waitList, event}, std::move(call),
            std::move(retained));
  });
}
