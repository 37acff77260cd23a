#include "cli/drivers/AppleFlags.h"

#include "cli/system/Failure.h"
#include "cli/system/Files.h"
#include "support/Prefix.h"

#include <algorithm>

namespace crosslane::cli {
namespace {

constexpr std::string_view providedFrameworks[] = {"Metal", "Foundation"};

/// Compute programs link these by habit, or because macOS finds no default device without one.
constexpr std::string_view idleFrameworks[] = {"CoreFoundation", "CoreGraphics", "QuartzCore",
                                               "MetalKit",       "AppKit",       "Cocoa",
                                               "IOKit",          "IOSurface"};

/// By their starts. libc++ is the Mac's own C++ library, so the system's takes its place.
constexpr std::string_view idleFlags[] = {
    "-mmacosx-version-min=", "-mmacos-version-min=", "-fobjc-arc",
    "-fno-objc-arc",         "-stdlib=libc++",       "-lobjc"};

bool choosesAppleSystem(const std::string &flag, const std::string &value) {
  if (flag == "-isysroot" || flag == "--sysroot" || flag == "-sdk")
    return isSameFile(value, toolkitDirectory());
  if (flag == "-target" || flag == "--target")
    return value.find("-apple-") != std::string::npos;
  return flag == "-arch";
}

void noteFramework(PortableFlags &portable, const std::string &name) {
  if (std::ranges::count(providedFrameworks, name) != 0)
    portable.linksMetal = true;
  else if (std::ranges::count(idleFrameworks, name) == 0)
    report("warning", fmt::format("the framework {} is not supported; linking without it", name));
}

} // namespace

PortableFlags removeAppleFlags(const Words &arguments) {
  PortableFlags portable;
  for (auto word = arguments.begin(); word != arguments.end(); ++word) {
    const bool isLast = word + 1 == arguments.end();
    const size_t equals = word->find('=');
    const auto isStart = [&](std::string_view start) { return word->starts_with(start); };
    if (*word == "-framework" || *word == "-weak_framework") {
      if (isLast)
        fail("option '{}' needs a value", *word);
      noteFramework(portable, *++word);
    } else if (constexpr std::string_view joined = "-Wl,-framework,"; isStart(joined)) {
      noteFramework(portable, word->substr(joined.size()));
    } else if (!isLast && choosesAppleSystem(*word, word[1])) {
      ++word;
    } else if (std::ranges::none_of(idleFlags, isStart) &&
               (equals == std::string::npos ||
                !choosesAppleSystem(word->substr(0, equals), word->substr(equals + 1)))) {
      portable.words.push_back(*word);
    }
  }
  return portable;
}

} // namespace crosslane::cli
