#include "api/metal/base/Boundary.h"

#include <mutex>
#include <set>

namespace crosslane::metal {
namespace {

/// A loop may fail for ever, with new numbers each time.
constexpr size_t mostMessages = 100;

bool isNew(const std::string &message) {
  static std::mutex mutex;
  static auto &printed = *new std::set<std::string>;
  const std::scoped_lock lock(mutex);
  return printed.size() < mostMessages && printed.insert(message).second;
}

Misuse unsupported(std::string_view feature) {
  return {fmt::format("Crosslane does not support {}", feature),
          "the manual's page on Metal hosts lists what is supported"};
}

} // namespace

void report(const Misuse &misuse) {
  if (Monitor *monitor = activeMonitor())
    monitor->misuse(misuse);
  else if (!misuse.isTolerated && isNew(misuse.message))
    reportError(fmt::format("{}\nhint: {}", misuse.message, misuse.hint));
}

std::string reportCurrentException() noexcept {
  try {
    throw;
  } catch (const Misuse &misuse) {
    report(misuse);
    return misuse.message;
  } catch (const std::exception &error) {
    // The runtime has printed these itself.
    const auto *ours = dynamic_cast<const Error *>(&error);
    const bool isPrinted =
        ours && (ours->fault() == Fault::CompileFailed || ours->fault() == Fault::InvalidImage ||
                 ours->fault() == Fault::Forked);
    if (!isPrinted && isNew(error.what()))
      reportError(error.what());
    return error.what();
  }
}

void refuseUnsupported(std::string_view feature) { throw unsupported(feature); }

} // namespace crosslane::metal

void cmtlReportUnsupported(const char *feature) {
  crosslane::metal::report(crosslane::metal::unsupported(feature));
}
