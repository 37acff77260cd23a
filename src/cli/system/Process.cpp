#include "cli/system/Process.h"

#include "cli/system/Failure.h"

#include <array>
#include <cerrno>
#include <cstring>
#include <fcntl.h>
#include <spawn.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

namespace crosslane::cli {
namespace {

std::string readToEnd(int descriptor) {
  std::string text;
  std::array<char, 4096> buffer{};
  for (ssize_t count = 0; (count = read(descriptor, buffer.data(), buffer.size())) > 0;)
    text.append(buffer.data(), count);
  return text;
}

std::optional<Path> findProgramIf(const std::string &name, bool (*isWanted)(const Path &)) {
  const bool isPath = name.find('/') != std::string::npos;
  const auto searched = environmentValue("PATH").value_or("/usr/bin:/bin");
  for (const Path folder : isPath ? Words{""} : split(searched, ":"))
    if (Path path = folder / name;
        access(path.c_str(), X_OK) == 0 && is_regular_file(path) && isWanted(path))
      return path;
  return std::nullopt;
}

} // namespace

std::vector<char *> argumentVector(const Words &words) {
  std::vector<char *> pointers;
  for (const auto &word : words)
    pointers.push_back(const_cast<char *>(word.c_str()));
  pointers.push_back(nullptr);
  return pointers;
}

void failToStart(const std::string &program, int error) {
  throw Failure(fmt::format("cannot run '{}': {}", program, std::strerror(error)),
                error == ENOENT ? 127 : 126);
}

std::optional<std::string> environmentValue(const std::string &name) {
  const char *value = std::getenv(name.c_str());
  if (value == nullptr || *value == '\0')
    return std::nullopt;
  return value;
}

std::optional<Path> findProgram(const std::string &name) {
  return findProgramIf(name, [](const Path &) { return true; });
}

std::optional<Path> findForeignProgram(const std::string &name) {
  return findProgramIf(name,
                       [](const Path &path) { return canonical(path).filename() != "crosslane"; });
}

Completion runCaptured(const Words &command) {
  std::array<int, 2> ends{};
  if (pipe2(ends.data(), O_CLOEXEC) != 0)
    failToStart(command.front(), errno);
  const auto [reader, writer] = ends;

  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, writer, STDOUT_FILENO);
  posix_spawn_file_actions_adddup2(&actions, writer, STDERR_FILENO);
  pid_t child = 0;
  const int error = posix_spawnp(&child, command.front().c_str(), &actions, nullptr,
                                 argumentVector(command).data(), environ);
  posix_spawn_file_actions_destroy(&actions);
  close(writer);
  std::string output = readToEnd(reader);
  close(reader);
  if (error != 0)
    failToStart(command.front(), error);

  int status = 0;
  if (waitpid(child, &status, 0) != child)
    fail("cannot wait for '{}': {}", command.front(), std::strerror(errno));
  return {WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status), std::move(output)};
}

void becomeCommand(const Words &command) { becomeCommandAs(command.front(), command); }

void becomeCommandAs(const Path &executable, const Words &arguments) {
  execvp(executable.c_str(), argumentVector(arguments).data());
  failToStart(executable, errno);
}

void becomeImage(std::string_view image, const Words &arguments) {
  constexpr size_t longestName = 200;
  const auto name = Path(arguments.front()).filename().string().substr(0, longestName);
  const int descriptor = memfd_create(name.c_str(), MFD_CLOEXEC);
  if (descriptor >= 0 && writeAll(descriptor, image))
    fexecve(descriptor, argumentVector(arguments).data(), environ);
  failToStart(arguments.front(), errno);
}

} // namespace crosslane::cli
