#include "api/metal/programs/Library.h"

#include "api/metal/base/ErrorObject.h"
#include "api/metal/programs/CachedCompiler.h"
#include "ir/Container.h"
#include "support/Files.h"

namespace crosslane::metal {
namespace {

namespace fs = std::filesystem;

UnitSignature signatureOf(std::string_view bytes, std::string_view origin) {
  const auto unusable = [&](std::string_view reason) {
    return LibraryError(LibraryCode::Unsupported, fmt::format("{} {}", origin, reason));
  };
  // The second is LLVM's wrapper, which an .air file of Apple's has.
  if (bytes.starts_with("MTLB") || bytes.starts_with("\xDE\xC0\x17\x0B"))
    throw unusable("was built by Apple's tools, and Crosslane needs the source: build the library "
                   "again from its .metal files, with Crosslane's xcrun");
  try {
    UnitSignature signature = readContainer(bytes).signature;
    if (signature.dialect != "metal" || !signature.relocatable)
      throw unusable("holds Crosslane's kernels, but is no Metal library");
    return signature;
  } catch (const ContainerError &error) {
    throw unusable(fmt::format("is damaged, or is no Metal library: {}", error.what()));
  }
}

Ref<Library> load(const fs::path &path) {
  std::optional<std::string> contents = tryReadFile(path);
  if (!contents)
    throw LibraryError(LibraryCode::FileNotFound,
                       fmt::format("cannot read the Metal library '{}'", path.native()));
  return make<Library>(std::move(*contents), fmt::format("'{}'", path.native()));
}

Ref<Library> loadDefault() {
  const fs::path name = "default.metallib";
  std::error_code ignored;
  const fs::path besideProgram = fs::read_symlink("/proc/self/exe", ignored).parent_path() / name;
  for (const fs::path &path : {besideProgram, name})
    if (isPresent(path))
      return load(path);
  throw LibraryError(LibraryCode::FileNotFound,
                     "there is no default.metallib beside the program or in the working directory");
}

Ref<Library> compile(const char *source, const CmtlCompileOptions *options) {
  MetalSourceJob job{.path = "program_source", .text = source};
  if (options) {
    job.fastMath = options->fastMath;
    if (const size_t version = options->languageVersion; version != 0)
      job.version = ((version >> 16) * 100) + ((version & 0xffff) * 10);
    for (const char *macro : std::span(options->macros, options->macroCount))
      job.arguments.push_back(std::string("-D") + macro);
  }
  return make<Library>(compileCached(job).container, "the compiled source");
}

const char *given(const char *text, const char *noun) {
  if (!text)
    refuse("check that the call which made it succeeded", "the library's {} is nil", noun);
  return text;
}

} // namespace

Library::Library(std::string contents, std::string_view origin)
    : Object("MTLLibrary"), bytes(std::move(contents)), signature(signatureOf(bytes, origin)),
      identity(CacheKey().add(bytes)) {}

} // namespace crosslane::metal

using namespace crosslane::metal;

CmtlLibrary *cmtlNewLibraryFromFile(CmtlDevice * /*device*/, const char *path, CmtlError **error) {
  return createOrExplain(error, [&] { return load(given(path, "path")); });
}

CmtlLibrary *cmtlNewLibraryFromData(CmtlDevice * /*device*/, const void *bytes, size_t length,
                                    CmtlError **error) {
  return createOrExplain(error, [&] {
    return make<Library>(std::string(given(static_cast<const char *>(bytes), "data"), length),
                         "the data");
  });
}

CmtlLibrary *cmtlNewLibraryFromSource(CmtlDevice * /*device*/, const char *source,
                                      const CmtlCompileOptions *options, CmtlError **error) {
  return createOrExplain(error, [&] { return compile(given(source, "source"), options); });
}

CmtlLibrary *cmtlNewDefaultLibrary(CmtlDevice * /*device*/, CmtlError **error) {
  return createOrExplain(error, loadDefault);
}

size_t cmtlLibraryFunctionCount(const CmtlLibrary *library) {
  return with<Library>(library, [](Library &self) { return self.signature.kernels.size(); });
}

const char *cmtlLibraryFunctionName(const CmtlLibrary *library, size_t position) {
  return with<Library>(
      library, [&](Library &self) { return self.signature.kernels.at(position).name.c_str(); });
}
