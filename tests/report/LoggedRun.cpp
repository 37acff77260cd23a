#include "report/LoggedRun.h"

namespace crosslane::cli {

LoggedRun::LoggedRun() {
  write("emit", "#!/bin/sh\n{ echo {}; cat \"$1\"; } >>\"$CROSSLANE_CHECK/findings.jsonl\"\n");
  permissions(folder() / "emit", std::filesystem::perms::owner_all);
  write("sum.cu", "  tile[t] = in[i];\n  if (t < 32)\n    tile[t] += tile[t + 32];\n");
}

void LoggedRun::stage(const Path &name, const std::vector<Finding> &entries) const {
  std::string lines;
  for (const Finding &entry : entries)
    lines += toLogLine(entry) + '\n';
  write(name, lines);
}

Outcome LoggedRun::check(const std::vector<Finding> &entries, const std::string &options) const {
  stage("entries", entries);
  return shell("crosslane check " + options + " ./emit entries");
}

std::string LoggedRun::render(const std::vector<Finding> &entries,
                              const std::string &inputs) const {
  stage("entries", entries);
  return output("crosslane __render run " + inputs + " <entries");
}

findings::Location LoggedRun::at(const std::string &file, uint32_t line, uint32_t column,
                                 const std::string &label) const {
  return {.label = label, .places = {{file, folder(), line, column, "sum"}}};
}

Finding LoggedRun::errorAt(const std::string &file, uint32_t line, uint32_t column) const {
  return {.kind = kind::outOfBounds, .message = "too far", .locations = {at(file, line, column)}};
}

Finding LoggedRun::race() const {
  return {.kind = kind::race,
          .message = "data race on shared memory 'tile[33]'",
          .hint = "call __syncthreads() after line 1",
          .kernel = "reduce<float>",
          .locations = {at("sum.cu", 3, 16, "read by thread (1,0,0)"),
                        at("sum.cu", 1, 11, "written by thread (33,0,0)")},
          .memory = {"shared", "tile", 256, 132}};
}

} // namespace crosslane::cli
