#pragma once

#include <initializer_list>
#include <string_view>

namespace crosslane::cpu {

/// A function of ours that a kernel's object may call.
struct Service {
  template <typename Signature>
  Service(std::string_view name, Signature *function)
      : name(name), address(reinterpret_cast<void *>(function)) {}

  std::string_view name;
  void *address;
};

/// Null if none has the name.
inline void *findIn(std::initializer_list<Service> services, std::string_view name) {
  for (const Service &service : services)
    if (service.name == name)
      return service.address;
  return nullptr;
}

} // namespace crosslane::cpu
