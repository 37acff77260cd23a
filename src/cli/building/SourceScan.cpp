#include "cli/building/SourceScan.h"

#include "cli/building/Metalium.h"
#include "support/Prefix.h"
#include "support/SourceSize.h"

#include <algorithm>
#include <cctype>
#include <map>

namespace crosslane::cli {
namespace {

bool isWordLetter(unsigned char letter) { return std::isalnum(letter) != 0 || letter == '_'; }

/// Cuts C++ into words, literals, line ends, `<<<` and single marks, and drops comments.
class Tokens {
public:
  explicit Tokens(std::string_view text) : rest(text) {}

  /// Empty at the end of the text.
  std::string_view next() {
    skipBlanks();
    const auto token = rest.substr(0, rest.empty() ? 0 : tokenLength());
    rest.remove_prefix(token.size());
    return token;
  }

  /// The next `"name"` or `<name>`, with its opening mark and without its closing one.
  std::string_view headerName() {
    skipBlanks();
    return rest.starts_with('"') || rest.starts_with('<')
               ? rest.substr(0, rest.find_first_of("\">\n", 1))
               : "";
  }

private:
  size_t lengthThrough(std::string_view closer, size_t from) const {
    const size_t at = rest.find(closer, from);
    return at == std::string_view::npos ? rest.size() : at + closer.size();
  }

  void skipBlanks() {
    while (!rest.empty()) {
      if (rest.starts_with("//"))
        rest.remove_prefix(std::min(rest.find('\n'), rest.size()));
      else if (rest.starts_with("/*"))
        rest.remove_prefix(lengthThrough("*/", 2));
      else if (rest.starts_with("\\\n") || rest.starts_with("\\\r\n"))
        rest.remove_prefix(lengthThrough("\n", 1));
      else if (rest[0] != '\n' && std::isgraph(static_cast<unsigned char>(rest[0])) == 0)
        rest.remove_prefix(1); // Byte-order marks go this way too.
      else
        return;
    }
  }

  size_t literalLength() const {
    size_t end = 1;
    while (end < rest.size() && rest[end] != rest[0] && rest[end] != '\n')
      end += rest[end] == '\\' ? 2 : 1;
    return end < rest.size() && rest[end] == rest[0] ? end + 1 : end;
  }

  size_t wordLength() const {
    const bool isNumber = std::isdigit(static_cast<unsigned char>(rest[0])) != 0;
    size_t end = 1;
    while (end < rest.size() && (isWordLetter(rest[end]) || (isNumber && rest[end] == '\'')))
      ++end;
    if (!rest.substr(end - 1).starts_with("R\""))
      return end;
    const size_t body = lengthThrough("(", end);
    const std::string delimiter(rest.substr(end + 1, body - end - 2));
    return lengthThrough(")" + delimiter + "\"", body);
  }

  size_t tokenLength() const {
    if (rest[0] == '"' || rest[0] == '\'')
      return literalLength();
    if (isWordLetter(rest[0]))
      return wordLength();
    return rest.starts_with("<<<") ? 3 : 1;
  }

  std::string_view rest;
};

bool isCudaName(std::string_view word) {
  return word == "__CUDACC__" || word == "__CUDA_ARCH__" ||
         (word.starts_with("cuda") && word.size() > 4 &&
          std::isupper(static_cast<unsigned char>(word[4])) != 0);
}

bool isHipName(std::string_view word) {
  return word.starts_with("__HIP") || word.starts_with("__AMDGCN") ||
         (word.starts_with("hip") && word.size() > 3 &&
          std::isupper(static_cast<unsigned char>(word[3])) != 0);
}

/// Programs often carry their own copy of the C++ bindings.
bool isOpenClHeader(std::string_view name) {
  return name.starts_with("CL/") || name.starts_with("OpenCL/") || name == "cl.hpp" ||
         name == "cl2.hpp" || name == "opencl.hpp";
}

bool isCcclHeader(std::string_view name) {
  return name.starts_with("thrust/") || name.starts_with("cub/") || name.starts_with("hipcub/") ||
         name.starts_with("cuda/std/");
}

bool isMetalHeader(std::string_view name) {
  return name == "crosslane/metal.h" ||
         (name.ends_with(".hpp") &&
          (name.starts_with("Metal/") || name.starts_with("Foundation/")));
}

DeviceTypes deviceTypeNamed(std::string_view word) {
  return {.gpu = word.ends_with("_GPU"),
          .cpu = word.ends_with("_CPU") || word.ends_with("_DEFAULT") || word.ends_with("_ALL")};
}

/// Whether the `#ifndef` just read is followed by the definition of its macro.
bool opensIncludeGuard(Tokens tokens) {
  const auto macro = tokens.next();
  auto token = tokens.next();
  while (token == "\n")
    token = tokens.next();
  return token == "#" && tokens.next() == "define" && tokens.next() == macro;
}

class Scanner {
public:
  explicit Scanner(const std::vector<Path> &includeFolders) : includeFolders(includeFolders) {}

  SourceTraits scan(const Path &source) && {
    queue(source, Inclusion::Always);
    while (!pending.empty()) {
      const File file = std::move(pending.back());
      pending.pop_back();
      scanFile(file);
    }
    return traits;
  }

private:
  struct File {
    Path path;
    Inclusion inclusion;
  };

  void queue(const Path &path, Inclusion inclusion) {
    std::error_code unreadable;
    auto &strongest = reached[canonical(path, unreadable)];
    if (strongest >= inclusion)
      return;
    strongest = inclusion;
    pending.push_back({path, inclusion});
  }

  void scanFile(const File &file) {
    const std::string text =
        objectionToSize(file.path).empty() ? tryReadFile(file.path).value_or("") : "";
    Tokens tokens(text);
    openConditions.clear();
    std::string_view previous = "\n";
    for (auto token = tokens.next(); !token.empty(); previous = token, token = tokens.next()) {
      if (token == "#" && previous == "\n")
        scanDirective(tokens, file);
      else if (token == "__global__" || token == "__device__")
        traits.hasDeviceCode |= previous != "define" && previous != "ifndef";
      else if (token == "<")
        traits.usesTextureReferences |= previous == "texture" || previous == "surface";
      else if (token == "<<<")
        traits.hasDeviceCode |= previous != "operator";
      else if (token.ends_with(".cl\"") || token.ends_with(".clcpp\""))
        traits.kernelFiles.emplace_back(token.substr(1, token.size() - 2));
      else if (token.starts_with('"') && token.ends_with(".metallib\""))
        traits.metal.libraries.emplace_back(token.substr(1, token.size() - 2));
      else if (token.ends_with(".metal\""))
        traits.metal.namesShaderSource = true;
      else if (token == "newDefaultLibrary" || token == "makeDefaultLibrary")
        traits.metal.opensDefaultLibrary = true;
      else if (token == "to_float" || token == "to_uint16" || token == "to_packed")
        traits.metalium.usesOlderBfloat16 |= previous == "." || previous == ">";
      else if (token.starts_with('"') && token.ends_with(".bin\""))
        traits.mncl.binaries.emplace(token.substr(1, token.size() - 2));
      else if (token == "void" && previous == "NO_MANGLING")
        traits.mncl.entries.emplace_back(Tokens(tokens).next());
      else if (token.starts_with("CL_DEVICE_TYPE_"))
        traits.deviceTypes |= deviceTypeNamed(token);
      else if (isHipName(token))
        traits.namesHip = true;
      else
        traits.namesCuda |= isCudaName(token);
    }
  }

  void scanDirective(Tokens tokens, const File &file) {
    const auto name = tokens.next();
    if (name == "if" || name == "ifdef" || name == "ifndef")
      openConditions.push_back(
          std::min(openConditions.empty() ? file.inclusion : openConditions.back(),
                   name == "ifndef" && opensIncludeGuard(tokens) ? Inclusion::Always
                                                                 : Inclusion::UnderCondition));
    else if (name == "endif" && !openConditions.empty())
      openConditions.pop_back();
    else if (name == "pragma")
      traits.usesOpenMp |= tokens.next() == "omp";
    else if (name == "include")
      scanInclude(tokens.headerName(), file);
  }

  void scanInclude(std::string_view marked, const File &file) {
    if (marked.size() < 2)
      return;
    const auto name = marked.substr(1);
    const auto inclusion = openConditions.empty() ? file.inclusion : openConditions.back();
    traits.namesHip |= name.starts_with("hip") || name.starts_with("roc");
    if (name.starts_with("hip/hip_"))
      traits.hipHeaders = std::max(traits.hipHeaders, inclusion);
    else if (name == "omp.h")
      traits.usesOpenMp = true;
    else if (name == "crosslane/crosslane.hpp")
      traits.usesLibrary = true;
    else if (name == "mpi.h")
      traits.usesMpi = true;
    else if (isCcclHeader(name))
      traits.usesCccl = true;
    else if (isOpenClHeader(name))
      traits.usesOpenCl = true;
    else if (isMetalHeader(name))
      traits.metal.includesHeaders = true;
    else if (isMetaliumHeader(name))
      traits.metalium.includesHeaders = true;
    else if (name.starts_with("mncl/device/"))
      traits.mncl.includesDeviceHeader = true;
    else if (name.starts_with("mncl/host/"))
      traits.mncl.includesHostHeaders = true;
    else if (name.starts_with("cuda") && isPresent(toolkitDirectory() / "include" / name))
      traits.namesCuda = true;
    else if (const auto header = locate(name, marked[0] == '"', file.path))
      queue(*header, inclusion);
    else // Metalium's, as some hosts of 2024 name it.
      traits.metalium.includesHeaders |= name == "host_api.hpp";
  }

  std::optional<Path> locate(std::string_view name, bool quoted, const Path &includer) const {
    if (quoted && isPresent(includer.parent_path() / name))
      return includer.parent_path() / name;
    for (const auto &folder : includeFolders)
      if (isPresent(folder / name))
        return folder / name;
    return std::nullopt;
  }

  const std::vector<Path> &includeFolders;
  SourceTraits traits;
  std::map<Path, Inclusion> reached;
  std::vector<File> pending;
  /// For each open `#if` of the current file, how surely its lines are compiled.
  std::vector<Inclusion> openConditions;
};

} // namespace

SourceTraits scanSource(const Path &source, const std::vector<Path> &includeFolders) {
  return Scanner(includeFolders).scan(source);
}

} // namespace crosslane::cli
