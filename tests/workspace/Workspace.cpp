#include "workspace/Workspace.h"

#include "cli/system/Process.h"
#include "support/Prefix.h"

#include <fmt/core.h>

namespace crosslane::cli {

Workspace::Workspace() { create_directory(folder()); }

void Workspace::write(const Path &name, std::string_view contents) const {
  create_directories((folder() / name).parent_path());
  writeFile(folder() / name, contents);
}

Outcome Workspace::shell(const std::string &script) const {
  constexpr const char *setUp =
      R"(set -e; unset CROSSLANE_DEVICE; export CUDA_VISIBLE_DEVICES=; cd "$1/work"
    export CROSSLANE_CACHE_DIR="$1/cache" TOOLKIT="$2" PATH="$2/bin:$PATH"
    export CHECKOUT="$3" BUILD_TREE="$4"
    exec </dev/null 2>"$1/stderr"
  )";
  auto [status, out] = runCaptured(
      {"sh", "-c", setUp + script, "sh", root.path(), toolkitDirectory(), CHECKOUT, BUILD_TREE});
  return {status, std::move(out), readFile(root.path() / "stderr")};
}

std::string Workspace::output(const std::string &script) const {
  const Outcome outcome = shell(script);
  EXPECT_EQ(outcome.status, 0) << script << '\n' << outcome.out << outcome.err;
  return outcome.out;
}

std::string Workspace::complaint(const std::string &script) const {
  const Outcome outcome = shell(script);
  EXPECT_NE(outcome.status, 0) << script;
  EXPECT_EQ(outcome.out, "") << script;
  return outcome.err;
}

std::string programPrinting(std::string_view expression, std::string_view prelude) {
  return fmt::format("{}\n#include <stdio.h>\nint main(void) {{ printf(\"%d\", {}); }}\n", prelude,
                     expression);
}

} // namespace crosslane::cli
