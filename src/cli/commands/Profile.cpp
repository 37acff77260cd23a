#include "cli/commands/Profile.h"

#include "cli/commands/Reports.h"
#include "cli/system/Child.h"
#include "cli/system/Failure.h"
#include "cli/system/Process.h"
#include "cli/system/ReplayedInput.h"
#include "support/Prefix.h"
#include "tools/profile/report/Report.h"
#include "tools/report/Launcher.h"
#include "tools/report/Page.h"

#include <bit>
#include <cstring>
#include <fcntl.h>

namespace crosslane::cli {
namespace {

using reports::Json;

constexpr uint32_t largestCache = 1 << 28;

void validate(const profile::CountSettings &cache) {
  if (!std::has_single_bit(cache.lineBytes) || cache.lineBytes < profile::sectorBytes)
    failUsage("--cache-line takes a power of two, from {}", profile::sectorBytes);
  const uint64_t setBytes = uint64_t{cache.lineBytes} * cache.cacheWays;
  if (setBytes == 0 || cache.cacheBytes % setBytes != 0 || cache.cacheBytes > largestCache ||
      !std::has_single_bit(cache.cacheBytes / setBytes))
    failUsage(
        "--cache-size must be --cache-ways times --cache-line times a power of two, up to 256M");
}

/// Ranks that each run this command must not write over each other's files.
ProfileOptions forThisRank(ProfileOptions options) {
  const std::optional<reports::Rank> rank = reports::rankInLauncher();
  for (std::string *name : {&options.json, &options.html, &options.trace})
    if (const Path path = *name; rank && !name->empty())
      *name = Path(path).replace_extension(
          fmt::format("{}{}", rank->number, path.extension().native()));
  // A rank cannot start MPI twice.
  options.timeOnly |= rank && !options.countOnly;
  return options;
}

class Runs {
public:
  explicit Runs(const Program &program)
      : program(program), executable(placeExecutable(program, folder.path())) {}

  /// Its logs go to the folder of that name.
  Ending run(const char *name, const Streams &streams) const {
    create_directory(folder.path() / name);
    setenv(spans::folderVariable, (folder.path() / name).c_str(), 1);
    return Child(executable, program.command, signalMask, streams).waitForEnd();
  }

  const sigset_t signalMask = holdSignals();
  const TemporaryDirectory folder;

private:
  const Program &program;
  const Path executable;
};

void startCounting(const profile::CountSettings &settings) {
  setenv(spans::countVariable, nlohmann::json(settings).dump().c_str(), 1);
  setenv("CROSSLANE_DEVICE", "cpu", 1);
}

/// What the device reaches in two kernels of ours. Null if they cannot run.
Json measureRoofs() {
  unsetenv(spans::folderVariable);
  const auto [status, output] = runCaptured(
      {prefixDirectory() / "bin/crosslane", "run", resourceDirectory() / "roofs/roofs.cu"});
  if (status == 0 && Json::accept(output))
    return Json::parse(output);
  report("warning", "the page has no roofs, since measuring them failed: " + output);
  return nullptr;
}

/// Ctrl-C is to end the command, and not only its first run.
bool wasStopped(const Ending &ending) {
  return std::ranges::count(std::array{SIGINT, SIGTERM, SIGHUP, SIGQUIT}, ending.signal) != 0;
}

void countAgain(const Runs &runs, ReplayedInput &input, const Ending &first) {
  std::fputs("crosslane profile: running the program again, silently, to count; --time-only "
             "leaves that out\n",
             stderr);
  setenv(spans::repeatVariable, "1", 1);
  const Descriptor nowhere(open("/dev/null", O_WRONLY | O_CLOEXEC));
  const Ending second = runs.run("counted", {input.forSecondRun(), nowhere.number, nowhere.number});
  if (second.status != first.status || second.signal != first.signal)
    report("warning", "that run ended differently, so its counts may cover only a part; "
                      "--count-only shows its output");
}

Ending runProfiled(const ProgramRequest &request, const ProfileOptions &options) {
  validate(options.counting);
  const auto outputs =
      openReports({{"--json", options.json}, {"--html", options.html}, {"--trace", options.trace}});
  reports::RunFiles files = describeFiles(givenFiles(request));
  const Program program = prepareProgram(request);
  protect(outputs, program.inputs);
  files.inputs.insert(files.inputs.end(), program.inputs.begin(), program.inputs.end());

  const Runs runs(program);
  const Path &folder = runs.folder.path();
  std::optional<ReplayedInput> input;
  if (options.countOnly)
    startCounting(options.counting);
  else if (!options.timeOnly)
    input.emplace(folder / "input");
  const char *const firstName = options.countOnly ? "counted" : "timed";
  const Ending ending = runs.run(firstName, {input ? input->forFirstRun() : STDIN_FILENO});

  files.runFolder = folder / firstName;
  profile::Report profile(files, program.command, ending.status, ending.signal);
  if (!options.countOnly)
    profile.readTimed(folder / "timed");
  if (input && profile.hasKernelsToCount() && !wasStopped(ending)) {
    if (!options.html.empty())
      profile.setRoofs(measureRoofs());
    startCounting(options.counting);
    countAgain(runs, *input, ending);
  }
  if (isPresent(folder / "counted"))
    profile.readCounted(folder / "counted", options.counting);

  std::fputs(profile::summaryOf(profile.document()).c_str(), stderr);
  for (const reports::ReportFile &output : outputs) {
    if (output.name == options.json)
      output.write(reports::textOf(profile.document(), 2) + '\n');
    else if (output.name == options.trace)
      output.write(profile.trace());
    else
      output.write(profile.page());
  }
  return ending;
}

} // namespace

int profileProgram(const ProgramRequest &request, const ProfileOptions &options) {
  return statusOrDie(runProfiled(request, forThisRank(options)));
}

} // namespace crosslane::cli
