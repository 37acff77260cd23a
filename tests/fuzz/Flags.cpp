// Any command line is understood or refused.
#include "cli/drivers/AppleFlags.h"
#include "cli/drivers/Invocation.h"
#include "cli/system/Failure.h"

namespace crosslane::cli {
namespace {

void mayRefuse(auto parse) try {
  parse();
} catch (const Failure &) { // NOLINT(bugprone-empty-catch)
}

} // namespace

extern "C" int LLVMFuzzerTestOneInput(const char *data, size_t size) {
  const std::string_view text(data, size);
  // With no slash, an options file is looked for only in the fuzzer's own empty folder.
  if (text.find_first_of(std::string_view("/\0", 2)) != std::string_view::npos)
    return -1;
  mayRefuse([&] {
    const Words words = splitQuoted(text);
    for (const Personality driver : {Personality::Nvcc, Personality::Hipcc, Personality::Metal})
      mayRefuse([&] { parseInvocation(driver, words); });
    removeAppleFlags(words);
  });
  return 0;
}

} // namespace crosslane::cli
