#include "cli/building/Compile.h"

#include "cli/building/Progress.h"
#include "cli/system/Failure.h"
#include "compiler/Compiler.h"

#include <algorithm>
#include <atomic>
#include <cstdio>
#include <future>
#include <thread>

namespace crosslane::cli {

SourceBuild compileAfresh(const SourceJob &job) { return loadCompiler().compileSource(job); }

std::vector<SourceBuild> compileAll(const std::vector<SourceJob> &jobs,
                                    const CompileFunction &compile) {
  std::vector<SourceBuild> builds(jobs.size());
  std::atomic<size_t> next = 0;
  std::optional<Progress> progress(std::in_place, jobs.size());
  const auto work = [&] {
    for (size_t index = next++; index < jobs.size(); index = next++) {
      builds[index] = compile(jobs[index]);
      progress->noteOneDone();
    }
  };
  const size_t threads = std::min<size_t>(jobs.size(), std::thread::hardware_concurrency());
  std::vector<std::future<void>> others;
  for (size_t started = 1; started < threads; ++started)
    others.push_back(std::async(std::launch::async, work));
  work();
  for (auto &other : others)
    other.get();
  progress.reset();

  for (const auto &build : builds)
    std::fwrite(build.diagnostics.data(), 1, build.diagnostics.size(), stderr);
  const auto failed = std::ranges::find(builds, false, &SourceBuild::succeeded);
  if (failed != builds.end())
    fail("'{}' did not compile", jobs[failed - builds.begin()].path);
  return builds;
}

} // namespace crosslane::cli
