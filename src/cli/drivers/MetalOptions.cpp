#include "cli/drivers/Options.h"
#include "cli/system/Failure.h"

#include <algorithm>
#include <array>

namespace crosslane::cli {
namespace {

using enum Takes;

constexpr std::pair<std::string_view, uint32_t> standards[] = {
    {"metal1.0", 100}, {"metal1.1", 110}, {"metal1.2", 120}, {"metal2.0", 200},
    {"metal2.1", 210}, {"metal2.2", 220}, {"metal2.3", 230}, {"metal2.4", 240},
    {"metal3.0", 300}, {"metal3.1", 310}, {"metal3.2", 320}};

void setStandard(Invocation &call, const Given &given) {
  // Before Metal 3 the name began with a platform, as in macos-metal2.4.
  const std::string name = given.value.substr(given.value.rfind('-') + 1);
  const auto *row =
      std::ranges::find_if(standards, [&](const auto &known) { return known.first == name; });
  if (row == std::end(standards))
    fail("the standard '{}' is not supported; choose from metal1.0 to metal3.2", given.value);
  call.request.shaderSettings.version = row->second;
}

void setLanguage(Invocation &call, const Given &given) {
  if (given.value != "metal" && given.value != "none")
    fail("the language '{}' is not supported; choose metal", given.value);
  call.allAreShaderSources = given.value == "metal";
}

template <bool fast> void setFastMath(Invocation &call, const Given & /*given*/) {
  call.request.shaderSettings.fastMath = fast;
}

void setMathMode(Invocation &call, const Given &given) {
  if (given.value != "fast" && given.value != "relaxed" && given.value != "safe")
    fail("'{}' takes fast, relaxed or safe, not '{}'", given.flag, given.value);
  // Relaxed math must keep infinities and NaNs, which only the safe mode promises here.
  call.request.shaderSettings.fastMath = given.value == "fast";
}

void setMathFunctions(Invocation &call, const Given &given) {
  if (given.value != "fast" && given.value != "precise")
    fail("'{}' takes fast or precise, not '{}'", given.flag, given.value);
  call.request.shaderSettings.fastMath &= given.value == "fast";
}

void forCompiler(Invocation &call, const Given &given) {
  call.request.shaderSettings.arguments.push_back(given.flag);
}

void pairForCompiler(Invocation &call, const Given &given) {
  append(call.request.shaderSettings.arguments, {given.flag, given.value});
}

void addIncludeFolder(Invocation &call, const Given &given) {
  pairForCompiler(call, {"-I", given.value});
}

void asForHost(Invocation &call, const Given &given) {
  applyOptions(call, given.value.empty() ? Words{given.flag} : Words{given.flag, given.value},
               std::array{hostOptions()});
}

constexpr Option options[] = {
    {"c E M MM MD MMD MP v version help h", Nothing, asForHost},
    {"o MF MT MQ", JoinedValue, asForHost},
    {"fsyntax-only", Nothing, setGoal<Goal::Diagnostics>},
    {"x", JoinedValue, setLanguage},
    {"std", Value, setStandard},
    {"I D U include", JoinedValue, pairForCompiler},
    {"isystem iquote idirafter", JoinedValue, addIncludeFolder},
    {"ffast-math", Nothing, setFastMath<true>},
    {"fno-fast-math", Nothing, setFastMath<false>},
    {"fmetal-math-mode", Value, setMathMode},
    {"fmetal-math-fp32-functions", Value, setMathFunctions},
    {"S emit-llvm dynamiclib", Nothing, refuse},
    {"install_name l L", JoinedValue, refuse},
    {"Wl,", AnyEnding, refuse},
    {"w", Nothing, forCompiler},
    {"W", AnyEnding, forCompiler},

    // A library keeps unoptimised code with all its debug information, and may always log.
    {"O O0 O1 O2 O3 Os Oz Ofast g g0 g1 g2 g3 gline-tables-only MO frecord-sources "
     "frecord-sources=flat fno-inline fno-unroll-loops funroll-loops fmetal-enable-logging "
     "fpreserve-invariance",
     Nothing, hasNoBearing},
    // These choose among Apple's systems, or tune its compiler's modules and messages.
    {"target arch isysroot sdk serialize-diagnostics index-store-path", Value, hasNoBearing},
    {"mmacosx-version-min= mmacos-version-min= mios-version-min= miphoneos-version-min= "
     "mios-simulator-version-min= mtvos-version-min= mtargetos= fmodules fno-modules "
     "fcolor-diagnostics fno-color-diagnostics fdiagnostics-color fmessage-length=",
     AnyEnding, hasNoBearing},
};

} // namespace

OptionTable metalOptions() { return options; }

} // namespace crosslane::cli
