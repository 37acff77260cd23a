#pragma once

#include "String.hpp"

namespace NS {

using ErrorDomain = String *;

class Error : public Referencing<Error> {
public:
  Integer code() const { return cmtlErrorCode(detail::as<CmtlError>(this)); }
  ErrorDomain domain() const {
    return detail::stringOf(cmtlErrorDomain(detail::as<CmtlError>(this)));
  }
  String *localizedDescription() const { return description(); }
  /// The description has all that is known, so these are null.
  String *localizedFailureReason() const { return nullptr; }
  String *localizedRecoverySuggestion() const { return nullptr; }
};

namespace detail {

/// A temporary for a call's `CmtlError **`. It passes a failure on, autoreleased.
class ErrorOut {
public:
  explicit ErrorOut(Error **out) : out(out) {}
  ErrorOut(const ErrorOut &) = delete;
  ~ErrorOut() {
    if (out)
      *out = autoreleased<Error>(error);
  }

  operator CmtlError **() { return out ? &error : nullptr; }

private:
  Error **out;
  CmtlError *error = nullptr;
};

} // namespace detail
} // namespace NS
