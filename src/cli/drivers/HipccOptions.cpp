#include "cli/drivers/Options.h"
#include "cli/system/Failure.h"

namespace crosslane::cli {
namespace {

using enum Takes;

template <bool SourceJob::*setting, bool value>
void set(Invocation &call, const Given & /*given*/) {
  call.request.common.*setting = value;
}

template <bool fast> void setFastMath(Invocation &call, const Given &given) {
  call.request.common.fastMath = fast;
  call.request.common.hostFlags.push_back(given.flag);
}

void setContraction(Invocation &call, const Given &given) {
  call.request.common.fuseMultiplyAdd = given.value != "off";
  call.request.common.hostFlags.push_back(given.flag + '=' + given.value);
}

void setWarpSize(Invocation &call, const Given &given) {
  if (given.value != "32" && given.value != "64")
    fail("--warp-size is 32 or 64, not '{}'", given.value);
  call.request.warpSize = std::stoi(given.value);
}

void setDefaultStream(Invocation &call, const Given &given) {
  if (given.value == "per-thread")
    append(call.request.common.flags, {"-D", "HIP_API_PER_THREAD_DEFAULT_STREAM"});
  else if (given.value != "legacy")
    fail("option '{}' takes legacy or per-thread, not '{}'", given.flag, given.value);
}

constexpr Option options[] = {
    {"offload-arch amdgpu-target", Value,
     [](Invocation &call, const Given &given) {
       append(call.request.architectures, split(given.value, ","));
     }},
    {"warp-size", Value, setWarpSize},
    {"mwavefrontsize64", Nothing,
     [](Invocation &call, const Given &) { call.request.warpSize = 64; }},
    {"mno-wavefrontsize64", Nothing,
     [](Invocation &call, const Given &) { call.request.warpSize.reset(); }},
    {"fgpu-rdc", Nothing, set<&SourceJob::relocatable, true>},
    {"fno-gpu-rdc", Nothing, set<&SourceJob::relocatable, false>},
    {"fgpu-flush-denormals-to-zero", Nothing, set<&SourceJob::flushDenormals, true>},
    {"fno-gpu-flush-denormals-to-zero", Nothing, set<&SourceJob::flushDenormals, false>},
    {"ffast-math Ofast", Nothing, setFastMath<true>},
    {"fno-fast-math", Nothing, setFastMath<false>},
    {"ffp-contract", Value, setContraction},
    {"fgpu-default-stream", Value, setDefaultStream},
    {"O", Nothing,
     [](Invocation &call, const Given &) { call.request.common.hostFlags.emplace_back("-O1"); }},
    {"emit-static-lib", Nothing, setGoal<Goal::Archive>},
    {"genco cuda-device-only offload-device-only", Nothing, setGoal<Goal::Containers>},
    // CMake gives the first and takes it back with the second.
    {"cuda-host-only offload-host-only cuda-compile-host-device", Nothing, hasNoBearing},
    {"hip-link munsafe-fp-atomics mno-unsafe-fp-atomics mcumode mno-cumode offload-compress "
     "fgpu-approx-transcendentals fhip-fp32-correctly-rounded-divide-sqrt "
     "fno-hip-fp32-correctly-rounded-divide-sqrt fhip-new-launch-api",
     Nothing, hasNoBearing},
    {"rocm-path hip-path rocm-device-lib-path hip-device-lib-path gpu-max-threads-per-block "
     "mcode-object-version mllvm parallel-jobs",
     Value, hasNoBearing},
};

} // namespace

OptionTable hipccOptions() { return options; }

} // namespace crosslane::cli
