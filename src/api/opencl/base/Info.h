// The reader of the tables behind every clGet...Info call.
//
//   constexpr InfoRow<Sampler> samplerInfo[] = {
//       row<cl_uint, &Sampler::referenceCount>(CL_SAMPLER_REFERENCE_COUNT),
//       row<cl_context>(CL_SAMPLER_CONTEXT, [](auto &self) { return self.context().handle(); }),
//       fixed<cl_bool, CL_TRUE>(CL_SAMPLER_NORMALIZED_COORDS),
//   };
//   answer(samplerInfo, Sampler::from(sampler), name, {size, value, sizeOut});
#pragma once

#include "api/opencl/base/Boundary.h"

#include <functional>
#include <ranges>
#include <string_view>

namespace crosslane::opencl {

/// Where the caller wants an answer, its size, or both.
struct InfoReply {
  size_t capacity;
  void *out;
  size_t *sizeOut;

  /// Refuses a buffer that is too short.
  void putBytes(const void *bytes, size_t size) const;
  /// With a terminator.
  void putText(std::string_view text) const;

  /// A string, an array, a vector, a span or a plain value.
  template <typename Value> void put(const Value &value) const {
    if constexpr (std::convertible_to<Value, std::string_view>)
      putText(value);
    else if constexpr (std::ranges::contiguous_range<Value>)
      putBytes(std::data(value), std::size(value) * sizeof(std::ranges::range_value_t<Value>));
    else
      putBytes(&value, sizeof(Value)); // NOLINT(bugprone-sizeof-expression): handles are values.
  }
};

template <typename Subject> struct InfoRow {
  cl_uint name;
  void (*answer)(const Subject &subject, const InfoReply &reply);
};

/// A row of any table whose subject `Read` takes.
template <typename Value, typename Read> struct UnboundRow {
  cl_uint name;

  template <typename Subject> constexpr operator InfoRow<Subject>() const {
    return {name, [](const Subject &subject, const InfoReply &reply) {
              reply.put(static_cast<Value>(Read{}(subject)));
            }};
  }
};

/// The answer is what a lambda without captures returns, as a `Value`. The lambda may refuse.
template <typename Value, typename Read> constexpr auto row(cl_uint name, Read /*read*/) {
  return UnboundRow<Value, Read>{name};
}

/// The answer comes from a data member, a member function or a function of the subject.
template <typename Value, auto Read> constexpr auto row(cl_uint name) {
  return row<Value>(
      name, [](const auto &subject) -> decltype(auto) { return std::invoke(Read, subject); });
}

template <typename Value, auto Constant> constexpr auto fixed(cl_uint name) {
  return row<Value>(name, [](const auto &) { return Constant; });
}

/// Refuses a name that the table lacks.
template <typename Subject, size_t Rows>
void answer(const InfoRow<Subject> (&table)[Rows], const std::type_identity_t<Subject> &subject,
            cl_uint name, const InfoReply &reply) {
  for (const InfoRow<Subject> &candidate : table)
    if (candidate.name == name)
      return candidate.answer(subject, reply);
  refuse(CL_INVALID_VALUE);
}

} // namespace crosslane::opencl
