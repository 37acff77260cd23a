// A program's source comes from memory, so it has no name of its own.
#pragma once

#include <string>

namespace crosslane::opencl {

/// The name to compile the text under. It is `<program>`, which no file has, so that no tool shows
/// the lines of a wrong one. For the checker and the debugger it is `program-HASH.cl`, and the text
/// is saved under that name in the run's folder. But the debugger gets the path of the user's own
/// file, if one is found that holds the text.
std::string publishSource(const std::string &text);

/// Makes a build log read as it does in a plain run.
void hideSourceName(std::string &log, const std::string &name);

} // namespace crosslane::opencl
