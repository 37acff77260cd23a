// As much of libdispatch as it takes to load a library that a program holds in memory.
#pragma once

#include "Object.hpp"

#include <cstddef>
#include <string>

namespace NS::detail {

struct DispatchDataState {
  static constexpr const char *typeName = "OS_dispatch_data";
  std::string bytes;
};

class DispatchData : public Boxed<DispatchData, DispatchDataState> {};

} // namespace NS::detail

using dispatch_data_t = NS::detail::DispatchData *;

/// The bytes are always copied, so there is no other destructor, and no queue to run one on.
#define DISPATCH_DATA_DESTRUCTOR_DEFAULT nullptr

inline dispatch_data_t dispatch_data_create(const void *bytes, std::size_t size,
                                            std::nullptr_t /*queue*/,
                                            std::nullptr_t /*destructor*/) {
  return NS::detail::DispatchData::create(std::string(static_cast<const char *>(bytes), size));
}

inline void dispatch_release(dispatch_data_t data) { cmtlRelease(data); }
