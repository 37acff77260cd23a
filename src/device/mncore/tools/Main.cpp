// `assemble3` and `gpfn3_package_main`, with the vendor's command lines. The name tells which.
#include "device/mncore/Board.h"
#include "device/mncore/tools/Streams.h"
#include "device/mncore/vsm/Listing.h"

#include <CLI/CLI.hpp>

namespace crosslane::mncore {
namespace {

int assemblerMain(int argc, char **argv) {
  CLI::App app("Checks MN-Core 2 assembly, and lists it for gpfn3_package_main.", "assemble3");
  std::string source;
  std::string output;
  std::string mode = "auto_stride";
  bool checksHazards = true;
  app.add_option("SOURCE_FILE", source, "The VSM; by default, standard input");
  app.add_option("--output-file", output, "Where the listing goes; by default, standard output");
  app.add_option("--instruction-mode", mode, "Only flat allows lists of addresses")
      ->check(CLI::IsMember({"auto_stride", "flat"}));
  app.add_flag("--enable-hazard-checker,!--disable-hazard-checker", checksHazards,
               "Whether a read that comes too soon after a write is an error");
  CLI11_PARSE(app, argc, argv);
  return reportingErrors(app.get_name(), [&] {
    Stream input(source, "r", stdin);
    const std::string listing =
        toListing(input.readAll(), input.name, {mode == "flat", checksHazards});
    Stream(output, "w", stdout).write(listing);
  });
}

int emulatorMain(int argc, char **argv) {
  CLI::App app("Runs the output of assemble3 on Crosslane's model of an MN-Core 2.",
               "gpfn3_package_main");
  std::string source;
  std::string dump;
  std::string initialValue;
  bool isDirty = false;
  app.add_option("-i,LISTING", source, "The listing; by default, standard input");
  app.add_option("-d", dump, "Where `d get` writes; by default, standard error");
  app.add_option("--offchip-memory-init", initialValue, "How DRAM and PDM start")
      ->check(CLI::IsMember({"zero"}));
  app.add_flag("--dirty", isDirty, "Start with noise in the memories below PDM");
  CLI11_PARSE(app, argc, argv);
  return reportingErrors(app.get_name(), [&] {
    Stream input(source, "r", stdin);
    const auto program = loadListing(input.readAll(), input.name);
    Stream dumped(dump, "w", stderr);
    Board board;
    if (isDirty)
      board.scramble(1);
    board.run(*program, {.dump = [&](std::string_view text) { dumped.write(text); }});
  });
}

} // namespace
} // namespace crosslane::mncore

int main(int argc, char **argv) {
  using namespace crosslane::mncore;
  const bool isAssembler = argc > 0 && std::string_view(argv[0]).ends_with("assemble3");
  return (isAssembler ? assemblerMain : emulatorMain)(argc, argv);
}
