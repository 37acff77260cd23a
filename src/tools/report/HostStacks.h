// What a host thread's stack says of the user's code. The first question maps the compiler library.
#pragma once

#include "tools/report/SourceFiles.h"

namespace crosslane::reports {

using Stack = std::vector<findings::HostFrame>;

/// The user's call into Crosslane, then the calls that led to it.
std::vector<Place> placesOfStack(const Stack &stack, SourceFiles &files);

/// Whether the code that called Crosslane looks at the value that it got back. In doubt, it does.
bool readsResult(const Stack &stack);

} // namespace crosslane::reports
