#pragma once

#include "tools/findings/Finding.h"
#include "workspace/Workspace.h"

namespace crosslane::cli {

using findings::Finding;
using testing::EndsWith;
using testing::StartsWith;
namespace kind = findings::kind;

/// A workspace in which a script stands in for a checked process: `./emit NAME` logs a start, and
/// then the entries that `stage` stored under that name.
class LoggedRun : public Workspace {
protected:
  LoggedRun();

  void stage(const Path &name, const std::vector<Finding> &entries) const;

  /// Runs `crosslane check OPTIONS` on a program that logs the entries.
  [[nodiscard]] Outcome check(const std::vector<Finding> &entries,
                              const std::string &options = "") const;

  /// What `crosslane __render` makes of the entries, with `run` as the run's folder.
  [[nodiscard]] std::string render(const std::vector<Finding> &entries,
                                   const std::string &inputs = "") const;

  [[nodiscard]] findings::Location at(const std::string &file, uint32_t line, uint32_t column,
                                      const std::string &label = "here") const;

  /// An out-of-bounds error.
  [[nodiscard]] Finding errorAt(const std::string &file, uint32_t line, uint32_t column = 1) const;

  /// Between lines 3 and 1 of `sum.cu`, which every workspace has.
  [[nodiscard]] Finding race() const;
};

} // namespace crosslane::cli
