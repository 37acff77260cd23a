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

Arguments deviceCodeArguments() {
  return {"-triple", "nvptx64-nvidia-cuda", "-emit-llvm-only",
          // No optimiser runs here; at -O0 Clang would forbid the back ends to run one.
          "-O2", "-discard-value-names", "-debug-info-kind=constructor", "-dwarf-version=4",
          // A binary is the same wherever it was built.
          "-fdebug-compilation-dir=.", "-ffp-contract=on",
          // Kernels pun types freely.
          "-relaxed-aliasing",
          // Or a constant that is out of range would be gone before we could saturate it.
          "-fno-strict-float-cast-overflow",
          // Lanes pass unset variables to shuffles.
          "-no-enable-noundef-analysis",
          // A program's variables are only ever freed.
          "-fc++-static-destructors=none"};
}

} // namespace crosslane
