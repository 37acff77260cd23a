#include "api/rtc/Options.h"

#include <algorithm>
#include <charconv>
#include <ranges>

namespace crosslane::rtc {
namespace {

struct Given {
  Request &request;
  std::string value;
};

struct Option {
  /// Without dashes, and separated by spaces.
  std::string_view names;
  bool takesValue;
  /// False if the value is bad.
  bool (*apply)(const Given &given);
};

template <const char *flag> bool pass(const Given &given) {
  given.request.job.flags.push_back(flag + given.value);
  return true;
}

template <bool SourceJob::*setting> bool set(const Given &given) {
  given.request.job.*setting = given.value != "false";
  return given.value.empty() || given.value == "true" || given.value == "false";
}

bool setArchitecture(const Given &given) {
  const std::string_view name = given.value;
  SourceJob &job = given.request.job;
  if (name.starts_with("gfx")) {
    job.warpSize = name.starts_with("gfx1") ? 32 : 64;
    return job.language == Language::Hip;
  }
  uint32_t capability = 0;
  std::from_chars(name.data() + name.find('_') + 1, name.data() + name.size(), capability);
  job.cudaArch = 10 * capability;
  return capability != 0 && (name.starts_with("sm_") || name.starts_with("compute_"));
}

bool hasNoBearing(const Given & /*given*/) { return true; }

constexpr char define[] = "-D", undefine[] = "-U", folder[] = "-I", header[] = "-include",
               standard[] = "-std=", quiet[] = "-w";

constexpr Option options[] = {
    {"D define-macro", true, pass<define>},
    {"U undefine-macro", true, pass<undefine>},
    {"I include-path", true, pass<folder>},
    {"include pre-include", true, pass<header>},
    {"std", true,
     [](const Given &given) {
       return pass<standard>({given.request, given.value == "c++03" ? "c++11" : given.value});
     }},
    {"w disable-warnings", false, pass<quiet>},
    {"arch gpu-architecture offload-arch", true, setArchitecture},
    {"rdc relocatable-device-code", true, set<&SourceJob::relocatable>},
    {"dc device-c fgpu-rdc", false, set<&SourceJob::relocatable>},
    {"ftz", true, set<&SourceJob::flushDenormals>},
    {"fmad", true, set<&SourceJob::fuseMultiplyAdd>},
    {"use_fast_math use-fast-math ffast-math", false,
     [](const Given &given) {
       return set<&SourceJob::fastMath>(given) && set<&SourceJob::flushDenormals>(given);
     }},
    {"default-device device-as-default-execution-space", false,
     [](const Given &given) { return given.request.defaultsToDevice = true; }},
    {"dw device-w G device-debug lineinfo generate-line-info g O0 O1 O2 O3 restrict minimal "
     "extra-device-vectorization device-int128 err-no display-error-number no-cache "
     "Wno-deprecated-gpu-targets munsafe-fp-atomics",
     false, hasNoBearing},
    {"prec-div prec-sqrt maxrregcount Xptxas ptxas-options dopt diag-suppress diag-warn "
     "builtin-move-forward builtin-initializer-list split-compile",
     true, hasNoBearing},
};

const Option *findOption(std::string_view name) {
  for (const Option &option : options)
    for (const auto each : std::views::split(option.names, ' '))
      if (std::ranges::equal(each, name))
        return &option;
  return nullptr;
}

} // namespace

std::string applyOptions(Request &request, std::span<const char *const> words) {
  for (size_t index = 0; index < words.size(); ++index) {
    std::string word = words[index];
    if (word.empty())
      continue;
    const std::string_view body =
        std::string_view(word).substr(std::min(word.find_first_not_of('-'), word.size()));
    size_t length = std::min(body.find_first_of("= "), body.size());
    const Option *option = findOption(body.substr(0, length));
    std::string value(body.substr(std::min(length + 1, body.size())));
    // As in -Ifolder.
    if (!option && !body.empty() &&
        std::string_view("DUI").find(body[0]) != std::string_view::npos) {
      option = findOption(body.substr(0, length = 1));
      value = body.substr(1);
    }
    if (option && option->takesValue && length == body.size() && index + 1 < words.size())
      value = words[++index];
    if (!word.starts_with('-') || !option || option->takesValue == value.empty() ||
        !option->apply({request, value}))
      return word;
  }
  return "";
}

} // namespace crosslane::rtc
