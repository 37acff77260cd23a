#pragma once

#include "api/opencl/platform/Context.h"

#include <memory>

namespace crosslane {
class CommandGraph;
class CommandStream;
} // namespace crosslane

namespace crosslane::opencl {

/// The commands of every queue and context.
CommandGraph &commandGraph();

class QueueObject
    : public Handled<QueueObject, cl_command_queue, CL_INVALID_COMMAND_QUEUE, ContextMember> {
public:
  QueueObject(Context &context, cl_command_queue_properties flags,
              std::vector<cl_queue_properties> properties);

  [[nodiscard]] const std::shared_ptr<CommandStream> &stream() const { return commands; }
  /// As the program gave them, with their terminator; empty if it gave no list.
  [[nodiscard]] const std::vector<cl_queue_properties> &properties() const { return given; }

  /// clSetCommandQueueProperty changes them for the commands that follow.
  std::atomic<cl_command_queue_properties> flags;

private:
  std::vector<cl_queue_properties> given;
  std::shared_ptr<CommandStream> commands;
};

} // namespace crosslane::opencl
