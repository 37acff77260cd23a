#pragma once

#include "api/metal/commands/CommandBuffer.h"

namespace crosslane::metal {

class Encoder : public Object {
public:
  /// If the command buffer cannot take an encoder now, that is reported, and this one does nothing.
  Encoder(const char *typeName, CommandBuffer &commands, const char *call);
  ~Encoder() override;

  /// As CommandBuffer::encode, and it refuses an encoder that has ended.
  void encode(const std::function<void()> &call);
  virtual void end();

  const Ref<CommandBuffer> commands;

private:
  bool hasEnded = false;
};

/// The boundary of an encoder's calls.
template <typename Kind>
void encodeWith(CmtlEncoder *handle, const auto &body,
                const char *function = __builtin_FUNCTION()) {
  with<Kind>(handle, [&](Kind &self) { self.encode([&] { body(self); }); }, function);
}

} // namespace crosslane::metal
