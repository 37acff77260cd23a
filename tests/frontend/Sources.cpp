#include "frontend/Sources.h"

#include <fstream>
#include <map>

namespace crosslane {

Sources::Sources() {
  std::string pattern = std::filesystem::temp_directory_path() / "crosslane-sources-XXXXXX";
  if (!mkdtemp(pattern.data()))
    throw std::system_error(errno, std::generic_category(), pattern);
  folder = pattern;
}

Sources::~Sources() { remove_all(folder); }

std::string Sources::write(const std::filesystem::path &name, std::string_view text) {
  const std::filesystem::path path = folder / name;
  create_directories(path.parent_path());
  std::ofstream(path, std::ios::binary) << text;
  return path;
}

SourceBuild Sources::compile(const std::filesystem::path &name, std::string_view text,
                             SourceJob job) {
  static const std::map<std::string, Language> languages = {{".c", Language::C},
                                                            {".cpp", Language::Cxx},
                                                            {".cu", Language::Cuda},
                                                            {".hip", Language::Hip}};
  job.path = write(name, text);
  job.language = languages.at(name.extension());
  return loadCompiler().compileSource(job);
}

std::string Sources::containerOf(const std::filesystem::path &name, std::string_view text,
                                 SourceJob job) {
  job.output = SourceOutput::Container;
  const SourceBuild build = compile(name, text, std::move(job));
  EXPECT_TRUE(build.succeeded);
  EXPECT_EQ(build.diagnostics, "");
  return build.output;
}

std::string Sources::errorsOf(const std::filesystem::path &name, std::string_view text,
                              SourceJob job) {
  job.output = SourceOutput::Container;
  const SourceBuild build = compile(name, text, std::move(job));
  EXPECT_FALSE(build.succeeded);
  EXPECT_EQ(build.output, "");
  return build.diagnostics;
}

std::string kernelIrOf(std::string_view container) {
  const Listing listing = loadCompiler().listKernelIr(container);
  EXPECT_EQ(listing.error, "");
  return listing.text;
}

size_t occurrences(std::string_view text, std::string_view part) {
  size_t count = 0;
  for (size_t at = text.find(part); at != std::string_view::npos; at = text.find(part, at + 1))
    ++count;
  return count;
}

} // namespace crosslane
