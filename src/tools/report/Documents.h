// The reports that programs read. docs/reports.md describes both.
#pragma once

#include "tools/report/Problem.h"

#include <nlohmann/json.hpp>

namespace crosslane::reports {

using Json = nlohmann::ordered_json;

/// Bytes that are not UTF-8 become replacement characters.
std::string textOf(const Json &value, int indent = -1);

/// JSON pointers to what is needed to merge two documents of one format.
struct Layout {
  /// In the document: its list of problems, and the launcher's ranks that wrote it.
  const char *problems;
  const char *launch;
  /// In each problem.
  const char *identity;
  const char *count;
};

constexpr Layout jsonLayout = {"/findings", "/launch", "/id", "/count"};
Json jsonDocument(const std::vector<Problem> &problems);

constexpr Layout sarifLayout = {"/runs/0/results", "/runs/0/properties/launch",
                                "/fingerprints/crosslaneId~1v1", "/occurrenceCount"};
/// Files within `root` get relative URIs.
Json sarifDocument(const std::vector<Problem> &problems, const Path &root);

} // namespace crosslane::reports
