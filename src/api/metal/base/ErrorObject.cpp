#include "api/metal/base/ErrorObject.h"

namespace crosslane::metal {

Handle createOrExplain(CmtlError **error, const std::function<Ref<Object>()> &create) noexcept {
  Ref<ErrorObject> failure;
  try {
    return publish(create());
  } catch (const LibraryError &cause) {
    failure = make<ErrorObject>(cause.code, cause.what());
    if (!error)
      reportError(failure->message);
  } catch (...) {
    failure = make<ErrorObject>(LibraryCode::Internal, reportCurrentException());
  }
  if (error)
    *error = publish(failure);
  return {};
}

} // namespace crosslane::metal

using namespace crosslane::metal;

const char *cmtlErrorDomain(const CmtlError *error) {
  return with<ErrorObject>(error, &ErrorObject::domain);
}

long cmtlErrorCode(const CmtlError *error) { return with<ErrorObject>(error, &ErrorObject::code); }

const char *cmtlErrorMessage(const CmtlError *error) {
  return with<ErrorObject>(error, [](ErrorObject &self) { return self.message.c_str(); });
}
