#pragma once

#include "device/nvidia/Context.h"

namespace crosslane::nvidia {

/// A stream of the driver's, which is made anew after a reset.
class Stream {
public:
  enum class Kind : uint8_t { WithDefault, Independent, Default };

  Stream(std::shared_ptr<Context> context, Kind kind) : context(std::move(context)), kind(kind) {}
  Stream(const Stream &) = delete;
  Stream &operator=(const Stream &) = delete;
  ~Stream() {
    if (handle)
      context->tidy(generation, [&] { context->cu.destroyStream.attempt(handle); });
  }

  /// Gives `body` the handle, inside Context::use.
  decltype(auto) use(const auto &body) {
    return context->use([&] {
      if (generation != context->generation()) [[unlikely]]
        create();
      return body(handle);
    });
  }

  const std::shared_ptr<Context> context;

private:
  void create() {
    const std::scoped_lock lock(mutex);
    // A null handle is the default stream. The other two kinds are the driver's flags.
    if (generation != context->generation() && kind != Kind::Default)
      context->cu.createStream(&handle, static_cast<unsigned>(kind));
    generation = context->generation();
  }

  const Kind kind;
  std::mutex mutex;
  StreamHandle handle = nullptr;
  std::atomic<uint64_t> generation = 0;
};

/// A point that has been recorded in a stream.
class Mark {
public:
  /// Inside Context::use. The context must outlive it.
  Mark(Context &context, StreamHandle stream, bool isTimed)
      : context(context), generation(context.generation()), isTimed(isTimed),
        handle(context.takeEvent(isTimed)) {
    context.cu.record(handle, stream);
  }
  Mark(const Mark &) = delete;
  Mark &operator=(const Mark &) = delete;
  ~Mark() { context.returnEvent(handle, isTimed, generation); }

  /// A reset ends all that came before it.
  [[nodiscard]] bool isStale() const { return generation != context.generation(); }

  /// Inside Context::use. Both must be timed, and done.
  [[nodiscard]] std::chrono::nanoseconds since(const Mark &start) const {
    float milliseconds = 0;
    context.cu.elapsed(&milliseconds, start.handle, handle);
    return std::chrono::nanoseconds(static_cast<int64_t>(milliseconds * 1e6));
  }

  Context &context;
  const uint64_t generation;
  const bool isTimed;
  OpaqueEvent *const handle;
};

} // namespace crosslane::nvidia
