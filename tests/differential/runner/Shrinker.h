#pragma once

#include "differential/generator/Syntax.h"

#include <functional>
#include <optional>
#include <span>

namespace crosslane::differential {

/// Gives the position of the first source that still shows the failure, if any does.
using FindFailing = std::function<std::optional<size_t>(std::span<const std::string> sources)>;

/// Drops statements, unwraps bodies and simplifies expressions for as long as the failure stays.
/// The program stays deterministic and free of races. At most `batch` sources are tried at once.
Node shrink(Node program, size_t batch, const FindFailing &findFailing);

} // namespace crosslane::differential
