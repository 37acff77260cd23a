#pragma once

#include "Event.hpp"

namespace MTL {

class CommandEncoder : public detail::Handled<CommandEncoder, CmtlEncoder> {
public:
  void endEncoding() { cmtlEncoderEnd(handle()); }
  void updateFence(const Fence *fence) {
    cmtlEncoderUpdateFence(handle(), detail::handleOf(fence));
  }
  void waitForFence(const Fence *fence) {
    cmtlEncoderWaitForFence(handle(), detail::handleOf(fence));
  }

  // These only annotate a GPU capture.
  void insertDebugSignpost(const NS::String *) {}
  void pushDebugGroup(const NS::String *) {}
  void popDebugGroup() {}

protected:
  void keep(const NS::Object *resource) { cmtlEncoderUse(handle(), detail::as<void>(resource)); }
};

} // namespace MTL
