// The one page that shows findings and profiles. It needs no other file, and no network.
#pragma once

#include "tools/report/Documents.h"

#include <map>

namespace crosslane::reports {

/// The files that a report cites: their paths, by the names that it uses.
using CitedFiles = std::map<std::string, Path>;

/// The page's script builds all that it shows from the data, to which this adds the files' lines.
std::string pageOf(Json data, const CitedFiles &files);

std::string pageOfFindings(const std::vector<Problem> &problems,
                           const std::vector<std::string> &command);

} // namespace crosslane::reports
