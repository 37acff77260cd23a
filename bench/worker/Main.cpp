// crosslane-bench-worker: takes the measurements of one platform, and prints a line of JSON for
// each file. OCL_ICD_VENDORS chooses the platform. Times are in seconds.
#include "Trial.h"

#include <cstdio>
#include <fstream>
#include <stdexcept>

namespace crosslane::bench {
namespace {

using Paths = std::span<char *const>;

const Case &caseFor(std::string_view path) {
  const std::string_view file = path.substr(path.rfind('/') + 1);
  for (const auto cases :
       {streamingCases, algebraCases, cooperativeCases, irregularCases, arithmeticCases})
    for (const Case &candidate : cases)
      if (candidate.name == file.substr(0, file.rfind('.')))
        return candidate;
  throw std::runtime_error("no benchmark is named after " + std::string(path));
}

/// `getrusage` would also count the process that started this one.
size_t peakResidentBytes() {
  std::ifstream status("/proc/self/status");
  for (std::string word; status >> word;)
    if (size_t kibibytes = 0; word == "VmHWM:" && status >> kibibytes)
      return kibibytes * 1024;
  throw std::runtime_error("/proc/self/status does not give the peak resident memory");
}

void describe(Device &device, Settings, Paths) { std::puts(device.description().c_str()); }

void timeKernels(Device &device, Settings settings, Paths paths) {
  for (const char *path : paths) {
    const Case &chosen = caseFor(path);
    device.load(path);
    Trial trial(device, settings);
    chosen.perform(trial);
    std::printf("{\"seconds\": %.9f, \"operations\": %.0f, \"bytes\": %.0f, "
                "\"buffers\": %zu, \"resident\": %zu}\n",
                trial.bestSeconds, trial.work.operations, trial.work.bytes, trial.bufferBytes(),
                peakResidentBytes());
  }
}

/// The time of one launch, in the best of several batches.
double launchSeconds(Device &device, bool waitsForEach) {
  constexpr int batches = 20, launches = 200;
  const Launch empty = {"empty", 1, 1, {}};
  double best = INFINITY;
  for (int batch = 0; batch < batches; ++batch) {
    const double start = secondsNow();
    for (int i = 1; i <= launches; ++i) {
      device.enqueue(empty);
      if (waitsForEach || i == launches)
        device.finish();
    }
    best = std::fmin(best, secondsNow() - start);
  }
  return best / launches;
}

void timeLaunches(Device &device, Settings, Paths paths) {
  for (const char *path : paths) {
    device.load(path);
    const double waited = launchSeconds(device, /*waitsForEach=*/true);
    const double queued = launchSeconds(device, /*waitsForEach=*/false);
    std::printf("{\"waited\": %.12f, \"queued\": %.12f}\n", waited, queued);
  }
}

/// The seconds for one byte, in the best of several copies.
void timeCopies(Device &device, Settings, Paths paths) {
  constexpr size_t bytes = size_t{256} << 20;
  constexpr int copies = 5;
  if (paths.size() != 1)
    throw std::runtime_error("timing copies takes one file");
  device.load(paths.front());
  const auto best = [&](bool isPinned, bool toDevice) {
    const std::function<void()> copy = device.copier(bytes, isPinned, toDevice);
    double least = INFINITY;
    for (int trial = 0; trial <= copies; ++trial) {
      const double start = secondsNow();
      copy();
      device.finish();
      least = std::fmin(least, secondsNow() - start);
    }
    return least / bytes;
  };
  std::printf(
      "{\"pinned-in\": %g, \"pinned-out\": %g, \"pageable-in\": %g, \"pageable-out\": %g}\n",
      best(true, true), best(true, false), best(false, true), best(false, false));
}

/// From the source to the end of the first launch, where some platforms generate their code.
void timeBuilds(Device &device, Settings, Paths paths) {
  constexpr int count = 256;
  Trial trial(device);
  const Buffer data = trial.input(Floats(count));
  for (const char *path : paths) {
    const double start = secondsNow();
    device.load(path);
    device.enqueue({"probe", count, 64, {data, count}});
    device.finish();
    std::printf("{\"seconds\": %.9f}\n", secondsNow() - start);
  }
}

struct Mode {
  std::string_view name;
  std::unique_ptr<Device> (*open)();
  void (*perform)(Device &, Settings, Paths);
  const char *help;
};

constexpr Mode modes[] = {
    {"describe", openClDevice, describe, "describe           names the platform, in plain text"},
    {"opencl", openClDevice, timeKernels, "opencl NAME.cl...  times and checks kernels"},
    {"cuda", cudaDevice, timeKernels, "cuda NAME.so...    the same for their built CUDA twins"},
    {"metal", metalDevice, timeKernels, "metal NAME.metallib...  and for their Metal twins"},
    {"opencl-launch", openClDevice, timeLaunches,
     "opencl-launch FILE...  times launches of `empty()`"},
    {"cuda-launch", cudaDevice, timeLaunches, "cuda-launch FILE..."},
    {"metal-launch", metalDevice, timeLaunches, "metal-launch FILE..."},
    {"opencl-copy", openClDevice, timeCopies,
     "opencl-copy FILE   times copies to and from the host"},
    {"cuda-copy", cudaDevice, timeCopies, "cuda-copy FILE"},
    {"metal-copy", metalDevice, timeCopies, "metal-copy FILE"},
    {"build", openClDevice, timeBuilds, "build FILE...      times builds of `probe(data, n)`"},
};

constexpr const char *optionsHelp = R"(Before the files of `opencl`, `cuda` and `metal`:
  --scale SHARE  does about this share of each job's work; above 0, and at most 16
  --once         times the first run, and makes no other
)";

double parseScale(const char *text) {
  char *end = nullptr;
  const double scale = std::strtod(text, &end);
  if (*end == '\0' && scale > 0 && scale <= 16)
    return scale;
  throw std::runtime_error("--scale takes a number above 0 and at most 16");
}

/// Takes the options off the front of the arguments.
Settings takeSettings(Paths &arguments) {
  Settings settings;
  for (; !arguments.empty() && arguments[0][0] == '-'; arguments = arguments.subspan(1)) {
    const std::string option = arguments[0];
    if (option == "--once") {
      settings.runsOnce = true;
    } else if (option == "--scale" && arguments.size() > 1) {
      arguments = arguments.subspan(1);
      settings.scale = parseScale(arguments[0]);
    } else {
      throw std::runtime_error(option + " is no option, or lacks its value");
    }
  }
  return settings;
}

} // namespace
} // namespace crosslane::bench

int main(int argc, char **argv) try {
  using namespace crosslane::bench;
  for (const auto &mode : modes)
    if (argc > 1 && mode.name == argv[1]) {
      Paths arguments(argv + 2, argv + argc);
      const Settings settings = takeSettings(arguments);
      mode.perform(*mode.open(), settings, arguments);
      return 0;
    }
  for (const auto &mode : modes)
    std::fprintf(stderr, "crosslane-bench-worker %s\n", mode.help);
  std::fputs(optionsHelp, stderr);
  return 2;
} catch (const std::exception &error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}
