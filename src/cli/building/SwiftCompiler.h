// The user's own Swift compiler, made to see the module `Metal`.
#pragma once

#include "cli/system/Files.h"
#include "cli/system/Words.h"

namespace crosslane::cli {

struct SwiftCompiler {
  Path program;
  /// What `--version` prints.
  std::string version;
};

/// The `swiftc` in PATH. Throws Failure, naming the package, if there is none.
SwiftCompiler findSwiftCompiler();

/// Changes whenever the module could, or a program that is linked with it.
std::string swiftModuleIdentity(const SwiftCompiler &compiler);

/// A compiled module serves only the compiler that made it, so it is built on first use and cached.
/// Each object has its own copy on disk, which no other process or trimming of the cache touches.
class SwiftMetalModule {
public:
  explicit SwiftMetalModule(const SwiftCompiler &compiler);

  /// With these, `import Metal` compiles and links, and the program finds our runtime by itself.
  [[nodiscard]] Words flags() const;

private:
  TemporaryDirectory folder;
};

} // namespace crosslane::cli
