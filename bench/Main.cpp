// crosslane-bench: times CUDA programs on the CPU device beside OpenMP loops for the same jobs.
#include "cli/system/Failure.h"
#include "cli/system/Process.h"
#include "support/InstructionSets.h"
#include "support/Prefix.h"

#include <CLI/CLI.hpp>
#include <chrono>
#include <cmath>
#include <sched.h>

namespace crosslane::bench {
namespace {

using cli::Path;
using cli::Words;

struct Options {
  Words names;
  unsigned rounds = 3;
  std::string gcc = "g++";
};

/// The CUDA program, then the OpenMP program by GCC and by Clang.
constexpr size_t buildCount = 3;

struct Benchmark {
  std::string name;
  /// The best time of each build.
  std::array<double, buildCount> seconds = {INFINITY, INFINITY, INFINITY};
};

Path programDirectory() { return prefixDirectory() / "tests/bench"; }

std::string crosslaneCommand() { return prefixDirectory() / "bin/crosslane"; }

Words allNames() {
  Words names;
  for (const Path &file : std::filesystem::directory_iterator(programDirectory()))
    if (file.extension() == ".cu")
      names.push_back(file.stem());
  std::ranges::sort(names);
  return names;
}

std::string outputOf(const Words &command) {
  cli::Completion completion = cli::runCaptured(command);
  if (completion.status != 0)
    cli::fail("{} failed:\n{}", cli::joinForShell(command), completion.output);
  return std::move(completion.output);
}

/// Gives both sides one thread for each core that we may use, or as many as the user chose.
std::string shareThreadCount() {
  cpu_set_t cores;
  if (sched_getaffinity(0, sizeof cores, &cores) != 0)
    cli::fail("cannot count the cores");
  std::string threads =
      cli::environmentValue("CROSSLANE_THREADS").value_or(std::to_string(CPU_COUNT(&cores)));
  setenv("CROSSLANE_THREADS", threads.c_str(), 1);
  setenv("OMP_NUM_THREADS", threads.c_str(), 1);
  return threads;
}

/// The commands that build a benchmark, without their files.
std::array<Words, buildCount> buildCommands(const Options &options) {
  // Left to themselves, compilers use half of a 512-bit register.
  const Words loopFlags = {"-O3", "-march=native", "-ffast-math", "-fopenmp",
                           "-mprefer-vector-width=512"};
  Words gcc = {options.gcc, "-x", "c++", "-std=c++17"};
  Words clang = {toolkitDirectory() / "bin/nvcc", "-x", "c++", "-Xcompiler", "-fveclib=libmvec"};
  for (const std::string &flag : loopFlags) {
    gcc.push_back(flag);
    cli::append(clang, {"-Xcompiler", flag});
  }
  return {Words{crosslaneCommand(), "build", "-O3"}, gcc, clang};
}

double reportedSeconds(const Path &program) {
  const std::string output = outputOf({program});
  const size_t label = output.rfind("seconds: ");
  if (label == std::string::npos)
    cli::fail("{} reported no time:\n{}", program.string(), output);
  return std::stod(output.substr(output.find(' ', label)));
}

/// The builds take turns, so that a busy spell of the machine does not fall on one alone.
std::vector<Benchmark> measure(const Options &options) {
  const cli::TemporaryDirectory folder;
  const auto program = [&](const std::string &name, size_t build) {
    return folder.path() / fmt::format("{}-{}", name, build);
  };
  std::vector<Benchmark> benchmarks;
  for (const std::string &name : options.names) {
    benchmarks.push_back({name});
    for (size_t build = 0; Words command : buildCommands(options)) {
      cli::append(command,
                  {programDirectory() / (name + ".cu"), "-lmvec", "-o", program(name, build++)});
      outputOf(command);
    }
  }
  for (unsigned round = 0; round < options.rounds; ++round)
    for (auto &[name, seconds] : benchmarks)
      for (size_t build = 0; build < buildCount; ++build)
        seconds[build] = std::min(seconds[build], reportedSeconds(program(name, build)));
  return benchmarks;
}

void printRatios(const std::vector<Benchmark> &benchmarks) {
  fmt::print("{:<16}{:>12}{:>15}{:>15}{:>8}\n", "milliseconds", "Crosslane", "OpenMP, GCC",
             "OpenMP, Clang", "ratio");
  double logarithms = 0;
  for (const auto &[name, seconds] : benchmarks) {
    const auto [cuda, gcc, clang] = seconds;
    const double ratio = std::min(gcc, clang) / cuda;
    fmt::print("{:<16}{:>12.2f}{:>15.2f}{:>15.2f}{:>8.2f}\n", name, cuda * 1e3, gcc * 1e3,
               clang * 1e3, ratio);
    logarithms += std::log(ratio);
  }
  fmt::print("{:<58}{:>8.2f}\n", "geometric mean", std::exp(logarithms / benchmarks.size()));
  fmt::print("A ratio is the faster OpenMP time over Crosslane's: above 1, Crosslane wins.\n");
}

void printWarmStart() {
  const Words command = {crosslaneCommand(), "run", "--device", "cpu",
                         prefixDirectory() / "tests/examples/hello.cu"};
  outputOf(command);
  std::array<double, 11> milliseconds{};
  for (double &time : milliseconds) {
    const auto start = std::chrono::steady_clock::now();
    outputOf(command);
    time =
        std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count();
  }
  std::ranges::sort(milliseconds);
  fmt::print("\nwarm `crosslane run --device cpu hello.cu`: {:.1f} ms (median of {})\n",
             milliseconds[milliseconds.size() / 2], milliseconds.size());
}

void run(const Options &options) {
  setenv("CROSSLANE_DEVICE", "cpu", 1);
  const std::string version = outputOf({options.gcc, "--version"});
  fmt::print("{} threads; the host has {}; {}\n\n", shareThreadCount(),
             hostInstructionSets().front().name, version.substr(0, version.find('\n')));
  std::fflush(stdout);
  printRatios(measure(options));
  printWarmStart();
}

} // namespace
} // namespace crosslane::bench

int main(int argc, char **argv) try {
  crosslane::bench::Options options{crosslane::bench::allNames()};
  CLI::App app("Times CUDA programs on the CPU device beside OpenMP loops for the same jobs.");
  app.option_defaults()->always_capture_default();
  app.add_option("names", options.names, "The benchmarks to run")
      ->check(CLI::IsMember(options.names));
  app.add_option("--rounds", options.rounds, "How often each program is started")
      ->check(CLI::PositiveNumber);
  app.add_option("--gcc", options.gcc, "The GCC that builds the OpenMP loops");
  CLI11_PARSE(app, argc, argv);
  crosslane::bench::run(options);
  return 0;
} catch (const std::exception &error) {
  crosslane::cli::report("error", error.what());
  return 1;
}
