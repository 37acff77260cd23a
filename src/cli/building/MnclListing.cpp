// device/mncore/vsm/Assembler.h describes the comments that these read.
#include "cli/building/MnclListing.h"

#include "cli/system/Words.h"

#include <fmt/format.h>
#include <map>

namespace crosslane::cli {
namespace {

struct Line {
  std::string statement;
  /// The words of its comment, up to the place.
  Words notes;
  std::string place;

  [[nodiscard]] bool declaresRegion() const { return statement.empty() && notes.size() >= 4; }
  [[nodiscard]] bool isPrint() const { return statement.starts_with("d "); }
};

void forEachLine(const MnclBinary &binary, auto visit) {
  for (const std::string &text : split(binary.vsm, "\n")) {
    const size_t comment = std::min(text.find("#@"), text.size());
    const size_t place = std::min(text.find(" at ", comment), text.size());
    visit(Line{text.substr(0, comment == 0 || comment == text.size() ? comment : comment - 1),
               split(text.substr(comment, place - comment), " ,"),
               text.substr(std::min(place + 4, text.size()))});
  }
}

std::string withArrow(std::string statement) {
  return statement.insert(statement.rfind(' ', statement.find(';')) + 1, "-> ");
}

} // namespace

void printListing(std::FILE *stream, const MnclBinary &binary) {
  std::string listing = "# === Dump vsm start ===\n";
  std::map<std::string, std::string> regionNames;
  forEachLine(binary, [&](const Line &line) {
    const Words &notes = line.notes;
    if (line.declaresRegion()) {
      regionNames[notes[1]] = notes.back();
      return;
    }
    if (line.place.empty()) {
      listing += line.statement + '\n';
      return;
    }
    Words names;
    for (size_t at = 2; at < notes.size(); ++at)
      if (notes[1] == "uses")
        names.push_back(regionNames[notes[at]]);
      else if (const size_t index = std::stoul(notes[at]); index < binary.kernel.arguments.size())
        names.push_back(notes[1] + " word of " + binary.kernel.arguments[index].name);
    listing += fmt::format("{:<44} # {}{}\n",
                           line.isPrint() ? line.statement : withArrow(line.statement), line.place,
                           names.empty() ? "" : fmt::format(" ({})", fmt::join(names, " to ")));
  });
  std::fputs((listing + "# === Dump vsm end ===\n").c_str(), stream);
}

void printSummary(const std::string &file, const MnclBinary &binary) {
  const auto printField = [](std::string_view label, std::string_view text) {
    fmt::print("  {:<11}{}\n", label, text);
  };
  const KernelSignature &kernel = binary.kernel;
  fmt::print("{}: MN-Core 2\n\nkernel {}\n", file, kernel.name);
  printField("source", fmt::format("{}:{}", kernel.file, kernel.line));
  for (const ArgumentSignature &argument : kernel.arguments)
    printField("argument",
               argument.typeName + (argument.typeName.ends_with('*') ? "" : " ") + argument.name);
  size_t steps = 0;
  size_t idle = 0;
  size_t moves = 0;
  forEachLine(binary, [&](const Line &line) {
    if (line.declaresRegion() && line.notes[0] != "#@dram")
      printField(
          line.notes[0] == "#@l2bm" ? "L2BM" : "L1BM",
          fmt::format("{} ({} long words at {})", line.notes.back(), line.notes[3], line.notes[2]));
    else if (line.statement.starts_with("nop"))
      idle += line.statement.starts_with("nop/") ? std::stoul(line.statement.substr(4)) : 1;
    else if (!line.statement.empty() && !line.isPrint())
      ++(line.statement.starts_with("mv") ? moves : steps);
  });
  printField("code", fmt::format("{} steps, of which {} wait, and {} MV instructions", steps + idle,
                                 idle, moves));
}

} // namespace crosslane::cli
