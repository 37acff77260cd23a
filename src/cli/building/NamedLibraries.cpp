#include "cli/building/NamedLibraries.h"

#include "cli/building/Outputs.h"
#include "cli/building/Shaders.h"
#include "cli/system/Failure.h"

#include <algorithm>
#include <set>

namespace crosslane::cli {
namespace {

const Path defaultLibrary = "default.metallib";

bool isNamedAfter(const Path &library, const Path &shader) {
  return library.stem() == shader.stem();
}

/// Leaves out the strings that are messages, or patterns that the host fills in.
std::set<Path> openedLibraries(const Words &shaderFiles, const MetalUse &host) {
  std::set<Path> libraries;
  for (const Path named : host.libraries) {
    const bool isPlain = named.has_extension() &&
                         named.stem().native().find_first_of(" %\\{}()<>:*") == std::string::npos;
    const auto isItsShader = [&](const Path &shader) { return isNamedAfter(named, shader); };
    if (isPlain || std::ranges::any_of(shaderFiles, isItsShader))
      libraries.insert(named.lexically_normal());
  }
  if (host.opensDefaultLibrary)
    libraries.insert(defaultLibrary);
  return libraries;
}

/// One file may be named by several paths, as when a host tries one folder after another.
std::set<Path> fileNamesOf(const std::set<Path> &libraries) {
  std::set<Path> names;
  for (const Path &library : libraries)
    names.insert(library.filename());
  return names;
}

std::map<Path, Words> assignToNames(const Words &shaderFiles, const std::set<Path> &names) {
  std::map<Path, Words> assigned;
  std::set<Path> left = names;
  Words others;
  for (const Path shader : shaderFiles) {
    const Path own = shader.filename().replace_extension(".metallib");
    (names.size() > 1 && names.contains(own) ? assigned[own] : others).push_back(shader);
    if (names.size() > 1)
      left.erase(own);
  }
  if (others.empty())
    return assigned;
  if (!names.contains(defaultLibrary) && left.size() != 1)
    fail("cannot tell which of the host's libraries should hold '{}'; name the shader after one, "
         "or make them with `crosslane build`",
         others.front());
  append(assigned[names.contains(defaultLibrary) ? defaultLibrary : *left.begin()], others);
  return assigned;
}

void requireOurs(const Path &file) {
  const auto status = symlink_status(file);
  if (!exists(status))
    return;
  const std::string contents = is_regular_file(status) ? readFile(file) : "";
  try {
    requireShaderLibrary(file, contents);
  } catch (const Failure &) {
    fail("refusing to overwrite '{}', which {}; move it away, or work in another folder",
         file.native(),
         isBuiltByApple(contents) ? "Apple's tools built" : "is no library of Crosslane's");
  }
}

} // namespace

Path placeIn(const Path &folder, const Path &named) {
  const bool isWithin = named.is_relative() && *named.begin() != "..";
  std::error_code error;
  return isWithin && is_directory(folder / "." / named.parent_path(), error)
             ? folder / named
             : folder / named.filename();
}

std::map<Path, Words> assignShaders(const Words &shaderFiles, const MetalUse &host) {
  std::set<Path> libraries = openedLibraries(shaderFiles, host);
  if (shaderFiles.empty() || (libraries.empty() && host.namesShaderSource))
    return {};
  if (libraries.empty())
    libraries.insert(Path(shaderFiles.front()).filename().replace_extension(".metallib"));
  const auto byName = assignToNames(shaderFiles, fileNamesOf(libraries));
  std::map<Path, Words> byPath;
  for (const Path &library : libraries)
    if (const auto shaders = byName.find(library.filename()); shaders != byName.end())
      byPath[library] = shaders->second;
  return byPath;
}

Words provideLibraries(const BuildRequest &request, const MetalUse &host, const Path &folder) {
  Words filesRead;
  for (const auto &[named, shaders] : assignShaders(request.shaderFiles, host)) {
    const SourceBuild library = buildShaderLibrary(request, shaders);
    append(filesRead, library.dependencies);
    const Path file = placeIn(folder, named);
    if (tryReadFile(file) == library.output)
      continue;
    protectInputs(file, library.dependencies);
    requireOurs(file);
    replaceFile(file, library.output);
  }
  return filesRead;
}

} // namespace crosslane::cli
