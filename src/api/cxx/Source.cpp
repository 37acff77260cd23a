#include "api/cxx/Source.h"

#include "compiler/Compiler.h"
#include "ir/Container.h"
#include "support/BuildCache.h"
#include "support/Descriptor.h"
#include "support/Prefix.h"

#include <fmt/ranges.h>
#include <sys/mman.h>

namespace crosslane::api {
namespace {

struct Spelling {
  Dialect dialect;
  std::string_view language;
  std::string_view suffix;
  /// Text with any of these is in the language, unless an earlier row fits.
  std::vector<std::string_view> signs;
};

const std::array<Spelling, 5> spellings = {{
    {Dialect::Mncl, "mncl", ".c", {"mncl/device/", "NO_MANGLING"}},
    {Dialect::Hip, "hip", ".hip", {"hip/hip_runtime.h", "hipThreadIdx_"}},
    {Dialect::Cuda, "cuda", ".cu", {"__global__"}},
    {Dialect::Metal, "metal", ".metal", {"metal_stdlib", "[[thread", "[[buffer", "[[kernel"}},
    {Dialect::OpenCl, "opencl", ".cl", {"__kernel", "get_global_id", "get_local_id", "(global "}},
}};

const Spelling &spellingOf(Dialect dialect) {
  return *std::ranges::find(spellings, dialect, &Spelling::dialect);
}

Dialect chooseDialect(const std::filesystem::path &path, std::string_view text,
                      std::string_view language) {
  const std::string suffix = path.extension() == ".clcpp" ? ".cl" : path.extension();
  for (const Spelling &row : spellings)
    if (language.empty() ? row.suffix == suffix && suffix != ".c" && suffix != ".cu"
                         : row.language == language)
      return row.dialect;
  for (const Spelling &row : spellings)
    if (language.empty() && (suffix != ".cu" || row.dialect == Dialect::Hip) &&
        std::ranges::any_of(row.signs, [&](auto sign) { return text.find(sign) != text.npos; }))
      return row.dialect;
  if (language.empty() && suffix == ".cu")
    return Dialect::Cuda;
  throw CompileError(
      fmt::format("{}; name it as one of: {}",
                  language.empty() ? "cannot tell the source's language"
                                   : fmt::format("there is no language '{}'", language),
                  fmt::join(spellings | std::views::transform(&Spelling::language), ", ")));
}

/// An entry is the container, which knows its own length, and then a template's symbol.
std::pair<std::string, std::string> cached(CacheKey key, const auto &run) {
  key.add(compilerIdentity()).add(prefixDirectory().native());
  std::optional<StoredBuild> stored = loadBuild(key);
  if (!stored) {
    const FileTime start = fileTimeNow();
    const SourceBuild build = run(loadCompiler());
    if (!build.succeeded)
      throw CompileError(build.diagnostics);
    std::fputs(build.diagnostics.c_str(), stderr);
    stored = {build.output + (build.loweredNames.empty() ? "" : build.loweredNames.front())};
    storeBuild(key, stored->output, {build.dependencies, build.absentPaths, start});
  }
  const std::string_view container = containerAt(stored->output.data());
  return {std::string(container), stored->output.substr(container.size())};
}

SourceBuild compileOpenCl(const Compiler &compiler, const Source &source, const std::string &text) {
  std::string options = source.path.ends_with(".clcpp") ? "-cl-std=CLC++2021" : "";
  for (const std::string &flag : source.flags)
    options += fmt::format(" \"{}\"", flag);
  if (source.isOnDisk)
    options +=
        fmt::format(" \"-I{}\"", std::filesystem::absolute(source.path).parent_path().native());
  OpenClBuild build = compiler.compileOpenCl({{source.path, text}, {}, options});
  return {build.outcome == OpenClOutcome::Succeeded, std::move(build.container),
          std::move(build.log), std::move(build.dependencies), std::move(build.absentPaths)};
}

SourceBuild compileMncl(const Compiler &compiler, const Source &source, const std::string &entry) {
  if (source.isOnDisk)
    return compiler.compileMncl({source.path, entry, source.flags});
  const Descriptor file(memfd_create("source", MFD_CLOEXEC));
  if (!transferAll(::write, file, source.text.data(), source.text.size()))
    throw Error("cannot hand the source to the compiler");
  const std::string path = fmt::format("/proc/self/fd/{}", file.number);
  SourceBuild build = compiler.compileMncl({path, entry, source.flags});
  std::erase(build.dependencies, path);
  return build;
}

std::pair<std::string, std::string> build(const Source &source, const std::string &addition,
                                          const std::string &entry) {
  const std::string text = source.text + '\n' + addition;
  CacheKey key;
  key.add("library").add(source.language()).add(source.path).add(text).add(entry);
  key.add(std::filesystem::current_path().native());
  for (const std::string &flag : source.flags)
    key.add(flag);
  return cached(key, [&](const Compiler &compiler) {
    switch (source.dialect) {
    case Dialect::OpenCl:
      return compileOpenCl(compiler, source, text);
    case Dialect::Metal:
      return compiler.compileMetal({source.path, text, source.flags});
    case Dialect::Mncl:
      return compileMncl(compiler, source, entry);
    default:
      return compiler.compileSource(
          {.path = source.path,
           .language = source.dialect == Dialect::Hip ? Language::Hip : Language::Cuda,
           .output = SourceOutput::Container,
           .flags = source.flags,
           .files = {{source.path, text}}});
    }
  });
}

} // namespace

Source::Source(const std::filesystem::path &path, std::string text, const Options &options)
    : text(std::move(text)), dialect(chooseDialect(path, this->text, options.language)),
      isOnDisk(!path.empty()),
      path(isOnDisk ? path.native() : fmt::format("<source>{}", spellingOf(dialect).suffix)),
      flags(options.flags) {
  for (const std::string &flag : flags)
    if (flag.size() < 3 ||
        !(flag.starts_with("-D") || flag.starts_with("-U") || flag.starts_with("-I")))
      throw CompileError(fmt::format("the flag '{}' is not like -DNAME, -UNAME or -IFOLDER", flag));
}

std::string_view Source::language() const { return spellingOf(dialect).language; }

std::string Source::compile(const std::string &entry) const {
  return build(*this, "", entry).first;
}

std::pair<std::string, std::string> Source::instantiate(const std::string &name) const {
  if (dialect == Dialect::Cuda || dialect == Dialect::Hip)
    return build(*this,
                 fmt::format("__device__ const void *{}0 = (const void *)&{};\n",
                             nameExpressionPrefix, name),
                 "");
  if (dialect != Dialect::Metal)
    throw CompileError(fmt::format("a kernel in {} cannot be a template", language()));
  const std::string instance =
      fmt::format("template [[host_name(\"instance\")]] [[kernel]] decltype({0}) {0};\n", name);
  return {build(*this, instance, "").first, "instance"};
}

std::vector<std::string> Source::mnclEntries() const {
  std::vector<std::string> names;
  for (size_t at = 0; (at = text.find("NO_MANGLING", at)) != std::string::npos;) {
    at = text.find('(', at);
    const size_t last = text.find_last_not_of("( \t\r\n", at);
    const size_t before = text.find_last_of(" \t\r\n", last);
    names.push_back(text.substr(before + 1, last - before));
  }
  return names;
}

std::string buildPipeline(std::string_view library, const std::string &kernel) {
  return cached(CacheKey().add("library's pipeline").add(library).add(kernel),
                [&](const Compiler &compiler) {
                  return compiler.buildMetalPipeline({library, kernel});
                })
      .first;
}

} // namespace crosslane::api
