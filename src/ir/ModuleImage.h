// What the driver API and HIP's module API load: a container, or text that ends with a null and
// carries containers in comments, since programs treat PTX as a string.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace crosslane {

/// A line of PTX.
std::string containerAsComment(std::string_view container);

/// Whether it starts as a container does, and so is no text.
bool isBinaryImage(const void *image);

/// Empty for another toolkit's image. Throws ContainerError.
std::vector<std::string> containersInImage(const void *image);

} // namespace crosslane
