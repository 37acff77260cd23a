#include "api/cxx/Source.h"

#include "runtime/CachedBuild.h"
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

[[noreturn]] void refuseLanguage(std::string_view problem) {
  throw CompileError(
      fmt::format("{}; name it as one of: {}", problem,
                  fmt::join(spellings | std::views::transform(&Spelling::language), ", ")));
}

Dialect dialectNamed(std::string_view language) {
  const auto *row = std::ranges::find(spellings, language, &Spelling::language);
  if (row == spellings.end())
    refuseLanguage(fmt::format("there is no language '{}'", language));
  return row->dialect;
}

Dialect guessDialect(const std::filesystem::path &path, std::string_view text) {
  const auto shows = [&](const Spelling &row) {
    return std::ranges::any_of(row.signs, [&](auto sign) { return text.find(sign) != text.npos; });
  };
  const std::string suffix = path.extension() == ".clcpp" ? ".cl" : path.extension();
  if (suffix == ".cu")
    return shows(spellingOf(Dialect::Hip)) ? Dialect::Hip : Dialect::Cuda;
  const auto *row = std::ranges::find(spellings, suffix, &Spelling::suffix);
  if (row == spellings.end() || suffix == ".c")
    row = std::ranges::find_if(spellings, shows);
  if (row == spellings.end())
    refuseLanguage("cannot tell the source's language");
  return row->dialect;
}

std::string withoutCommentsOrStrings(std::string_view text) {
  std::string code;
  for (size_t at = 0; at < text.size(); ++at)
    if (const std::string_view pair = text.substr(at, 2); pair == "//" || pair == "/*") {
      const std::string_view end = pair == "//" ? "\n" : "*/";
      at = std::min(text.find(end, at + 2), text.size()) + end.size() - 1;
      code += ' ';
    } else if (text[at] == '"') {
      // A string may hold what looks like a comment's start.
      for (++at; at < text.size() && text[at] != '"' && text[at] != '\n'; ++at)
        at += text[at] == '\\' ? 1 : 0;
    } else {
      code += text[at];
    }
  return code;
}

/// Warnings are printed only when the compiler runs.
SourceBuild cached(CacheKey key, const auto &run) {
  return buildCached(key.add(prefixDirectory().native()), [&](const Compiler &compiler) {
    SourceBuild build = run(compiler);
    if (!build.succeeded)
      throw CompileError(build.diagnostics);
    std::fputs(build.diagnostics.c_str(), stderr);
    return build;
  });
}

/// OpenCL's options are one string.
void appendOption(std::string &options, std::string_view word) {
  options += " \"";
  for (const char letter : word)
    options.append(letter == '"' || letter == ' ' ? "\\" : "").push_back(letter);
  options += '"';
}

SourceBuild compileOpenCl(const Compiler &compiler, const Source &source, const std::string &text) {
  std::string options = source.path.ends_with(".clcpp") ? "-cl-std=CLC++2021" : "";
  for (const std::string &flag : source.flags)
    appendOption(options, flag);
  if (source.isOnDisk)
    appendOption(options, "-I" + std::filesystem::absolute(source.path).parent_path().native());
  return asSourceBuild(compiler.compileOpenCl({{source.path, text}, {}, options}));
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

SourceBuild build(const Source &source, const std::string &addition, const std::string &entry) {
  const std::string text = source.text + '\n' + addition;
  CacheKey key;
  key.add("library's source").add(source.language()).add(source.path).add(text).add(entry);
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
    : text(std::move(text)), dialect(options.language.empty() ? guessDialect(path, this->text)
                                                              : dialectNamed(options.language)),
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
  return build(*this, "", entry).output;
}

std::pair<std::string, std::string> Source::instantiate(const std::string &name) const {
  if (dialect == Dialect::Cuda || dialect == Dialect::Hip) {
    const std::string use = fmt::format("__device__ const void *{}0 = (const void *)&{};\n",
                                        nameExpressionPrefix, name);
    const SourceBuild made = build(*this, use, "");
    return {made.output, made.loweredNames.empty() ? "" : made.loweredNames.front()};
  }
  if (dialect != Dialect::Metal)
    throw CompileError(fmt::format("a kernel in {} cannot be a template", language()));
  const std::string instance =
      fmt::format("template [[host_name(\"instance\")]] [[kernel]] decltype({0}) {0};\n", name);
  return {build(*this, instance, "").output, "instance"};
}

std::vector<std::string> Source::mnclEntries() const {
  const std::string code = withoutCommentsOrStrings(text);
  std::vector<std::string> names;
  for (size_t at = 0; (at = code.find("NO_MANGLING", at)) != std::string::npos;) {
    at = code.find('(', at);
    const size_t last = code.find_last_not_of("( \t\r\n", at);
    const size_t before = code.find_last_of(" \t\r\n", last);
    names.push_back(code.substr(before + 1, last - before));
  }
  return names;
}

std::string buildPipeline(std::string_view library, const std::string &kernel) {
  return cached(CacheKey().add("library's pipeline").add(library).add(kernel),
                [&](const Compiler &compiler) {
                  return compiler.buildMetalPipeline({library, kernel});
                })
      .output;
}

} // namespace crosslane::api
