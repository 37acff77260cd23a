#include "api/cuda/DeviceLaunches.h"

#include "api/cuda/Immortal.h"
#include "runtime/OwnedMemory.h"

#include <crosslane/host/launch_queue.h>
#include <cstring>
#include <fmt/format.h>

namespace crosslane::cuda {
namespace {

using Header = __crosslane::__request;

/// What one kernel may ask for: 32,768 launches with up to 64 bytes of arguments each.
constexpr size_t queueBytes = size_t{4} << 20;

struct Request {
  Header header;
  std::vector<std::byte> parameters;
};

class Family {
public:
  Family(Unit &unit, Queue &queue)
      : unit(unit), queue(queue), variable(unit.module().global(__CROSSLANE_LAUNCH_QUEUE).base),
        buffer(allocateOwned(usableDevice(), MemoryKind::Device, queueBytes)) {}
  Family(const Family &) = delete;
  Family &operator=(const Family &) = delete;

  /// A request's own descendants end before the next request starts.
  void run(Kernel &kernel, const Launch &launch) {
    runOne(kernel, launch);
    while (!pending.empty()) {
      const Request request = std::move(pending.back());
      pending.pop_back();
      carryOut(request);
    }
    queue.synchronize();
  }

  ~Family() {
    try {
      queue.synchronize();
    } catch (const Error &) { // NOLINT(bugprone-empty-catch): after a fault, nothing still runs.
    }
  }

private:
  void runOne(Kernel &kernel, const Launch &launch) {
    __crosslane::__launch_queue state{static_cast<char *>(buffer.get()), queueBytes, 0};
    queue.copy({variable, &state, {sizeof state}}, CopyMode::Staged);
    queue.launch(kernel, launch);
    queue.copy({&state, variable, {sizeof state}}, CopyMode::Blocking);
    if (state.__used > queueBytes)
      failLoudly(Fault::LaunchOutOfResources,
                 fmt::format("the launches that kernel '{}' makes take more than {} bytes",
                             kernel.signature().displayName, queueBytes));
    std::vector<std::byte> bytes(state.__used);
    queue.copy({bytes.data(), buffer.get(), {bytes.size()}}, CopyMode::Blocking);
    takeRequests(bytes);
  }

  void takeRequests(std::span<const std::byte> bytes) {
    const auto first = std::ssize(pending);
    while (!bytes.empty()) {
      Request &request = pending.emplace_back();
      std::memcpy(&request.header, bytes.data(), sizeof(Header));
      const size_t size = request.header.__bytes;
      check(size != 0 && size % sizeof(Header) == 0 && size <= bytes.size(),
            cudaErrorLaunchFailure);
      request.parameters.assign(bytes.data() + sizeof(Header), bytes.data() + size);
      bytes = bytes.subspan(size);
    }
    const std::span added = std::span(pending).subspan(first);
    std::ranges::stable_partition(added, [](const Request &each) {
      return each.header.__kind == Header::__nothing || each.header.__is_tail == 0;
    });
    std::ranges::reverse(added);
  }

  void carryOut(const Request &request) {
    const Header &header = request.header;
    if (header.__kind == Header::__launch) {
      Kernel &kernel = unit.kernelNumbered(header.__kernel);
      check(kernel.signature().argumentBytes <= request.parameters.size(), cudaErrorLaunchFailure);
      runOne(kernel,
             {.grid = {header.__grid.x, header.__grid.y, header.__grid.z},
              .block = {header.__block.x, header.__block.y, header.__block.z},
              .dynamicSharedBytes = header.__shared_bytes,
              .arguments = std::span(request.parameters).first(kernel.signature().argumentBytes)});
    } else if (header.__kind != Header::__nothing) {
      __crosslane::__transfer what{};
      std::memcpy(&what, request.parameters.data(), sizeof what);
      if (header.__kind == Header::__copy)
        queue.copy({what.__to, what.__from, {what.__bytes}}, CopyMode::Queued);
      else
        queue.fill({what.__to, {what.__bytes}, {}, Pattern::of<uint8_t>(what.__value)});
    }
  }

  Unit &unit;
  Queue &queue;
  void *const variable;
  const std::shared_ptr<void> buffer;
  /// The next is last.
  std::vector<Request> pending;
};

struct Turns {
  ForEachDevice<std::mutex> mutexes;
};

} // namespace

void launchWithChildren(Unit &unit, Queue &queue, Kernel &kernel, const Launch &launch) {
  const std::scoped_lock turn(immortal<Turns>().mutexes[currentOrdinal]);
  Family(unit, queue).run(kernel, launch);
}

} // namespace crosslane::cuda
