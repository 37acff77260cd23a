// A report on disk, which the ranks of an MPI job may all name.
#pragma once

#include "tools/report/Problem.h"

namespace crosslane::reports {

enum class Format : uint8_t { Json, Sarif };

class ReportFile {
public:
  /// Makes sure that the file can be written, and leaves its contents alone. A relative name starts
  /// from the working directory of this moment. Throws std::runtime_error.
  explicit ReportFile(std::string name);
  /// Takes back the file if this made it and nobody has filled it.
  ~ReportFile();
  ReportFile(const ReportFile &) = delete;
  ReportFile &operator=(const ReportFile &) = delete;

  /// Replaces the file's report, or adds to it if another command wrote it since this object was
  /// made, or another rank of the same job did. Throws std::runtime_error.
  void write(const std::vector<Problem> &problems, Format format) const;
  /// Replaces the file's contents. Throws std::runtime_error.
  void write(std::string_view text) const;

  const std::string name;
  const Path path;

private:
  /// Tells one writing of the file from the next.
  using Version = std::pair<std::filesystem::file_time_type, std::string>;

  [[nodiscard]] Version version() const;
  [[nodiscard]] int open() const;
  [[noreturn]] void fail() const;

  const Path userFolder;
  const bool existed;
  Version atStart;
};

} // namespace crosslane::reports
