#include "device/nvidia/Driver.h"

#include "compiler/PtxAbi.h"
#include "device/nvidia/DriverLibrary.h"
#include "device/nvidia/Survey.h"

#include <dlfcn.h>
#include <fmt/format.h>
#include <variant>

namespace crosslane::nvidia {
namespace {

constexpr std::pair<Status, Fault> faults[] = {{1, Fault::InvalidValue},
                                               {2, Fault::OutOfMemory},
                                               {46, Fault::InvalidDevice},
                                               {100, Fault::InvalidDevice},
                                               {101, Fault::InvalidDevice},
                                               {200, Fault::CompileFailed},
                                               {209, Fault::CompileFailed},
                                               {215, Fault::Unsupported},
                                               {218, Fault::CompileFailed},
                                               {221, Fault::CompileFailed},
                                               {222, Fault::CompileFailed},
                                               {400, Fault::InvalidHandle},
                                               {500, Fault::SymbolNotFound},
                                               {700, Fault::IllegalAddress},
                                               {701, Fault::LaunchOutOfResources},
                                               {702, Fault::Trapped},
                                               {710, Fault::AssertFailed},
                                               {712, Fault::AlreadyRegistered},
                                               {713, Fault::NotRegistered},
                                               {714, Fault::StackOverflow},
                                               {715, Fault::IllegalInstruction},
                                               {716, Fault::MisalignedAddress},
                                               {717, Fault::IllegalAddress},
                                               {718, Fault::IllegalAddress},
                                               {719, Fault::Trapped},
                                               {800, Fault::NotPermitted},
                                               {801, Fault::Unsupported}};

void *library = nullptr;

std::string textOf(Status status) {
  const char *text = nullptr;
  EntryPoint<Status, const char **>("cuGetErrorString").attempt(status, &text);
  return text ? text : fmt::format("error {}", status);
}

std::string versionText(int version) {
  return fmt::format("{}.{}", version / 1000, version / 10 % 100);
}

/// The driver, or why there is none.
std::variant<Driver, std::string> start() {
  // The library is slow to load, so the kernel's side is asked first.
  if (std::optional<std::string> obstacle = obstacleIn("/"))
    return *obstacle;
  std::string reason;
  library = openDriverLibrary(reason);
  if (!library)
    return fmt::format(
        "the NVIDIA driver's library does not load ({}); install it (on Debian: sudo "
        "apt install libcuda1), or give a container --gpus all",
        reason);
  const Driver loaded;
  int version = 0;
  loaded.version.attempt(&version);
  if (version < ptx::oldestDriver)
    return fmt::format("the NVIDIA driver is too old: it is for CUDA {}, and {} is needed; install "
                       "version 530 or later",
                       versionText(version), versionText(ptx::oldestDriver));
  if (const Status status = loaded.init.attempt(0); status != success)
    return fmt::format("the NVIDIA driver does not start: {}; see what `nvidia-smi` says, and "
                       "whether CUDA_VISIBLE_DEVICES hides the GPU",
                       textOf(status));
  return loaded;
}

} // namespace

void *findEntryPoint(const char *name) { return dlsym(library, name); }

Error errorOf(Status status, std::string_view call) {
  const auto *row = std::ranges::find(faults, status, &std::pair<Status, Fault>::first);
  const Fault fault = row != std::end(faults) ? row->second : Fault::System;
  if (isSticky(fault))
    return {fault, "a kernel has failed on the GPU: " + textOf(status)};
  return {fault, fmt::format("{} (from the driver's {})", textOf(status), call)};
}

const Driver &driver() {
  static const auto &started = *new auto(start());
  if (const auto *reason = std::get_if<std::string>(&started)) [[unlikely]]
    throw Error(Fault::InvalidDevice, *reason);
  return std::get<Driver>(started);
}

} // namespace crosslane::nvidia
