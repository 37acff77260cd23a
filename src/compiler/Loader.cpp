#include "compiler/Compiler.h"
#include "support/Prefix.h"

#include <dlfcn.h>
#include <fmt/core.h>

namespace crosslane {
namespace {

std::filesystem::path libraryPath() { return prefixDirectory() / "lib/libcrosslane-compiler.so"; }

const Compiler &openLibrary() {
  void *library = dlopen(libraryPath().c_str(), RTLD_LAZY | RTLD_LOCAL);
  const void *table = library ? dlsym(library, "crosslaneCompiler") : nullptr;
  if (!table)
    throw std::runtime_error(fmt::format("cannot load the compiler: {}", dlerror()));
  return *static_cast<const Compiler *>(table);
}

std::string fileIdentity(const std::filesystem::path &path) {
  return fmt::format("{}@{};", file_size(path), last_write_time(path).time_since_epoch().count());
}

} // namespace

const Compiler &loadCompiler() {
  static const Compiler &compiler = openLibrary();
  return compiler;
}

const std::string &compilerIdentity() {
  // Never destroyed: programs launch kernels from their static destructors.
  static const auto &identity =
      *new std::string(fileIdentity(libraryPath()) + fileIdentity(mathLibraryPath()) +
                       fileIdentity(imageLibraryPath()) + fileIdentity(openClLibraryPath()));
  return identity;
}

} // namespace crosslane
