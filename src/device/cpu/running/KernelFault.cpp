#include "device/cpu/running/KernelFault.h"

#include "compiler/Compiler.h"
#include "runtime/Settings.h"

#include <fmt/format.h>

namespace crosslane::cpu {
namespace {

SourceLine lineOf(const KernelFault &fault) {
  SourceLine where;
  try {
    if (!fault.object.empty())
      where = loadCompiler().locate(fault.object, fault.textOffset);
  } catch (const std::runtime_error &error) {
    reportError(error.what());
  }
  return where;
}

std::string describe(const KernelFault &fault) {
  std::string text = fmt::format("{} in kernel '{}'", fault.what, fault.kernel);
  if (const SourceLine where = lineOf(fault); where.line != 0)
    text += fmt::format(" at {}:{}", where.file, where.line);
  else if (fault.kernelLine != 0)
    text += fmt::format(" (defined at {}:{})", fault.kernelFile, fault.kernelLine);
  text += fmt::format(", block ({})", fmt::join(fault.block, ","));
  if (fault.thread)
    text += fmt::format(", thread ({})", fmt::join(*fault.thread, ","));
  return text;
}

/// In the words of CUDA's own message, which scripts look for.
std::string describe(const KernelFault &fault, const FailedAssertion &assertion) {
  return fmt::format("{}:{}: {}: block: [{}], thread: [{}] Assertion `{}` failed.", assertion.file,
                     assertion.line, assertion.function, fmt::join(fault.block, ","),
                     fmt::join(fault.thread.value_or(Dimensions{}), ","), assertion.expression);
}

} // namespace

void FaultLatch::raise(KernelFault raised) {
  const std::scoped_lock lock(mutex);
  if (state != State::Clear)
    return;
  fault = std::move(raised);
  state = State::Raised;
}

void FaultLatch::fail(const Error &error) {
  reportError(error.what());
  const std::scoped_lock lock(mutex);
  fault.kind = error.fault();
  message = error.what();
  state = State::Sticky;
}

std::optional<Fault> FaultLatch::kind() {
  const std::scoped_lock lock(mutex);
  return isRaised() ? std::optional(fault.kind) : std::nullopt;
}

void FaultLatch::reveal() {
  if (state != State::Raised)
    return;
  const std::scoped_lock lock(mutex);
  if (state != State::Raised)
    return;
  if (fault.assertion) {
    message = describe(fault, *fault.assertion);
    std::fprintf(stderr, "%s\n", message.c_str());
  } else {
    message = describe(fault);
    const bool isBadAccess =
        fault.kind == Fault::IllegalAddress || fault.kind == Fault::MisalignedAddress;
    reportError(message);
    if (isBadAccess && !settings::checkFolder())
      std::fputs("crosslane: note: `crosslane check` names the object and the thread\n", stderr);
  }
  state = State::Sticky;
}

std::optional<Error> FaultLatch::error() {
  if (state != State::Sticky)
    return std::nullopt;
  const std::scoped_lock lock(mutex);
  return state == State::Sticky ? std::optional(Error(fault.kind, message)) : std::nullopt;
}

void FaultLatch::throwIfSticky() {
  if (const std::optional<Error> sticky = error())
    throw Error(*sticky);
}

void FaultLatch::clear() {
  const std::scoped_lock lock(mutex);
  state = State::Clear;
}

} // namespace crosslane::cpu
