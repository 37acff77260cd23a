#include "cli/building/Link.h"
#include "cli/drivers/Options.h"
#include "cli/system/Failure.h"

#include <array>

namespace crosslane::cli {
namespace {

using enum Takes;

template <bool SourceJob::*setting> void setSwitch(Invocation &call, const Given &given) {
  if (given.value != "true" && given.value != "false")
    fail("option '{}' takes true or false, not '{}'", given.flag, given.value);
  call.request.common.*setting = given.value == "true";
}

void compileRelocatable(Invocation &call, const Given &given) {
  call.request.common.relocatable = true;
  setGoal<Goal::Objects>(call, given);
}

void useFastMath(Invocation &call, const Given & /*given*/) {
  call.request.common.fastMath = true;
  call.request.common.flushDenormals = true;
}

void makeContainers(Invocation &call, const Given &given) {
  call.containerSuffix = given.flag.substr(1);
  setGoal<Goal::Containers>(call, given);
}

/// Unlike nvcc's, the file still has the kernels, so no host compiler can build it.
void preprocessToFile(Invocation &call, const Given &given) {
  call.preprocessedSuffix = ".cpp.ii";
  setGoal<Goal::Preprocessed>(call, given);
}

/// The value is a list such as `arch=compute_70,code=[sm_70,compute_70]`.
void addGeneratedCode(Invocation &call, const Given &given) {
  for (const auto &part : splitQuoted(given.value, ",[]"))
    if (part.starts_with("arch=")) {
      call.request.architectures.push_back(part.substr(part.find('=') + 1));
      return;
    }
  fail("option '{}' needs arch=, as in arch=compute_80,code=sm_80", given.flag);
}

/// Commas and spaces both separate, but the commas of -Wl, are its own.
void addCompilerOptions(Invocation &call, const Given &given) {
  Words words;
  for (const auto &piece : split(given.value, " \t\""))
    append(words, splitQuoted(piece, piece.starts_with("-Wl,") ? "" : ","));
  applyOptions(call, words, std::array{hostOptions()});
}

void addLinkerOptions(Invocation &call, const Given &given) {
  for (const auto &word : splitQuoted(given.value, ", "))
    addLinkerFlag(call, forLinker(word));
}

void addLibraries(Invocation &call, const Given &given) {
  for (const auto &name : split(given.value, ","))
    addLinkerFlag(call, "-l" + name);
}

void makeWarningsErrors(Invocation &call, const Given &given) {
  for (const auto &kind : split(given.value, ","))
    call.request.common.flags.push_back(kind == "all-warnings" ? "-Werror" : "-Werror=" + kind);
}

/// The level may be the next word.
void setOptimisation(Invocation &call, const Given &given) {
  call.request.common.hostFlags.push_back("-O" + given.value);
}

void setDefaultStream(Invocation &call, const Given &given) {
  if (given.value == "per-thread")
    append(call.request.common.flags, {"-D", "CUDA_API_PER_THREAD_DEFAULT_STREAM"});
  else if (given.value != "legacy" && given.value != "null")
    fail("option '{}' takes legacy or per-thread, not '{}'", given.flag, given.value);
}

/// For nvcc's long name of an option that compilers know by one letter.
template <char letter> void applyShortForm(Invocation &call, const Given &given) {
  applyDriverOptions(call, {std::string{'-', letter} + given.value});
}

constexpr Option options[] = {
    {"dc device-c", Nothing, compileRelocatable},
    {"dw device-w", Nothing, setGoal<Goal::Objects>},
    {"dlink device-link", Nothing, setGoal<Goal::DeviceLink>},
    {"lib archive", Nothing, setGoal<Goal::Archive>},
    {"link", Nothing, setGoal<Goal::Executable>},
    {"run", Nothing, setGoal<Goal::Run>},
    {"run-args", Value,
     [](Invocation &call, const Given &given) {
       append(call.runArguments, splitQuoted(given.value, ", "));
     }},
    {"dryrun", Nothing, [](Invocation &call, const Given &) { call.dryRun = call.verbose = true; }},
    {"odir output-directory", Value,
     [](Invocation &call, const Given &given) { call.outputFolder = given.value; }},
    {"optf options-file", Value, readOptionsFile},
    {"ccbin compiler-bindir", Value,
     [](Invocation &call, const Given &given) { call.request.linker = given.value; }},

    {"arch gpu-architecture", Value,
     [](Invocation &call, const Given &given) {
       call.request.architectures.push_back(given.value);
     }},
    {"gencode generate-code", Value, addGeneratedCode},
    {"rdc relocatable-device-code", Value, setSwitch<&SourceJob::relocatable>},
    {"ftz", Value, setSwitch<&SourceJob::flushDenormals>},
    {"fmad", Value, setSwitch<&SourceJob::fuseMultiplyAdd>},
    {"use_fast_math use-fast-math", Nothing, useFastMath},
    {"default-stream", Value, setDefaultStream},

    {"Xcompiler compiler-options", Value, addCompilerOptions},
    {"Xlinker linker-options", Value, addLinkerOptions},
    {"include-path", Value, applyShortForm<'I'>},
    {"define-macro", Value, applyShortForm<'D'>},
    {"undefine-macro", Value, applyShortForm<'U'>},
    {"library-path", Value, applyShortForm<'L'>},
    {"library", Value, applyShortForm<'l'>},
    {"m machine", Value, applyShortForm<'m'>},
    {"debug", Nothing, applyShortForm<'g'>},
    {"disable-warnings", Nothing, applyShortForm<'w'>},
    {"pre-include", Value,
     [](Invocation &call, const Given &given) {
       applyDriverOptions(call, {"-include", given.value});
     }},
    {"system-include", Value,
     [](Invocation &call, const Given &given) {
       applyDriverOptions(call, {"-isystem", given.value});
     }},
    {"l", JoinedValue, addLibraries},
    {"O optimize", Value, setOptimisation},
    {"ftemplate-depth ftemplate-backtrace-limit", Value,
     [](Invocation &call, const Given &given) {
       call.request.common.flags.push_back(given.flag + '=' + given.value);
     }},
    {"Werror", Value, makeWarningsErrors},

    {"ptx", Nothing, setGoal<Goal::Ptx>},
    {"cubin fatbin", Nothing, makeContainers},
    {"cuda", Nothing, preprocessToFile},
    {"optix-ir ltoir", Nothing, refuse},

    // Kernels always have line tables, extended lambdas and relaxed constexpr.
    {"G device-debug lineinfo generate-line-info extended-lambda expt-extended-lambda "
     "expt-relaxed-constexpr forward-unknown-to-host-compiler forward-unknown-to-host-linker "
     "forward-unknown-opts allow-unsupported-compiler Wno-deprecated-gpu-targets",
     Nothing, hasNoBearing},
    // Division and square roots are always exact, which every setting allows.
    {"prec-div prec-sqrt", Value, hasNoBearing},
    // These steer tools and intermediate files that we do not have.
    {"keep save-temps res-usage resource-usage src-in-ptx source-in-ptx dlto restrict "
     "extra-device-vectorization no-compress",
     Nothing, hasNoBearing},
    {"m64 lto dlink-time-opt objtemp objdir-as-tempdir nodlink no-device-link "
     "keep-device-functions "
     "err-no display-error-number",
     Nothing, hasNoBearing},
    {"ldir libdevice-directory opt-info optimization-info Ofc Ofast-compile", Value, hasNoBearing},
    {"code gpu-code Xptxas ptxas-options Xnvlink nvlink-options Xfatbin fatbin-options Xcudafe "
     "Xcicc maxrregcount keep-dir t threads split-compile compress-mode cudart cudadevrt "
     "dopt diag-suppress diag-warn static-global-template-stub device-entity-has-hidden-visibility",
     Value, hasNoBearing},
};

} // namespace

OptionTable nvccOptions() { return options; }

} // namespace crosslane::cli
