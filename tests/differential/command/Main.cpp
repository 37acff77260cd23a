// crosslane-differential: compares the vector engine with the reference on random kernels.
#include "compiler/Compiler.h"
#include "differential/generator/Program.h"
#include "differential/runner/Isolation.h"
#include "differential/runner/MemoryFile.h"
#include "differential/runner/Shrinker.h"
#include "support/InstructionSets.h"

#include <CLI/CLI.hpp>
#include <atomic>
#include <future>
#include <iostream>
#include <map>
#include <thread>

namespace crosslane::differential {
namespace {

struct Options {
  uint64_t seed = 1;
  uint64_t count = 300;
  unsigned jobs = std::max(1U, std::thread::hardware_concurrency());
  unsigned patience = 30;
  bool gpu = false;
  std::optional<uint32_t> width;
  std::optional<std::string> instructionSet;
  std::optional<uint64_t> print;
  std::optional<uint64_t> shrink;
  std::optional<std::string> replay;
};

struct Tally {
  std::atomic<uint64_t> passed;
  std::atomic<uint64_t> varied;
  std::atomic<uint64_t> failed;
};

/// Writes the text in one piece, whatever other jobs are writing.
void say(const std::string &text) {
  std::fputs(text.c_str(), stdout);
  std::fflush(stdout);
}

Setup setupFor(uint64_t seed, const Options &options) {
  Setup setup = drawSetup(seed);
  setup.width = options.width.value_or(setup.width);
  setup.instructionSet = options.instructionSet.value_or(setup.instructionSet);
  setup.isOnGpu = options.gpu;
  if (options.gpu) // It fuses multiplications with additions.
    setup.instructionSet = hostInstructionSets().front().name;
  setup.warpSize = options.gpu ? 32 : setup.warpSize;
  return setup;
}

Trial trialOf(const Setup &setup, const std::string &source) {
  return {setup, "// " + describe(setup) + '\n' + source};
}

Trial generateTrial(uint64_t seed, const Options &options) {
  const Setup setup = setupFor(seed, options);
  return trialOf(setup, render(generateProgram(setup)));
}

std::vector<std::vector<uint64_t>> batchByWarpSize(const Options &options) {
  std::vector<std::vector<uint64_t>> batches;
  std::map<uint32_t, size_t> open;
  for (uint64_t offset = 0; offset < options.count; ++offset) {
    const uint64_t seed = options.seed + offset;
    size_t &batch =
        open.try_emplace(setupFor(seed, options).warpSize, batches.size()).first->second;
    if (batch == batches.size() || batches[batch].size() == batchSize) {
      batch = batches.size();
      batches.emplace_back();
    }
    batches[batch].push_back(seed);
  }
  return batches;
}

void runAll(std::span<const Trial> trials, const Options &options, Tally &tally) {
  while (!trials.empty()) {
    const Outcome outcome = runUntilFailure(trials, options.patience);
    tally.passed += outcome.passed;
    tally.varied += outcome.varied;
    if (!outcome.failure)
      return;
    ++tally.failed;
    say("FAIL " + describe(trials[outcome.passed].setup) + '\n' + describe(*outcome.failure));
    trials = trials.subspan(outcome.passed + 1);
  }
}

int summarise(const Tally &tally) {
  std::cout << tally.passed << " kernels agree (" << tally.varied
            << " with results that vary between threads), " << tally.failed << " failed\n";
  return tally.failed == 0 ? 0 : 1;
}

int compareSeeds(const Options &options) {
  const auto batches = batchByWarpSize(options);
  std::atomic<size_t> next = 0;
  Tally tally;
  const auto work = [&] {
    for (size_t batch = next++; batch < batches.size(); batch = next++) {
      std::vector<Trial> trials;
      for (const uint64_t seed : batches[batch])
        trials.push_back(generateTrial(seed, options));
      runAll(trials, options, tally);
      if ((batch + 1) % 100 == 0)
        say(std::to_string(tally.passed + tally.failed) + " done\n");
    }
  };
  std::vector<std::future<void>> jobs(options.jobs);
  for (std::future<void> &job : jobs)
    job = std::async(std::launch::async, work);
  for (std::future<void> &job : jobs)
    job.get();
  return summarise(tally);
}

int replay(const std::string &path, const Options &options) {
  const Trial trial{setupFor(options.seed, options), readFile(path)};
  Tally tally;
  runAll({&trial, 1}, options, tally);
  return summarise(tally);
}

int shrinkSeed(uint64_t seed, const Options &options) {
  const Trial original = generateTrial(seed, options);
  std::optional<Failure> failure = runUntilFailure({&original, 1}, options.patience).failure;
  if (!failure)
    throw std::runtime_error("the engines agree on seed " + std::to_string(seed));
  const auto findFailing = [&](std::span<const std::string> sources) -> std::optional<size_t> {
    std::vector<Trial> trials;
    for (const std::string &source : sources)
      trials.push_back(trialOf(original.setup, source));
    for (size_t done = 0; done < trials.size(); ++done) {
      const Outcome outcome = runUntilFailure(std::span(trials).subspan(done), options.patience);
      done += outcome.passed;
      if (outcome.failure && outcome.failure->stage == failure->stage &&
          outcome.failure->symptom == failure->symptom) {
        failure = outcome.failure;
        return done;
      }
    }
    return std::nullopt;
  };
  // Candidates often fail, and the front end's work on those behind them is then wasted.
  const Node smallest = shrink(generateProgram(original.setup), batchSize / 4, findFailing);
  std::cout << trialOf(original.setup, render(smallest)).source << "\n/* " << describe(*failure)
            << "*/\n";
  return 0;
}

int run(const Options &options) {
  if (options.print) {
    std::cout << generateTrial(*options.print, options).source;
    return 0;
  }
  loadCompiler(); // Once, for all child processes.
  if (options.shrink)
    return shrinkSeed(*options.shrink, options);
  return options.replay ? replay(*options.replay, options) : compareSeeds(options);
}

void declareOptions(CLI::App &app, Options &options) {
  std::vector<std::string> instructionSets;
  for (const InstructionSet &set : hostInstructionSets())
    instructionSets.emplace_back(set.name);
  app.option_defaults()->always_capture_default();
  app.add_option("--seed", options.seed, "The first kernel's seed; the others follow it");
  app.add_option("--count", options.count, "The number of kernels")->check(CLI::PositiveNumber);
  app.add_option("--jobs", options.jobs, "Kernels to test at once")->check(CLI::PositiveNumber);
  app.add_option("--patience", options.patience, "Seconds after which a kernel has hung")
      ->check(CLI::PositiveNumber);
  app.add_flag("--gpu", options.gpu, "Puts an NVIDIA GPU in the vector engine's place");
  app.add_option("--width", options.width, "Instead of the seed's; 0 lets the compiler choose")
      ->check(CLI::IsMember({0, 8, 16, 32, 64}));
  app.add_option("--isa", options.instructionSet, "Instead of the seed's instruction set")
      ->check(CLI::IsMember(instructionSets));
  auto *modes = app.add_option_group("One kernel")->require_option(0, 1);
  modes->add_option("--print", options.print, "Print this seed's kernel");
  modes->add_option("--shrink", options.shrink,
                    "Print a small kernel that fails as this seed's does");
  modes->add_option("--replay", options.replay, "Test this file's kernel with the launch of --seed")
      ->check(CLI::ExistingFile);
}

} // namespace
} // namespace crosslane::differential

int main(int argc, char **argv) try {
  CLI::App app("Compares the vector engine with the reference on random kernels.");
  crosslane::differential::Options options;
  crosslane::differential::declareOptions(app, options);
  CLI11_PARSE(app, argc, argv);
  return crosslane::differential::run(options);
} catch (const std::exception &error) {
  std::cerr << "crosslane-differential: " << error.what() << '\n';
  return 2;
}
