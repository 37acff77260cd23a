#include "api/tt/KernelSearch.h"

#include "api/tt/Mistakes.h"

#include <crosslane/tt/host/program.h>
#include <filesystem>

namespace crosslane::metalium {
namespace {

using Path = std::filesystem::path;

constexpr const char *rootVariables[] = {"TT_METAL_KERNEL_PATH", "TT_METAL_RUNTIME_ROOT",
                                         "TT_METAL_HOME"};

std::string chosenRoot;

struct Place {
  Path folder;
  std::string_view why;
};

std::vector<Place> placesOfTtMetal() {
  std::vector<Place> places = {{std::filesystem::current_path(), "the working directory"}};
  for (const char *variable : rootVariables)
    if (const char *folder = std::getenv(variable); folder != nullptr && *folder != 0)
      places.push_back({absolute(Path(folder)), variable});
  if (!chosenRoot.empty())
    places.push_back({absolute(Path(chosenRoot)), "SetRootDir"});
  return places;
}

/// tt-metal's examples name their kernels from the root of their tree, which these folders include.
void addPlacesAroundHost(std::vector<Place> &places, Caller caller) {
  std::error_code unreadable;
  Path folder = canonical(Path(caller.file), unreadable).parent_path();
  for (auto why = "beside the host's source"; folder.has_relative_path();
       folder = folder.parent_path(), why = "above it")
    if (std::ranges::count(places, folder, &Place::folder) == 0)
      places.push_back({folder, why});
}

bool isFile(const Path &path) {
  std::error_code unreadable;
  return is_regular_file(path, unreadable);
}

} // namespace

std::vector<std::string> kernelRoots() {
  std::vector<std::string> roots;
  for (const Place &place : placesOfTtMetal())
    roots.push_back(place.folder);
  return roots;
}

void findKernel(tensix::KernelSource &source, const std::string &file, Caller caller) {
  std::vector<Place> places = {{"/", "an absolute path"}};
  if (Path(file).is_relative()) {
    places = placesOfTtMetal();
    addPlacesAroundHost(places, caller);
  }
  std::string tried;
  for (const auto &[folder, why] : places) {
    const Path path = (folder / file).lexically_normal();
    if (isFile(path)) {
      source.path = path;
      source.includeFolders = kernelRoots();
      if (folder.has_relative_path() &&
          std::ranges::count(source.includeFolders, folder.native()) == 0)
        source.includeFolders.push_back(folder);
      return;
    }
    tried += fmt::format("\n  {} ({})", path.native(), why);
  }
  refuse(Fault::KernelNotFound,
         fmt::format("the kernel '{}', which {} names, is in none of these places:{}", file,
                     placeOf(caller), tried),
         "set TT_METAL_KERNEL_PATH to the folder in which that path starts");
}

} // namespace crosslane::metalium

void tt::tt_metal::SetRootDir(const std::string &folder) {
  crosslane::metalium::chosenRoot = folder;
}
