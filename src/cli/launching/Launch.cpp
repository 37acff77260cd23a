#include "cli/launching/Launch.h"

#include "cli/launching/NpyFile.h"
#include "cli/system/Failure.h"
#include "cli/system/Process.h"
#include "runtime/SpanLog.h"

#include <charconv>
#include <crosslane/crosslane.hpp>
#include <fmt/ranges.h>
#include <list>
#include <map>
#include <unistd.h>
#include <utility>

namespace crosslane::cli {
namespace {

using api::Argument;
using api::Parameter;

api::Size sizeOf(const std::string &text) {
  std::vector<uint64_t> sides = parseShape(text, "x,");
  if (sides.size() > 3)
    fail("'{}' has more than three dimensions", text);
  sides.resize(3, 1);
  return {static_cast<int64_t>(sides[0]), static_cast<int64_t>(sides[1]),
          static_cast<int64_t>(sides[2])};
}

Words inOrder(const Words &words, const std::vector<Parameter> &parameters,
              const std::string &kernel) {
  std::vector<std::optional<std::string>> values(parameters.size());
  Words unnamed;
  for (const std::string &word : words) {
    const size_t mark = word.find('=');
    const auto named = std::ranges::find(parameters, word.substr(0, mark), &Parameter::name);
    if (mark == std::string::npos || word.find('/') < mark)
      unnamed.push_back(word);
    else if (named == parameters.end())
      fail("'{}' has no parameter '{}'", kernel, word.substr(0, mark));
    else if (std::exchange(values[named - parameters.begin()], word.substr(mark + 1)))
      fail("'{}' is given twice", named->name);
  }
  Words ordered;
  auto next = unnamed.begin();
  for (size_t index = 0; index < values.size(); ++index) {
    if (!values[index] && next == unnamed.end())
      fail("'{}' needs a value for '{}' ({})", kernel, parameters[index].name,
           parameters[index].type);
    ordered.push_back(values[index] ? *values[index] : *next++);
  }
  if (next != unnamed.end())
    fail("'{}' has no parameter left for '{}'", kernel, *next);
  return ordered;
}

template <typename Number> std::optional<Argument> parseAs(std::string_view text) {
  Number number{};
  const auto [end, error] = std::from_chars(text.begin(), text.end(), number);
  return error == std::errc() && end == text.end() ? std::optional(Argument::of(number))
                                                   : std::nullopt;
}

/// The arrays of one launch, and where they go afterwards.
class Arrays {
public:
  Argument argumentFor(const Parameter &parameter, const std::string &word) {
    constexpr std::string_view zerosMark = "zeros:";
    const bool isFresh = word.starts_with(zerosMark);
    const std::string rest = word.substr(isFresh ? zerosMark.size() : 0);
    const size_t mark = isFresh ? rest.find(':') : rest.find(".npy:");
    const size_t length = mark == std::string::npos || isFresh ? mark : mark + 4;
    NpyArray &array =
        isFresh ? makeZeros(parameter, rest.substr(0, length)) : load(rest.substr(0, length));
    if (length != std::string::npos)
      addOutput(parameter, rest.substr(length + 1), array);
    Argument argument = Argument::ofArray(array.data.data(), array.data.size());
    argument.elementBytes = array.elementBytes;
    argument.number = array.type.starts_with('V') ? "" : array.type.c_str();
    return argument;
  }

  void save() const {
    for (const auto &[file, array] : outputs)
      replaceFile(file, npyFileOf(*array));
  }

private:
  NpyArray &makeZeros(const Parameter &parameter, const std::string &size) {
    std::vector<uint64_t> shape = parseShape(size, "x");
    if (parameter.number.empty() || parameter.number == "B2") {
      const size_t bytes = std::max<size_t>(parameter.bytes, 1);
      return made.emplace_back(zeros(fmt::format("V{}", bytes), bytes, shape));
    }
    const size_t bytes = parameter.number[1] - '0';
    if (parameter.bytes != bytes)
      shape.push_back(parameter.bytes / bytes);
    return made.emplace_back(zeros(parameter.number, bytes, shape));
  }

  /// A file that is named twice is one array.
  NpyArray &load(const Path &file) {
    const auto [entry, isNew] = inputs.try_emplace(weakly_canonical(file));
    if (isNew)
      entry->second = readNpy(file);
    return entry->second;
  }

  void addOutput(const Parameter &parameter, const Path &file, const NpyArray &array) {
    if (file.extension() != ".npy")
      fail("the output '{}' for '{}' must end in .npy", file.native(), parameter.name);
    if (access(absolute(file).parent_path().c_str(), W_OK) != 0)
      fail("cannot write to the folder of '{}'", file.native());
    if (outputs.try_emplace(weakly_canonical(file), &array).first->second != &array)
      fail("two arrays would be saved as '{}'", file.native());
  }

  std::map<Path, NpyArray> inputs;
  std::list<NpyArray> made;
  std::map<Path, const NpyArray *> outputs;
};

Argument argumentFor(const Parameter &parameter, const std::string &word, Arrays &arrays) {
  if (word.starts_with("zeros:") || word.find(".npy") != std::string::npos)
    return arrays.argumentFor(parameter, word);
  const std::string text = word == "true" ? "1" : word == "false" ? "0" : word;
  for (const auto parse : {parseAs<int64_t>, parseAs<uint64_t>, parseAs<double>})
    if (const std::optional<Argument> number = parse(text)) {
      const api::Local local{number->integer};
      return parameter.isLocal ? Argument::of(local) : *number;
    }
  fail("'{}' ({}) cannot take '{}'; give a number, IN.npy, IN.npy:OUT.npy or zeros:SHAPE:OUT.npy",
       parameter.name, parameter.type, word);
}

} // namespace

void launchKernel(const LaunchRequest &request) try {
  api::Kernel kernel =
      api::compileFile(request.file, {request.language, request.flags})[request.kernel];
  if (!request.grid.empty() || !request.block.empty())
    kernel = kernel[{sizeOf(request.grid), sizeOf(request.block), request.sharedBytes}];
  const std::vector<Parameter> parameters = kernel.parameters();
  Arrays arrays;
  std::vector<Argument> arguments;
  for (const std::string &word : inOrder(request.arguments, parameters, request.kernel))
    arguments.push_back(argumentFor(parameters[arguments.size()], word, arrays));
  kernel.launch(arguments.data(), arguments.size());
  if (!environmentValue(spans::repeatVariable))
    arrays.save();
} catch (const api::CompileError &error) {
  const std::string_view message = error.what();
  if (!message.ends_with('\n'))
    fail("{}", message);
  std::fputs(error.what(), stderr);
  fail("'{}' did not compile", request.file);
} catch (const api::KernelError &) {
  fail("the kernel failed, so nothing was saved");
} catch (const api::Error &error) {
  fail("{}", error.what());
}

} // namespace crosslane::cli
