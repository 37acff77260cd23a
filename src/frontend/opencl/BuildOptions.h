#pragma once

#include "frontend/Arguments.h"

#include <llvm/Support/Error.h>

namespace crosslane {

enum class BuildStage : uint8_t { Compiling, Linking };

struct LanguageStandard {
  /// As Clang spells it.
  std::string_view name = "CL1.2";
  /// Of the OpenCL C that it is, or is built on.
  unsigned version = 120;
  bool isCxx = false;
};

/// What a program's string of options asks for.
struct BuildOptions {
  LanguageStandard standard;
  /// AMD's `-x clc++`: kernels may be templates and overloads.
  bool staticCxx = false;
  bool flushDenormals = false;
  bool unsafeMath = false;
  bool finiteMath = false;
  bool uniformGroups = false;
  bool createLibrary = false;
  bool enableLinkOptions = false;
  /// For `clang -cc1`, in the program's order.
  Arguments forClang;
  /// Ends the prelude. No option sets it: see Leniency.h.
  std::string_view lenientPrelude;
};

/// The error says which option is wrong.
llvm::Expected<BuildOptions> parseBuildOptions(llvm::StringRef text, BuildStage stage);

} // namespace crosslane
