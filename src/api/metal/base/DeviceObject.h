#pragma once

#include "api/metal/base/Object.h"
#include "runtime/CommandGraph.h"
#include "runtime/Device.h"

namespace crosslane::metal {

class DeviceObject final : public Object {
public:
  /// Never destroyed. Throws as createPrivateDevice does.
  static DeviceObject &instance();

  [[nodiscard]] size_t maxBufferBytes() const { return runtime->traits().memoryBytes; }

  const std::unique_ptr<Device> runtime;
  CommandGraph graph;
  std::atomic<size_t> allocatedBytes = 0;

private:
  DeviceObject();
  void destroy() override {}
};

inline CommandGraph &commandGraph() { return DeviceObject::instance().graph; }

} // namespace crosslane::metal
