// The file in which a profiled process keeps its timeline. The process maps it, and the command
// that started it reads it afterwards, so it is not a stored format.
#pragma once

#include <array>
#include <cstdint>
#include <string_view>

namespace crosslane::spans {

/// Names the folder for the logs.
constexpr const char *folderVariable = "CROSSLANE_PROFILE";
/// If set, kernels are counted. It holds a CountSettings.
constexpr const char *countVariable = "CROSSLANE_PROFILE_COUNT";
/// Set in the second run, so that a program can leave out what must happen only once.
constexpr const char *repeatVariable = "CROSSLANE_PROFILE_REPEAT";
constexpr std::string_view logPrefix = "spans-";
/// Added to the log's name.
constexpr std::string_view notesSuffix = ".notes";

enum class Activity : uint8_t { Track, Kernel, Transfer, Call, Range, Compile, Wait };
constexpr size_t activityCount = 7;

/// Each activity has its own share, so that a flood of calls does not crowd the kernels out.
constexpr uint32_t topicsPerActivity = 2048;
constexpr uint32_t spansPerActivity = 50'000;
constexpr size_t longestName = 1024;

/// All spans of one name. The totals include those for which the log had no room.
struct Topic {
  Activity activity;
  /// Offsets into the text.
  uint32_t name;
  uint32_t file;
  uint32_t line;
  uint64_t count;
  uint64_t nanoseconds;
  uint64_t shortest;
  uint64_t longest;
  uint64_t amount;
};

struct Label {
  uint32_t topic = 0;
  /// A kernel's threads, or a transfer's bytes.
  uint64_t amount = 0;
  std::array<uint32_t, 3> grid{};
  std::array<uint32_t, 3> block{};
};

struct Span {
  Label label;
  uint32_t track;
  /// On the monotonic clock.
  int64_t start;
  int64_t nanoseconds;
};

/// A count goes up only once its entry is whole.
struct Log {
  int32_t process;
  uint32_t topicCount;
  uint32_t textBytes;
  uint32_t spanCount;
  /// The first is unused.
  std::array<Topic, 1 + (activityCount * (topicsPerActivity + 1))> topics;
  std::array<char, size_t{1} << 20> text;
  std::array<Span, activityCount * spansPerActivity> spans;
};

} // namespace crosslane::spans
