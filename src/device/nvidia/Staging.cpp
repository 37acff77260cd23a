#include "device/nvidia/Staging.h"

#include "device/host/Resources.h"
#include "device/nvidia/Context.h"

#include <cstring>
#include <thread>

namespace crosslane::nvidia {
namespace {

constexpr size_t pieceBytes = size_t{1} << 20;
constexpr uint32_t mostThreads = 4;
constexpr unsigned independentStream = 1;

} // namespace

bool Staging::copy(Context &context, StreamHandle stream, void *to, const void *from, size_t bytes,
                   bool toHost) {
  static const uint32_t threads = std::min(usableCores(), mostThreads);
  const std::unique_lock lock(mutex, std::try_to_lock);
  if (!lock || threads < 2)
    return false;
  const Driver &cu = context.cu;
  if (std::exchange(generation, context.generation()) != context.generation())
    channels.clear();
  while (channels.size() < threads) {
    Channel made;
    cu.allocatePinned(&made.buffer, pieceBytes, 0);
    cu.createStream(&made.stream, independentStream);
    channels.push_back(made);
  }
  cu.awaitStream(stream);

  std::atomic<size_t> next = 0;
  const auto pump = [&](const Channel &channel) {
    for (size_t start = 0; (start = next.fetch_add(pieceBytes)) < bytes;) {
      const size_t length = std::min(pieceBytes, bytes - start);
      std::byte *target = static_cast<std::byte *>(to) + start;
      const std::byte *source = static_cast<const std::byte *>(from) + start;
      if (!toHost)
        std::memcpy(channel.buffer, source, length);
      cu.copy(toHost ? channel.buffer : target, toHost ? source : channel.buffer, length,
              channel.stream);
      cu.awaitStream(channel.stream);
      if (toHost)
        std::memcpy(target, channel.buffer, length);
    }
  };
  // Not std::async: see device/CMakeLists.txt on thread-locals.
  std::vector<std::exception_ptr> failures(channels.size());
  {
    std::vector<std::jthread> others;
    for (size_t index = 1; index < channels.size(); ++index)
      others.emplace_back([&, index] {
        try {
          context.use([&] { pump(channels[index]); });
        } catch (...) {
          failures[index] = std::current_exception();
        }
      });
    pump(channels.front());
  }
  for (const std::exception_ptr &failure : failures)
    if (failure)
      std::rethrow_exception(failure);
  return true;
}

} // namespace crosslane::nvidia
