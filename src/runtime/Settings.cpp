#include "runtime/Settings.h"

#include "runtime/Error.h"
#include "runtime/SpanLog.h"
#include "support/InstructionSets.h"

#include <algorithm>
#include <charconv>
#include <cstdlib>
#include <fmt/format.h>
#include <vector>

namespace crosslane::settings {
namespace {

std::optional<std::string_view> text(const char *variable) {
  const char *value = std::getenv(variable);
  if (!value || *value == '\0')
    return std::nullopt;
  return value;
}

[[noreturn]] void reject(const char *variable, std::string_view value, std::string_view expected) {
  throw Error(Fault::InvalidSetting,
              fmt::format("{} is '{}', but must be {}", variable, value, expected));
}

std::optional<std::string_view> choice(const char *variable,
                                       const std::vector<std::string_view> &choices) {
  const std::optional<std::string_view> value = text(variable);
  if (value && std::ranges::find(choices, *value) == choices.end())
    reject(variable, *value, fmt::format("one of: {}", fmt::join(choices, ", ")));
  return value;
}

std::optional<uint32_t> count(const char *variable, uint32_t most) {
  const std::optional<std::string_view> value = text(variable);
  if (!value)
    return std::nullopt;
  uint32_t number = 0;
  const char *end = std::to_address(value->end());
  const std::from_chars_result parsed =
      std::from_chars(std::to_address(value->begin()), end, number);
  if (parsed.ptr != end || number == 0 || number > most)
    reject(variable, *value, fmt::format("a number from 1 to {}", most));
  return number;
}

} // namespace

std::optional<std::string_view> device() { return text("CROSSLANE_DEVICE"); }

std::optional<uint32_t> threads() { return count("CROSSLANE_THREADS", 1024); }

std::optional<uint32_t> width() {
  const std::optional<std::string_view> value = choice("CROSSLANE_WIDTH", {"8", "16", "32", "64"});
  if (!value)
    return std::nullopt;
  return std::stoul(std::string(*value));
}

std::optional<std::string_view> instructionSet() {
  std::vector<std::string_view> runnable;
  for (const InstructionSet &set : hostInstructionSets())
    runnable.push_back(set.name);
  return choice("CROSSLANE_ISA", runnable);
}

std::optional<uint32_t> cudaArch() {
  const std::optional<std::string_view> value =
      choice("CROSSLANE_CUDA_ARCH", {"20", "30", "35", "50", "52", "53", "60", "61", "62", "70",
                                     "72", "75", "80", "86", "87", "89", "90"});
  if (!value)
    return std::nullopt;
  return 10 * std::stoul(std::string(*value));
}

bool allowsFallback() { return choice("CROSSLANE_FALLBACK", {"allow", "error"}) != "error"; }

bool dumpsCompilation() { return text("CROSSLANE_DUMP").has_value(); }

std::optional<std::string_view> debugFolder() { return text("CROSSLANE_DEBUG"); }

bool isDebugged() { return debugFolder().has_value(); }

std::optional<std::string_view> checkFolder() { return text(checkVariable); }

std::optional<std::string_view> profileFolder() { return text(spans::folderVariable); }

std::optional<std::string_view> countSettings() { return text(spans::countVariable); }

// `perf` sets the second for the programs that it starts.
bool servesPerf() { return text("CROSSLANE_PERF") || text("PERF_BUILDID_DIR"); }

bool checksNonFiniteResults() { return text("CROSSLANE_CHECK_NAN").has_value(); }

std::optional<uint32_t> deadlockSeconds() { return count("CROSSLANE_CHECK_DEADLOCK", 86400); }

} // namespace crosslane::settings
