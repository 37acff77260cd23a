#include "api/metal/commands/Encoder.h"

namespace crosslane::metal {

Encoder::Encoder(const char *typeName, CommandBuffer &commands, const char *call)
    : Object(typeName), commands(&commands) {
  commands.encode([&] {
    commands.checkIdle(call);
    commands.openEncoder = this;
  });
}

Encoder::~Encoder() {
  if (commands->openEncoder != this)
    return;
  commands->openEncoder = nullptr;
  commands->encode([&] {
    refuse("call endEncoding on it first", "an {} is released while it is still open",
           called("encoder"));
  });
}

void Encoder::encode(const std::function<void()> &call) {
  commands->encode([&] {
    if (hasEnded)
      refuse("make a new encoder for more commands", "an {} is used after its endEncoding",
             called("encoder"));
    // Otherwise it was closed by a mistake that has been reported.
    if (commands->openEncoder == this)
      call();
  });
}

void Encoder::end() {
  hasEnded = true;
  commands->openEncoder = nullptr;
}

} // namespace crosslane::metal

using namespace crosslane::metal;

void cmtlEncoderEnd(CmtlEncoder *encoder) {
  encodeWith<Encoder>(encoder, [](Encoder &self) { self.end(); });
}

void cmtlEncoderUpdateFence(CmtlEncoder *encoder, CmtlFence *fence) {
  encodeWith<Encoder>(encoder, [&](auto &) { required<Fence>(fence, "fence"); });
}

void cmtlEncoderWaitForFence(CmtlEncoder *encoder, CmtlFence *fence) {
  encodeWith<Encoder>(encoder, [&](auto &) { required<Fence>(fence, "fence"); });
}

void cmtlEncoderUse(CmtlEncoder *encoder, void *resource) {
  encodeWith<Encoder>(encoder, [&](Encoder &self) {
    self.commands->keep(&required<Object>(resource, "resource"));
  });
}
