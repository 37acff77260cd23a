#include "tools/report/ReportFile.h"

#include "support/Descriptor.h"
#include "support/Files.h"
#include "tools/report/Documents.h"
#include "tools/report/Launcher.h"

#include <cstring>
#include <fcntl.h>
#include <fmt/format.h>
#include <map>
#include <sys/file.h>
#include <sys/stat.h>

namespace crosslane::reports {
namespace {

using Pointer = Json::json_pointer;

/// Whether the file is a pipe or a device, or also gets the program's output, as /dev/stdout does.
bool isStream(const Descriptor &file) {
  struct stat status{};
  fstat(file.number, &status);
  const auto isSame = [&](int stream) {
    struct stat other{};
    return stream != file.number && fstat(stream, &other) == 0 && other.st_dev == status.st_dev &&
           other.st_ino == status.st_ino;
  };
  return !S_ISREG(status.st_mode) || isSame(STDOUT_FILENO) || isSame(STDERR_FILENO);
}

/// A rank that the document already lists wrote it in an earlier run.
bool isFromOtherRanks(const Json &document, const Layout &layout, const Rank &rank) {
  const Json launch = document.value(Pointer(layout.launch), Json::object());
  const Json ranks = launch.value("ranks", Json::array());
  return launch.value("job", "") == rank.job && std::ranges::count(ranks, Json(rank.number)) == 0;
}

Json merged(Json document, const Json &addition, const Layout &layout) {
  const Pointer identity(layout.identity);
  const Pointer count(layout.count);
  Json &problems = document.at(Pointer(layout.problems));
  std::map<std::string, size_t> indices;
  for (size_t index = 0; index < problems.size(); ++index)
    indices[problems.at(index).at(identity)] = index;
  for (const Json &problem : addition.at(Pointer(layout.problems))) {
    if (const auto known = indices.find(problem.at(identity)); known != indices.end()) {
      Json &total = problems[known->second].at(count);
      total = total.get<uint64_t>() + problem.at(count).get<uint64_t>();
    } else {
      problems.push_back(problem);
    }
  }
  return document;
}

/// The document to put in place of the file's contents.
Json successor(const std::string &contents, bool isFresh, Json ours, const Layout &layout) {
  const std::optional<Rank> rank = rankInLauncher();
  try {
    const Json theirs = Json::parse(contents);
    if (isFresh || (rank && isFromOtherRanks(theirs, layout, *rank)))
      ours = merged(theirs, ours, layout);
  } catch (const Json::exception &) { // NOLINT(bugprone-empty-catch): it is no report, so it goes.
  }
  if (rank) {
    Json &launch = ours[Pointer(layout.launch)];
    launch["job"] = rank->job;
    launch["ranks"].push_back(rank->number);
  }
  return ours;
}

} // namespace

ReportFile::ReportFile(std::string name)
    : name(std::move(name)), path(absolute(Path(this->name))),
      userFolder(std::filesystem::current_path()), existed(isPresent(path)) {
  // Opening a pipe and closing it again would tell its reader that the report is over.
  if (std::error_code error; !is_fifo(path, error)) {
    const Descriptor file(open());
    flock(file.number, LOCK_EX);
    atStart = version();
  }
}

ReportFile::~ReportFile() {
  if (existed)
    return;
  const Descriptor file(::open(path.c_str(), O_WRONLY | O_CLOEXEC));
  flock(file.number, LOCK_EX);
  if (std::error_code error; file_size(path, error) == 0)
    remove(path, error);
}

void ReportFile::write(std::string_view text) const {
  const Descriptor file(open());
  if ((!isStream(file) && ftruncate(file.number, 0) != 0) ||
      !transferAll(::write, file, text.data(), text.size()))
    fail();
}

void ReportFile::write(const std::vector<Problem> &problems, Format format) const {
  const bool isSarif = format == Format::Sarif;
  Json document = isSarif ? sarifDocument(problems, userFolder) : jsonDocument(problems);
  const Descriptor file(open());
  if (!isStream(file)) {
    flock(file.number, LOCK_EX);
    const Version now = version();
    document = successor(now.second, now != atStart, std::move(document),
                         isSarif ? sarifLayout : jsonLayout);
    if (ftruncate(file.number, 0) != 0)
      fail();
  }
  const std::string text = textOf(document, 2) + '\n';
  if (!transferAll(::write, file, text.data(), text.size()))
    fail();
}

ReportFile::Version ReportFile::version() const {
  std::error_code error;
  return {last_write_time(path, error), tryReadFile(path).value_or("")};
}

int ReportFile::open() const {
  const int number = ::open(path.c_str(), O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC, 0666);
  if (number < 0)
    fail();
  return number;
}

void ReportFile::fail() const {
  throw std::runtime_error(fmt::format("cannot write '{}': {}", name, std::strerror(errno)));
}

} // namespace crosslane::reports
