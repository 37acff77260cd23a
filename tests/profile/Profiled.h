#pragma once

#include "workspace/Workspace.h"

#include <nlohmann/json.hpp>

namespace crosslane::cli {

class Profiled : public Workspace {
protected:
  using Json = nlohmann::json;

  [[nodiscard]] Json read(const char *name) const { return Json::parse(readFile(folder() / name)); }

  /// The report of a run that must succeed.
  [[nodiscard]] Json profile(const std::string &arguments) const {
    output("crosslane profile --json report.json " + arguments + " 2>summary");
    return read("report.json");
  }

  /// Null if no row has that name.
  static Json named(const Json &rows, const std::string &name) {
    for (const Json &row : rows)
      if (row["name"] == name)
        return row;
    return nullptr;
  }
};

} // namespace crosslane::cli
