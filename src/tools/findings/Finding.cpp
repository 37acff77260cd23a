#include "tools/findings/Finding.h"

#include <nlohmann/json.hpp>

namespace crosslane::findings {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(SourcePlace, file, directory, line, column,
                                                function)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(HostFrame, module, address, isReturnAddress)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(Location, label, places, stack, thread, block,
                                                identifies)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(Memory, space, name, bytes, offset)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(Finding, kind, severity, message, hint, kernel,
                                                locations, memory, count, process, ifRead,
                                                returnsError, hostThread)

std::string toLogLine(const Finding &finding) {
  return nlohmann::json(finding).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
}

Finding fromLogLine(std::string_view line) { return nlohmann::json::parse(line); }

} // namespace crosslane::findings
