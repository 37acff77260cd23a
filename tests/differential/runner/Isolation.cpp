#include "differential/runner/Isolation.h"

#include "differential/runner/MemoryFile.h"

#include <csignal>
#include <cstring>
#include <memory>
#include <sys/wait.h>

namespace crosslane::differential {
namespace {

constexpr unsigned compileSeconds = 180;

/// How far the child got. It lies in memory that both processes see.
struct Progress {
  size_t passed = 0;
  size_t varied = 0;
  Stage stage = Stage::FrontEnd;
};

std::shared_ptr<Progress> shareProgress() {
  void *page =
      mmap(nullptr, sizeof(Progress), PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
  if (page == MAP_FAILED)
    throw std::system_error(errno, std::generic_category(), "mmap");
  return {new (page) Progress, [](Progress *progress) { munmap(progress, sizeof(Progress)); }};
}

[[noreturn]] void runAsChild(std::span<const Trial> trials, unsigned patience, Progress &progress) {
  // Blocks still run side by side, but the jobs do not each start a thread for every core.
  setenv("CROSSLANE_THREADS", "2", 0);
  const auto enter = [&](Stage stage) {
    progress.stage = stage;
    alarm(stage == Stage::ReferenceRun || stage == Stage::VectorRun ? patience : compileSeconds);
  };
  try {
    enter(Stage::FrontEnd);
    const std::string container = compileTogether(trials);
    for (const Trial &trial : trials) {
      progress.varied += compareEngines(container, progress.passed, trial.setup, enter) > 1 ? 1 : 0;
      ++progress.passed;
    }
  } catch (const std::exception &error) {
    dprintf(STDERR_FILENO, "%s\n", error.what());
  }
  _exit(0);
}

Failure diagnose(int status, Stage stage, std::string details) {
  if (!WIFSIGNALED(status))
    return {stage, Symptom::Error, std::move(details)};
  if (WTERMSIG(status) == SIGALRM)
    return {stage, Symptom::Hang, std::move(details)};
  return {stage, Symptom::Crash, details + strsignal(WTERMSIG(status)) + '\n'};
}

Outcome runInChild(std::span<const Trial> trials, unsigned patience) {
  const std::shared_ptr<Progress> progress = shareProgress();
  const MemoryFile log;
  const pid_t child = fork();
  if (child == 0) {
    dup2(log.descriptor, STDERR_FILENO);
    runAsChild(trials, patience, *progress);
  }
  int status = 0;
  if (child < 0 || waitpid(child, &status, 0) < 0)
    throw std::system_error(errno, std::generic_category(), "cannot run a child process");
  Outcome outcome{progress->passed, progress->varied};
  if (outcome.passed < trials.size())
    outcome.failure = diagnose(status, progress->stage, readFile(log.path()));
  return outcome;
}

} // namespace

std::string describe(const Failure &failure) {
  constexpr const char *verbs[] = {" failed\n", " crashed\n", " hung\n"};
  return nameOf(failure.stage) + (verbs[static_cast<size_t>(failure.symptom)] + failure.details);
}

Outcome runUntilFailure(std::span<const Trial> trials, unsigned patience) {
  Outcome together = runInChild(trials, patience);
  if (!together.failure || together.failure->stage != Stage::FrontEnd || trials.size() == 1)
    return together;
  // The front end saw all of them at once, so halve the batch to find the one to blame.
  Outcome first = runUntilFailure(trials.first(trials.size() / 2), patience);
  if (first.failure)
    return first;
  const Outcome second = runUntilFailure(trials.subspan(first.passed), patience);
  return {first.passed + second.passed, first.varied + second.varied, second.failure};
}

} // namespace crosslane::differential
