#include "ir/ModuleImage.h"

#include "ir/Container.h"

#include <boost/algorithm/hex.hpp>

namespace crosslane {
namespace {

constexpr std::string_view marker = "// crosslane-container ";

} // namespace

std::string containerAsComment(std::string_view container) {
  std::string line(marker);
  boost::algorithm::hex(container, std::back_inserter(line));
  return line + '\n';
}

bool isBinaryImage(const void *image) { return *static_cast<const char *>(image) == '\x89'; }

std::vector<std::string> containersInImage(const void *image) {
  if (isBinaryImage(image))
    return {std::string(containerAt(image))};
  std::vector<std::string> containers;
  std::string_view text = static_cast<const char *>(image);
  for (size_t start = 0; (start = text.find(marker)) != std::string_view::npos;) {
    text.remove_prefix(start + marker.size());
    try {
      boost::algorithm::unhex(text.substr(0, text.find_first_of("\r\n")),
                              std::back_inserter(containers.emplace_back()));
    } catch (const boost::algorithm::hex_decode_error &) {
      throw ContainerError("the kernels in the PTX's last comment are damaged");
    }
    readContainer(containers.back());
  }
  return containers;
}

} // namespace crosslane
