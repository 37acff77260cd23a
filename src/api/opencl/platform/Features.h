// The compiler's lists of features, in the forms that queries return.
#pragma once

#include "api/opencl/base/Api.h"
#include "compiler/OpenClFeatures.h"

#include <span>
#include <string>
#include <vector>

namespace crosslane::opencl {

using NameVersions = std::vector<cl_name_version>;

NameVersions nameVersionsOf(std::span<const OpenClFeature> features);

NameVersions extensionVersions();
/// With spaces between them.
std::string extensionNames();

} // namespace crosslane::opencl
