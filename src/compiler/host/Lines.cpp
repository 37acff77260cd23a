#include "compiler/host/HostCode.h"

#include <cstdlib>
#include <llvm/DebugInfo/Symbolize/Symbolize.h>
#include <llvm/Demangle/Demangle.h>
#include <llvm/Support/FileSystem.h>
#include <map>
#include <mutex>

using namespace llvm;

namespace crosslane {
namespace {

std::string plainName(const std::string &symbol) {
  if (symbol == DILineInfo::BadString)
    return {};
  ItaniumPartialDemangler demangler;
  // The optimiser's copies of a function have suffixes such as `.cold`.
  std::string mangled = symbol.substr(0, symbol.find('.'));
  if (demangler.partialDemangle(mangled.c_str()) || !demangler.isFunction())
    return mangled;
  const std::unique_ptr<char, decltype(&std::free)> name(
      demangler.getFunctionName(nullptr, nullptr), std::free);
  return name.get();
}

/// Keeps the modules that it has read, until one of them is rebuilt.
class Modules {
public:
  std::optional<DIInliningInfo> locate(const std::string &module, uint64_t address) {
    sys::fs::file_status status;
    if (sys::fs::status(module, status) || !is_regular_file(status))
      return std::nullopt;
    const std::scoped_lock lock(mutex);
    const auto time = status.getLastModificationTime();
    if (const auto known = times.try_emplace(module, time).first; known->second != time) {
      known->second = time;
      symbolizer.flush();
      sourceNames.flush();
    }
    auto frames = expectedToOptional(symbolizer.symbolizeInlinedCode(module, {address}));
    if (frames)
      nameSwiftFunctions(*frames, module, address);
    return frames;
  }

private:
  /// LLVM cannot demangle Swift's symbols, but debug information has the names in the source too.
  void nameSwiftFunctions(DIInliningInfo &frames, const std::string &module, uint64_t address) {
    for (uint32_t index = 0; index < frames.getNumberOfFrames(); ++index) {
      DILineInfo &frame = *frames.getMutableFrame(index);
      if (frame.Line == 0 || !frame.FunctionName.starts_with("$s"))
        continue;
      const auto named = expectedToOptional(sourceNames.symbolizeInlinedCode(module, {address}));
      if (named && index < named->getNumberOfFrames())
        frame.FunctionName = named->getFrame(index).FunctionName;
    }
  }

  std::mutex mutex;
  std::map<std::string, sys::TimePoint<>> times;
  // Calls that the optimiser merged have line 0; the code just before them is the best guess.
  symbolize::LLVMSymbolizer symbolizer{{.SkipLineZero = true, .Demangle = false}};
  symbolize::LLVMSymbolizer sourceNames{{.PrintFunctions = DINameKind::ShortName,
                                         .SkipLineZero = true,
                                         .UseSymbolTable = false,
                                         .Demangle = false}};
};

} // namespace

std::vector<HostLine> locateHostCode(const std::string &module, uint64_t address) {
  static Modules modules;
  const std::optional<DIInliningInfo> frames = modules.locate(module, address);
  std::vector<HostLine> lines;
  for (uint32_t index = 0; frames && index < frames->getNumberOfFrames(); ++index) {
    const DILineInfo &frame = frames->getFrame(index);
    lines.push_back({frame.Line != 0 ? frame.FileName : "", frame.Line, frame.Column,
                     plainName(frame.FunctionName)});
  }
  return lines;
}

} // namespace crosslane
