#include "cli/system/ReplayedInput.h"

#include <array>
#include <fcntl.h>
#include <poll.h>

namespace crosslane::cli {
namespace {

/// Until the input ends, or nobody reads the pipe.
void pump(int pipe, int copy) {
  const Descriptor toProgram(pipe);
  const Descriptor toCopy(copy);
  std::array<char, 1 << 16> buffer;
  std::array<pollfd, 2> watched = {{{STDIN_FILENO, POLLIN, 0}, {pipe, 0, 0}}};
  while (poll(watched.data(), watched.size(), -1) > 0 && watched[1].revents == 0) {
    const ssize_t count = read(STDIN_FILENO, buffer.data(), buffer.size());
    if (count <= 0)
      return;
    const std::string_view text(buffer.data(), count);
    writeAll(copy, text);
    if (!writeAll(pipe, text))
      return;
  }
}

} // namespace

ReplayedInput::ReplayedInput(Path copy)
    : copy(std::move(copy)), start(lseek(STDIN_FILENO, 0, SEEK_CUR)) {
  writeFile(this->copy, "");
  std::array<int, 2> ends{};
  if (start >= 0 || isatty(STDIN_FILENO) != 0 || pipe2(ends.data(), O_CLOEXEC) != 0)
    return;
  reader.emplace(ends[0]);
  relay = std::jthread(pump, ends[1], open(this->copy.c_str(), O_WRONLY | O_CLOEXEC));
}

ReplayedInput::~ReplayedInput() { stopRelaying(); }

void ReplayedInput::stopRelaying() {
  reader.reset();
  relay = {};
}

int ReplayedInput::forSecondRun() {
  stopRelaying();
  if (start >= 0 && lseek(STDIN_FILENO, start, SEEK_SET) == start)
    return STDIN_FILENO;
  return replay.emplace(open(copy.c_str(), O_RDONLY | O_CLOEXEC)).number;
}

} // namespace crosslane::cli
