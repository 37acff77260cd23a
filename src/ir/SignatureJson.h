#pragma once

#include "ir/Signature.h"

#include <string>
#include <string_view>

namespace crosslane {

std::string signatureToJson(const UnitSignature &signature);

/// Unknown keys are ignored, and missing ones take their defaults. Throws ContainerError.
UnitSignature signatureFromJson(std::string_view text);

} // namespace crosslane
