// The names of OpenCL sources, which programs pass as text.
#pragma once

#include "support/Cache.h"

namespace crosslane {

/// What users see when no file of theirs is known to hold the text.
constexpr std::string_view unnamedSource = "<program>";

/// In the folder of a debugged run: the program's files, each path ended by a null character.
constexpr std::string_view debugInputsName = "debug-inputs";

/// The text's file in the folder of a checked run, and its name in debug information.
inline std::string savedSourceName(std::string_view text) {
  constexpr size_t digits = 16;
  return "program-" + CacheKey().add(text).text().substr(0, digits) + ".cl";
}

} // namespace crosslane
