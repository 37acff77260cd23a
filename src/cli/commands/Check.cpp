#include "cli/commands/Check.h"

#include "cli/commands/Reports.h"
#include "cli/system/Child.h"
#include "cli/system/Failure.h"
#include "cli/system/Process.h"
#include "support/Descriptor.h"
#include "tools/report/Collector.h"
#include "tools/report/Page.h"
#include "tools/report/Printer.h"

#include <algorithm>
#include <array>
#include <cstring>
#include <fcntl.h>
#include <fmt/ranges.h>
#include <sys/stat.h>

namespace crosslane::cli {
namespace {

using namespace reports;

constexpr int errorsStatus = 66;
constexpr std::chrono::milliseconds pollingInterval{100};

Suppressions readSuppressions(const CheckOptions &options) {
  Suppressions suppressions;
  for (const auto &file : options.suppressionFiles)
    suppressions.read(readFile(file), file);
  for (const auto &kind : options.ignoredKinds)
    suppressions.ignore(kind);
  return suppressions;
}

/// Findings cite host code, so it gets lines, and no caller hides behind a tail call.
ProgramRequest withHostLines(ProgramRequest request) {
  if (request.build) {
    Words &flags = request.build->common.hostFlags;
    if (std::ranges::count(flags, "-g") == 0)
      flags.emplace_back("-g");
    flags.emplace_back("-fno-optimize-sibling-calls");
  }
  return request;
}

/// A folder for one program's executable, within a folder that many may share.
Path makeFolderIn(const Path &parent) {
  std::string name = parent / "XXXXXX";
  if (mkdtemp(name.data()) == nullptr)
    fail("cannot write to '{}': {}", parent.native(), std::strerror(errno));
  return name;
}

/// The folder of the `crosslane check` that this process runs under, if it still does.
std::optional<Path> findEnclosingRun() {
  const auto folder = environmentValue(findings::folderVariable);
  if (!folder || !isPresent(Path(*folder) / findings::logName))
    return std::nullopt;
  return absolute(Path(*folder));
}

void setCheckerVariables(const Path &folder, const CheckOptions &options) {
  setenv(findings::folderVariable, folder.c_str(), 1);
  if (options.nan)
    setenv("CROSSLANE_CHECK_NAN", "1", 1);
  if (options.deadlockSeconds != 0)
    setenv("CROSSLANE_CHECK_DEADLOCK", std::to_string(options.deadlockSeconds).c_str(), 1);
}

/// Whether the descriptor had anything to read.
bool readSome(int log, Collector &collector) {
  std::array<char, 1 << 16> buffer;
  const ssize_t count = read(log, buffer.data(), buffer.size());
  if (count > 0)
    collector.read({buffer.data(), static_cast<size_t>(count)});
  return count > 0;
}

void finishPrinting(Collector &collector, Printer &printer) {
  collector.finish();
  printer.printNew(collector.problems());
  printer.printLateRepeats(collector.problems());
}

/// Shows what the log gains until the program ends.
Ending follow(Child &child, const Descriptor &log, Collector &collector) {
  Printer printer(stderr);
  std::optional<Ending> ending;
  while (!ending) {
    printer.printNew(collector.problems());
    ending = child.wait(pollingInterval);
    // Only as far as it has grown by now, so that no flood of entries keeps signals waiting.
    struct stat status{};
    fstat(log.number, &status);
    while (lseek(log.number, 0, SEEK_CUR) < status.st_size && readSome(log.number, collector)) {
    }
  }
  finishPrinting(collector, printer);
  return *ending;
}

/// An enclosing command's report covers all that ran under it.
void passOn(const Collector &collector, const Path &folder, const Path &enclosing) {
  if (!collector.sawCheckedProcess())
    return;
  std::error_code error;
  for (const auto &entry : std::filesystem::directory_iterator(folder, error))
    if (hasOpenClSuffix(entry.path()))
      copy_file(entry.path(), enclosing / entry.path().filename(), error);
  std::string lines = findings::toLogLine({.process = getpid()}) + '\n';
  for (const Problem &problem : collector.problems())
    lines += findings::toLogLine(problem.finding) + '\n';
  const Descriptor log(
      open((enclosing / findings::logName).c_str(), O_WRONLY | O_APPEND | O_CLOEXEC));
  if (!writeAll(log.number, lines))
    report("warning", "cannot pass the findings on to the enclosing `crosslane check`");
}

void printSummary(const Collector &collector, size_t errors, const Ending &ending) {
  if (collector.damagedCount() != 0)
    report("warning", fmt::format("cannot read {} of the checker's log; is TMPDIR full?",
                                  counted(collector.damagedCount(), "line")));
  Words parts;
  if (errors != 0)
    parts.push_back(counted(errors, "error"));
  if (const size_t warnings = collector.problems().size() - errors; warnings != 0)
    parts.push_back(counted(warnings, "warning"));
  if (parts.empty())
    parts.emplace_back(collector.sawCheckedProcess()
                           ? "no findings"
                           : "no process used Crosslane's runtime, so nothing was checked");
  if (collector.suppressedCount() != 0)
    parts.push_back(fmt::format("{} suppressed", collector.suppressedCount()));
  std::string line = fmt::format("crosslane check: {}", fmt::join(parts, ", "));
  if (ending.signal != 0)
    line +=
        fmt::format("; signal {} ({}) ended the program", ending.signal, strsignal(ending.signal));
  else if (ending.status != 0 && errors != 0)
    line += fmt::format("; the program's own exit status was {}", ending.status);
  std::fputs((line + '\n').c_str(), stderr);
}

Ending runChecked(const ProgramRequest &request, const CheckOptions &options) {
  // These come first, as preparing the program may change the working directory.
  Suppressions suppressions = readSuppressions(options);
  const std::list<ReportFile> outputs =
      openReports({{"--json", options.json}, {"--sarif", options.sarif}, {"--html", options.html}});
  protect(outputs, {options.suppressionFiles.begin(), options.suppressionFiles.end()});
  const std::optional<Path> enclosing = findEnclosingRun();
  RunFiles files = describeFiles(givenFiles(request));
  const Program program = prepareProgram(withHostLines(request));
  protect(outputs, program.inputs);

  const sigset_t signalMask = holdSignals();
  const TemporaryDirectory folder;
  const Path logPath = folder.path() / findings::logName;
  writeFile(logPath, "");
  const Descriptor log(open(logPath.c_str(), O_RDONLY | O_CLOEXEC));
  files.runFolder = folder.path();
  files.inputs.insert(files.inputs.end(), program.inputs.begin(), program.inputs.end());
  Collector collector(files, std::move(suppressions));

  setCheckerVariables(folder.path(), options);
  Child child(placeExecutable(program, enclosing ? makeFolderIn(*enclosing) : folder.path()),
              program.command, signalMask);
  const Ending ending = follow(child, log, collector);

  const size_t errors = std::ranges::count_if(collector.problems(), &Problem::isError);
  printSummary(collector, errors, ending);
  if (enclosing)
    passOn(collector, folder.path(), *enclosing);
  for (const ReportFile &output : outputs) {
    if (output.name == options.html)
      output.write(pageOfFindings(collector.problems(), program.command));
    else
      output.write(collector.problems(),
                   output.name == options.json ? Format::Json : Format::Sarif);
  }
  return errors != 0 ? Ending{.status = errorsStatus} : ending;
}

} // namespace

int checkProgram(const ProgramRequest &request, const CheckOptions &options) {
  return statusOrDie(runChecked(request, options));
}

void runIfWithinCheck(const ProgramRequest &request) {
  const std::optional<Path> enclosing = findEnclosingRun();
  if (!enclosing)
    return;
  const Program program = prepareProgram(withHostLines(request));
  becomeCommandAs(placeExecutable(program, makeFolderIn(*enclosing)), program.command);
}

void renderLog(const Path &runFolder, const Words &inputs) {
  RunFiles files = describeFiles(inputs);
  files.runFolder = absolute(runFolder);
  Collector collector(files, {});
  Printer printer(stdout);
  while (readSome(STDIN_FILENO, collector))
    printer.printNew(collector.problems());
  finishPrinting(collector, printer);
}

} // namespace crosslane::cli
