// The files that `check` and `profile` read and write.
#pragma once

#include "cli/commands/Program.h"
#include "tools/report/Locator.h"
#include "tools/report/ReportFile.h"

#include <list>

namespace crosslane::cli {

/// Takes options, each with the file that it names, if any. Throws Failure if one would replace
/// code, or two name the same.
std::list<reports::ReportFile>
openReports(const std::vector<std::pair<std::string_view, std::string>> &named);

/// Throws Failure if a report would replace one of the inputs.
void protect(const std::list<reports::ReportFile> &outputs, const std::vector<Path> &inputs);

/// The words of the command line that may name files.
Words givenFiles(const ProgramRequest &request);

reports::RunFiles describeFiles(const Words &given);

} // namespace crosslane::cli
