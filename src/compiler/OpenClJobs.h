#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace crosslane {

/// A file that exists only as text.
struct EmbeddedFile {
  std::string name;
  std::string text;
};

struct OpenClSourceJob {
  /// Its name is what messages and debug information call it.
  EmbeddedFile source;
  /// What `#include` finds by name before it looks on disk.
  std::vector<EmbeddedFile> headers;
  /// As the program passed them.
  std::string options;
  /// Whether to make a relocatable unit, for linking, or a whole program.
  bool compileOnly = false;
};

struct OpenClLinkJob {
  /// Relocatable containers.
  std::vector<std::string_view> units;
  /// With `-create-library`, the result is relocatable too.
  std::string options;
};

enum class OpenClOutcome : uint8_t { Succeeded, BadOptions, Failed };

struct OpenClBuild {
  OpenClOutcome outcome = OpenClOutcome::Failed;
  /// Always one, however many were linked.
  std::string container;
  /// Errors and warnings.
  std::string log;
  /// The user's files that were read from disk.
  std::vector<std::string> dependencies;
  /// Every path that was looked for and not found: a file put there could change the output.
  std::vector<std::string> absentPaths;
};

} // namespace crosslane
