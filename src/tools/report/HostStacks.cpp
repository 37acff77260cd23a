#include "tools/report/HostStacks.h"

#include "compiler/Compiler.h"

#include <algorithm>
#include <fmt/format.h>
#include <fnmatch.h>

namespace crosslane::reports {
namespace {

using findings::HostFrame;

bool matches(const char *glob, const std::string &text) {
  return fnmatch(glob, text.c_str(), 0) == 0;
}

/// A sanitizer stands between us and `backtrace`.
bool isOurs(const HostFrame &frame) {
  const std::string name = Path(frame.module).filename();
  return name.starts_with("libcrosslane") || name.starts_with("libOpenCL.so") ||
         name.starts_with("libclang_rt.") || name.starts_with("libasan.") ||
         name.starts_with("libtsan.");
}

std::vector<HostLine> linesOf(const HostFrame &frame) {
  // A return address may belong to the line after the call.
  auto lines =
      loadCompiler().locateHostCode(frame.module, frame.address - (frame.isReturnAddress ? 1 : 0));
  if (lines.empty())
    lines.emplace_back();
  return lines;
}

/// One of the C++ overloads in our headers, which return what the plain call does.
bool isOverload(const HostLine &line) {
  if (line.line != 0)
    return matches("*/include/crosslane/host/*", line.file);
  return matches("cuda[A-Z]*<*", line.function) || matches("hip[A-Z]*<*", line.function);
}

/// Code that the user's compiler put into the user's module, but that the user did not write.
bool isGlue(const HostLine &line) {
  if (isOverload(line) || matches("*__device_stub__*", line.function))
    return true;
  if (line.line != 0)
    return isSystemFile(line.file);
  // The last is how Swift's symbols start in the module Metal.
  return std::ranges::any_of(std::array{"cl::", "std::", "MTL::", "NS::", "$s5Metal"},
                             [&](const char *space) { return line.function.starts_with(space); });
}

Place placeOf(const HostFrame &frame, const HostLine &line, SourceFiles &files) {
  Place place;
  if (line.line != 0) {
    place = files.placeIn(absolute(Path(line.file)), line.line, line.column);
  } else {
    place.file = fmt::format("{}+{:#x}", Path(frame.module).filename().native(), frame.address);
    place.lacksLineTable = !isSystemFile(frame.module);
  }
  place.function = line.function;
  return place;
}

} // namespace

std::vector<Place> placesOfStack(const Stack &stack, SourceFiles &files) {
  std::vector<Place> places;
  std::vector<Place> inSystemLibrary;
  for (const HostFrame &frame : stack) {
    if (isOurs(frame))
      continue;
    if (isSystemFile(frame.module)) {
      if (inSystemLibrary.empty())
        inSystemLibrary = {placeOf(frame, {}, files)};
      continue;
    }
    for (const HostLine &line : linesOf(frame))
      if (!isGlue(line))
        places.push_back(placeOf(frame, line, files));
    if (!places.empty() && places.back().function == "main")
      break;
  }
  // Behind a system library there is either the user's source or an interpreter's insides.
  const bool showsSource = !places.empty() && places.front().text;
  const auto caller = std::ranges::find_if_not(stack, isOurs);
  const bool libraryCalled = caller != stack.end() && isSystemFile(caller->module);
  return places.empty() || (libraryCalled && !showsSource) ? inSystemLibrary : places;
}

bool readsResult(const Stack &stack) {
  for (const HostFrame &frame : stack) {
    if (isOurs(frame) || isOverload(linesOf(frame).back()))
      continue;
    const ResultUse use = loadCompiler().traceResult(frame.module, frame.address);
    if (use != ResultUse::PassedOn)
      return use == ResultUse::Read;
  }
  return true;
}

} // namespace crosslane::reports
