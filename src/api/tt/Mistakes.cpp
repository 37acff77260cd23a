#include "api/tt/Mistakes.h"

#include "device/tensix/Launch.h"

#include <cstdio>

namespace crosslane::metalium {
namespace {

std::terminate_handler earlierHandler = nullptr;

[[noreturn]] void onTerminate() {
  std::fflush(nullptr); // An abort would lose what the host and its kernels have printed.
  if (const auto uncaught = std::current_exception()) {
    try {
      std::rethrow_exception(uncaught);
    } catch (const Error &error) {
      endProgram(error);
    } catch (...) {
      earlierHandler();
    }
  }
  earlierHandler();
  std::abort();
}

} // namespace

void refuse(Fault fault, const std::string &message, const std::string &hint) {
  explainUncaughtErrors();
  tensix::noteHostMistake(message, hint, /*isError=*/true);
  throw Error(fault, hint.empty() ? message : message + "\nhint: " + hint);
}

void warn(const std::string &message, const std::string &hint) {
  tensix::noteHostMistake(message, hint, /*isError=*/false);
}

std::string placeOf(Caller caller) { return fmt::format("{}:{}", caller.file, caller.line); }

void explainUncaughtErrors() {
  [[maybe_unused]] static const auto installed = earlierHandler = std::set_terminate(onTerminate);
}

void endProgram(const std::exception &error) {
  std::fflush(nullptr);
  reportError(error.what());
  std::_Exit(EXIT_FAILURE);
}

} // namespace crosslane::metalium
