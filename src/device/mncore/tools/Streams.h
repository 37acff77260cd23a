// What the two vendor-named programs share. An empty name or `-` is a standard stream.
#pragma once

#include "device/mncore/vsm/Assembler.h"

#include <cstdio>
#include <cstring>
#include <fmt/format.h>
#include <memory>

namespace crosslane::mncore {

class Stream {
public:
  Stream(const std::string &path, const char *mode, FILE *standard) : file(standard) {
    if (path.empty() || path == "-")
      return;
    name = path;
    owned.reset(file = std::fopen(path.c_str(), mode));
    require(file != nullptr);
  }

  std::string readAll() {
    constexpr size_t longest = size_t{1} << 30;
    std::string text;
    std::array<char, 1 << 16> chunk;
    while (const size_t count = std::fread(chunk.data(), 1, chunk.size(), file)) {
      text.append(chunk.data(), count);
      if (text.size() > longest || std::memchr(chunk.data(), 0, count))
        throw std::runtime_error(fmt::format("{}: not a text of at most 1 GiB", name));
    }
    require(!std::ferror(file));
    return text;
  }

  void write(std::string_view text) {
    require(std::fwrite(text.data(), 1, text.size(), file) == text.size() &&
            std::fflush(file) == 0);
  }

  std::string name = "-";

private:
  void require(bool holds) const {
    if (!holds)
      throw std::runtime_error(fmt::format("{}: {}", name, std::strerror(errno)));
  }

  FILE *file;
  std::unique_ptr<FILE, int (*)(FILE *)> owned{nullptr, std::fclose};
};

/// Returns the exit status.
int reportingErrors(std::string_view program, auto body) {
  try {
    body();
    return 0;
  } catch (const AssemblyError &error) {
    fmt::print(stderr, "{}\n", error.what());
  } catch (const std::exception &error) {
    fmt::print(stderr, "{}: error: {}\n", program, error.what());
  }
  return 1;
}

} // namespace crosslane::mncore
