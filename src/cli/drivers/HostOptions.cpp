#include "cli/building/Link.h"
#include "cli/drivers/MakeRules.h"
#include "cli/drivers/Options.h"

namespace crosslane::cli {
namespace {

using enum Takes;

void forBothSides(Invocation &call, const Given &given) {
  call.request.common.flags.push_back(given.flag);
}

void pairForBothSides(Invocation &call, const Given &given) {
  append(call.request.common.flags, {given.flag, given.value});
}

void forHost(Invocation &call, const Given &given) {
  call.request.common.hostFlags.push_back(given.flag);
}

void forLinkDriver(Invocation &call, const Given &given) {
  addLinkerFlag(call, given.flag + given.value);
}

void pastLinkDriver(Invocation &call, const Given &given) {
  addLinkerFlag(call, forLinker(given.value));
}

void forHostAndLinker(Invocation &call, const Given &given) {
  forHost(call, given);
  forLinkDriver(call, given);
}

void setLanguage(Invocation &call, const Given &given) {
  call.language = given.value == "none" ? std::nullopt : std::optional(parseLanguage(given.value));
}

void makeShared(Invocation &call, const Given & /*given*/) {
  call.shared = true;
  call.request.common.hostFlags.emplace_back("-fPIC");
}

template <bool besideOutput, bool systemHeaders>
void listDependencies(Invocation &call, const Given &given) {
  if (besideOutput)
    call.dependencies.besideOutput = true;
  else
    setGoal<Goal::Dependencies>(call, given);
  call.dependencies.systemHeaders = systemHeaders;
}

constexpr Option options[] = {
    {"c compile", Nothing, setGoal<Goal::Objects>},
    {"E preprocess", Nothing, setGoal<Goal::Preprocessed>},
    {"P dM dD", Nothing, forHost},
    {"version V", Nothing, setGoal<Goal::Version>},
    {"help h", Nothing, setGoal<Goal::Help>},
    {"shared", Nothing, makeShared},
    {"output-file o", JoinedValue,
     [](Invocation &call, const Given &given) { call.output = given.value; }},
    {"x", JoinedValue, setLanguage},
    {"v verbose", Nothing, [](Invocation &call, const Given &) { call.verbose = true; }},
    {"std", Value,
     [](Invocation &call, const Given &given) { call.request.standard = given.value; }},
    {"S emit-llvm coverage fprofile-arcs ftest-coverage static m32", Nothing, refuse},

    {"M generate-dependencies", Nothing, listDependencies<false, true>},
    {"MM generate-nonsystem-dependencies", Nothing, listDependencies<false, false>},
    {"MD generate-dependencies-with-compile", Nothing, listDependencies<true, true>},
    {"MMD generate-nonsystem-dependencies-with-compile", Nothing, listDependencies<true, false>},
    {"MP generate-dependency-targets", Nothing,
     [](Invocation &call, const Given &) { call.dependencies.phonyTargets = true; }},
    {"MF dependency-output", JoinedValue,
     [](Invocation &call, const Given &given) { call.dependencies.file = given.value; }},
    {"MT dependency-target-name", JoinedValue,
     [](Invocation &call, const Given &given) {
       call.dependencies.targets.push_back(given.value);
     }},
    {"MQ", JoinedValue,
     [](Invocation &call, const Given &given) {
       call.dependencies.targets.push_back(escapeForMake(given.value));
     }},

    {"I D U isystem iquote idirafter include", JoinedValue, pairForBothSides},
    {"l L", JoinedValue, forLinkDriver},
    {"Xlinker", Value, pastLinkDriver},
    {"s pie no-pie rdynamic static-libgcc static-libstdc++", Nothing, forLinkDriver},
    {"Wl, fuse-ld=", AnyEnding, forLinkDriver},
    {"pg", Nothing, forHostAndLinker},
    {"fsanitize=", AnyEnding, forHostAndLinker},

    {"fopenmp", AnyEnding,
     [](Invocation &call, const Given &given) {
       if (given.flag == "-fopenmp" || given.flag.starts_with("-fopenmp="))
         call.request.openMp = true;
       else
         forHost(call, given);
     }},
    {"fno-openmp", Nothing, [](Invocation &call, const Given &) { call.request.openMp = false; }},
    // The system's linker cannot read Clang's link-time objects, so it gets ordinary ones.
    {"flto ffat-lto-objects fno-fat-lto-objects", AnyEnding, hasNoBearing},
    {"pipe", Nothing, hasNoBearing},

    // What changes the language or its diagnostics must reach device code too.
    {"w Werror Wreorder Wno-deprecated-declarations pedantic pedantic-errors pthread", Nothing,
     forBothSides},
    {"W fpermissive fexceptions fno-exceptions frtti fno-rtti fsigned-char funsigned-char "
     "fshort-enums fms-extensions fno-strict-aliasing fwrapv ftemplate- fconstexpr- fbracket-depth "
     "ferror-limit fchar8_t fno-char8_t ffile-prefix-map= fdebug-prefix-map= fmacro-prefix-map=",
     AnyEnding, forBothSides},
    {"O g f m", AnyEnding, forHost},
};

} // namespace

OptionTable hostOptions() { return options; }

} // namespace crosslane::cli
