#include "frontend/Files.h"

#include "frontend/ShiftJis.h"
#include "support/SourceSize.h"

using namespace llvm;

namespace crosslane {
namespace {

class MendedFile final : public vfs::File {
public:
  explicit MendedFile(std::unique_ptr<vfs::File> file) : file(std::move(file)) {}

  ErrorOr<vfs::Status> status() override { return file->status(); }
  ErrorOr<std::string> getName() override { return file->getName(); }
  std::error_code close() override { return file->close(); }

  ErrorOr<std::unique_ptr<MemoryBuffer>> getBuffer(const Twine &name, int64_t size, bool needsNull,
                                                   bool isVolatile) override {
    auto text = file->getBuffer(name, size, needsNull, isVolatile);
    return text ? mendShiftJisComments(std::move(*text)) : std::move(text);
  }

private:
  std::unique_ptr<vfs::File> file;
};

class Files final : public vfs::ProxyFileSystem {
public:
  Files(const std::map<std::string, std::string_view> &embedded, std::set<std::string> &absent)
      : ProxyFileSystem(vfs::getRealFileSystem()), absent(absent) {
    // A folder of its own keeps relative names apart from absolute ones.
    std::ignore = memory.setCurrentWorkingDirectory("/<embedded>/files");
    for (const auto &[name, text] : embedded)
      memory.addFile(name, 0, MemoryBuffer::getMemBufferCopy(text, name));
  }

  ErrorOr<vfs::Status> status(const Twine &path) override {
    if (ErrorOr<vfs::Status> found = memory.status(path))
      return found;
    return record(path, ProxyFileSystem::status(path));
  }

  ErrorOr<std::unique_ptr<vfs::File>> openFileForRead(const Twine &path) override {
    auto file = openFileForReadBinary(path);
    if (!file)
      return file;
    if (const auto status = (*file)->status(); status && status->getSize() > mostSourceBytes)
      return std::errc::file_too_large;
    return std::make_unique<MendedFile>(std::move(*file));
  }

  ErrorOr<std::unique_ptr<vfs::File>> openFileForReadBinary(const Twine &path) override {
    if (ErrorOr<std::unique_ptr<vfs::File>> found = memory.openFileForRead(path))
      return found;
    return record(path, ProxyFileSystem::openFileForRead(path));
  }

private:
  template <typename Result> Result record(const Twine &path, Result result) {
    if (result.getError() == std::errc::no_such_file_or_directory)
      absent.insert(path.str());
    return result;
  }

  vfs::InMemoryFileSystem memory;
  std::set<std::string> &absent;
};

} // namespace

IntrusiveRefCntPtr<vfs::FileSystem>
createFileSystem(const std::map<std::string, std::string_view> &embedded,
                 std::set<std::string> &absent) {
  return makeIntrusiveRefCnt<Files>(embedded, absent);
}

} // namespace crosslane
