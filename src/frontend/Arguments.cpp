#include "frontend/Arguments.h"

#include "support/Prefix.h"

namespace crosslane {

Arguments lenientArguments() {
  return {
      "-Wno-unknown-warning-option",
      "-Wno-c++11-narrowing",
      "-Wno-register",
      "-Wno-null-character",
      "-Wno-reserved-user-defined-literal",
      "-Wno-vla-cxx-extension",
      "-Wno-error=implicit-function-declaration",
      "-Wno-error=implicit-int",
      "-Wno-error=int-conversion",
      "-Wno-error=incompatible-pointer-types",
      "-Wno-error=incompatible-function-pointer-types",
      "-Wno-error=return-mismatch",
      "-Wno-error=non-pod-varargs",
      "-Wno-error=missing-template-arg-list-after-template-kw",
      "-fno-strict-return",
  };
}

Arguments commonArguments(const SourceJob &job, const Arguments &defaults) {
  Arguments arguments = {
      "--no-default-config",
      "-Qunused-arguments",
      "-resource-dir=" + (resourceDirectory() / "clang").string(),
      job.colourDiagnostics ? "-fcolor-diagnostics" : "-fno-color-diagnostics",
      "-D__CROSSLANE__=1",
      "-D__CROSSLANE_WARP_SIZE__=" + std::to_string(job.warpSize),
  };
  append(arguments, lenientArguments());
  append(arguments, defaults);
  append(arguments, job.flags);
  append(arguments, {"-isystem", (toolkitDirectory() / "include").string()});
  return arguments;
}

Arguments hostArguments(const SourceJob &job, const Arguments &defaults) {
  // Host code is what programs check their kernels against, so it rounds the same on every CPU.
  Arguments arguments = {"-ffp-contract=off"};
  append(arguments, commonArguments(job, defaults));
  append(arguments, job.hostFlags);
  return arguments;
}

} // namespace crosslane
