// What the checker finds, as data. Checked processes append it to a log, and the command that
// started them reads that. Both are of one installation, so the log is not a stored format.
#pragma once

#include "runtime/Settings.h"

#include <array>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace crosslane::findings {

/// Names the folder of a checked run. A process that has it set is checked.
constexpr const char *folderVariable = settings::checkVariable;
/// In that folder: one Finding on each line. An OpenCL source is saved beside it, under the file
/// name that its findings give.
constexpr const char *logName = "findings.jsonl";

namespace kind {
constexpr const char *outOfBounds = "out-of-bounds";
constexpr const char *useAfterFree = "use-after-free";
constexpr const char *misaligned = "misaligned";
constexpr const char *hostPointer = "host-pointer";
constexpr const char *leak = "leak";
constexpr const char *uninitialized = "uninitialized";
constexpr const char *race = "race";
constexpr const char *barrierDivergence = "barrier-divergence";
constexpr const char *deadlock = "deadlock";
constexpr const char *apiMisuse = "api-misuse";
constexpr const char *nan = "nan";

constexpr std::array all = {outOfBounds, useAfterFree,  misaligned, hostPointer,
                            leak,        uninitialized, race,       barrierDivergence,
                            deadlock,    apiMisuse,     nan};
} // namespace kind

enum class Severity : uint8_t { Error, Warning };

struct SourcePlace {
  /// As the compiler was given it; a relative one starts from `directory`.
  std::string file;
  std::string directory;
  /// 0 when unknown.
  uint32_t line = 0;
  uint32_t column = 0;
  std::string function;

  auto operator<=>(const SourcePlace &) const = default;
};

/// A place in host code. Only the command turns it into a line, so a checked process needs no LLVM.
struct HostFrame {
  /// The executable or library. For one that has no file, the path of its descriptor in /proc.
  std::string module;
  /// As the module's own headers count: of the instruction that faulted, or else a return address.
  uint64_t address = 0;
  bool isReturnAddress = true;

  auto operator<=>(const HostFrame &) const = default;
};

struct Location {
  /// Who did what there: "read by thread (1,0,0) of block (0,0,0) in 'sum'", "allocated here".
  std::string label;
  /// In a kernel: the place, then the calls that led to it.
  std::vector<SourcePlace> places;
  /// Or on the host, the innermost first. It starts with frames of Crosslane's own libraries.
  std::vector<HostFrame> stack;
  /// Indices along x, y and z, or empty.
  std::vector<uint32_t> thread;
  std::vector<uint32_t> block;
  /// Whether it tells this finding from another, as the two sides of a race do. Where the memory
  /// was allocated does not.
  bool identifies = true;
};

/// The memory that a finding is about.
struct Memory {
  /// "global", "shared", "constant", "private", "managed", "pinned" or "host"; empty for none.
  std::string space;
  /// The user's name for it, if it has one.
  std::string name;
  uint64_t bytes = 0;
  /// Of the access, from the start.
  int64_t offset = 0;
};

/// What becomes of a failed call's finding if the program reads the error: by using the call's
/// result, or later, by asking for the last error.
enum class IfRead : uint8_t { Stands, Warning, Dropped };

struct Finding {
  std::string kind;
  Severity severity = Severity::Error;
  /// "data race on shared memory 'tile[33]'"
  std::string message;
  /// The cure.
  std::string hint;
  std::string kernel;
  /// The first is the finding's own; the others are notes.
  std::vector<Location> locations;
  Memory memory;
  /// How often it happened since the process last logged it.
  uint64_t count = 1;
  int64_t process = 0;

  IfRead ifRead = IfRead::Stands;
  /// Whether the failed call returned its error. A `<<<...>>>` launch does not.
  bool returnsError = false;
  /// With `process`, the host thread whose call failed. An entry with no kind says that this thread
  /// has now read its last error, which settles all of its earlier ones.
  int64_t hostThread = 0;
};

/// One line of JSON, without the line's end. Bytes that are not UTF-8 are replaced.
std::string toLogLine(const Finding &finding);
/// Throws std::exception.
Finding fromLogLine(std::string_view line);

} // namespace crosslane::findings
