#pragma once

#include "api/opencl/commands/QueueObject.h"
#include "runtime/Command.h"

#include <span>

namespace crosslane::opencl {

/// The program's view of a command.
class EventObject : public Handled<EventObject, cl_event, CL_INVALID_EVENT, ContextMember> {
public:
  EventObject(QueueObject &queue, cl_command_type type, std::shared_ptr<Command> command);
  /// A user event.
  explicit EventObject(Context &context);
  ~EventObject() override;

  /// Null for a user event.
  [[nodiscard]] QueueObject *queue() const { return owner.get(); }
  [[nodiscard]] cl_command_type type() const { return commandType; }
  [[nodiscard]] const std::shared_ptr<Command> &command() const { return node; }
  /// CL_QUEUED to CL_COMPLETE, or an error.
  [[nodiscard]] cl_int status() const;
  /// Whether it is complete, and its queue asked for times when it was queued.
  [[nodiscard]] bool hasProfile() const { return isProfiled && status() == CL_COMPLETE; }

  /// Ends a user event. Returns false if it already has a status.
  bool setStatus(cl_int status);

private:
  Ref<QueueObject> owner;
  cl_command_type commandType;
  std::shared_ptr<Command> node;
  bool isProfiled = false;
  std::atomic<cl_int> userStatus = CL_SUBMITTED;
};

/// The commands of the events, which must be of one context: the given one, if there is one.
/// Refuses a bad handle with `invalid`.
std::vector<std::shared_ptr<Command>> commandsOf(std::span<const cl_event> events,
                                                 const Context *context, cl_int invalid);

} // namespace crosslane::opencl
