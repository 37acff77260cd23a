#include "device/tensix/core/Printer.h"

#include "device/tensix/compute/Formats.h"
#include "device/tensix/core/Core.h"
#include "device/tensix/core/PrintSettings.h"
#include "runtime/Error.h"

#include <cstring>
#include <fmt/args.h>
#include <iomanip>

namespace crosslane::tensix {
namespace {

const PrintSettings &printSettings() {
  static const auto &settings = *new PrintSettings(PrintSettings::read());
  return settings;
}

/// A file is emptied when the process first writes to it.
std::FILE *fileAt(const std::string &path) {
  if (path.empty())
    return stdout;
  static std::mutex mutex;
  static auto &files = *new std::map<std::string, std::FILE *>;
  const std::scoped_lock lock(mutex);
  std::FILE *&file = files[path];
  if (!file) {
    std::error_code ignored;
    create_directories(std::filesystem::path(path).parent_path(), ignored);
    file = std::fopen(path.c_str(), "we");
  }
  if (!file) {
    reportError(fmt::format("DPRINT cannot write to '{}', and uses the standard output: {}", path,
                            std::strerror(errno)));
    file = stdout;
  }
  return file;
}

std::string ownFileOf(const Risc &risc) {
  constexpr std::string_view names[] = {"BRISC", "NCRISC", "TRISC0", "TRISC1", "TRISC2"};
  return fmt::format("generated/dprint/device-{}_worker-core-{}-{}_{}.txt",
                     risc.core.launch.chip->id, risc.core.place.x, risc.core.place.y,
                     names[static_cast<size_t>(risc.processor)]);
}

/// Whether it is a value, and not a manipulator.
bool visit(PrintedValue value, const auto &use) {
  switch (value.kind) {
  case Printed::Signed:
    return use(static_cast<int64_t>(value.bits)), true;
  case Printed::Unsigned:
    return use(value.bits), true;
  case Printed::Real:
    return use(static_cast<float>(std::bit_cast<double>(value.bits))), true;
  case Printed::Character:
    return use(static_cast<char>(value.bits)), true;
  case Printed::Text:
    return use(std::string(value.bits ? std::bit_cast<const char *>(value.bits) : "(null)")), true;
  default:
    return false;
  }
}

} // namespace

std::unique_ptr<Printer> Printer::create(const Risc &risc) {
  const PrintSettings &settings = printSettings();
  const Core &core = risc.core;
  const uint32_t chip = core.launch.chip->id;
  if (!settings.shows(chip, core.place, risc.processor))
    return nullptr;
  return std::make_unique<Printer>(settings.hasPrefix && !core.launch.isHostOf2024
                                       ? fmt::format("{}:(x={},y={}):{}: ", chip, core.place.x,
                                                     core.place.y, shortNameOf(risc.processor))
                                       : "",
                                   settings.hasFileForEachRisc ? ownFileOf(risc) : settings.file);
}

void Printer::explainSilence() {
  static std::atomic_flag hasExplained;
  if (!printSettings().isOn && !hasExplained.test() && !hasExplained.test_and_set())
    std::fputs("crosslane: note: a kernel prints; set TT_METAL_DPRINT_CORES=all, or to a core such "
               "as 0,0, to see it\n",
               stderr);
}

Printer::~Printer() {
  if (!stream.view().empty())
    print({Printed::Character, '\n'});
}

void Printer::print(PrintedValue value) {
  if (visit(value, [&](const auto &shown) { stream << shown; }))
    return writeLines();
  const auto number = static_cast<int>(std::min<uint64_t>(value.bits, UINT8_MAX));
  if (value.kind == Printed::Width)
    stream.width(number);
  else if (value.kind == Printed::Precision)
    stream.precision(number);
  else
    stream << (value.kind == Printed::Fixed          ? std::fixed
               : value.kind == Printed::DefaultFloat ? std::defaultfloat
               : value.kind == Printed::Hexadecimal  ? std::hex
               : value.kind == Printed::Octal        ? std::oct
                                                     : std::dec);
}

void Printer::format(const char *format, std::span<const PrintedValue> values) {
  fmt::dynamic_format_arg_store<fmt::format_context> arguments;
  for (const PrintedValue value : values)
    if (!visit(value, [&](const auto &shown) { arguments.push_back(shown); }))
      throw fmt::format_error("a stream's manipulator is no value");
  stream << fmt::vformat(format, arguments);
  writeLines();
}

void Printer::printTile(tt::DataFormat format, std::span<const std::byte> tile, TileRange range,
                        bool endsRows, bool untilizes) {
  for (unsigned row = range.h0; row < std::min<unsigned>(range.h1, tileSide);
       row += std::max<unsigned>(range.hs, 1)) {
    for (unsigned column = range.w0; column < std::min<unsigned>(range.w1, tileSide);
         column += std::max<unsigned>(range.ws, 1)) {
      const unsigned index = untilizes ? indexInTile(row, column) : (row * tileSide) + column;
      stream << (column != range.w0 ? " " : "") << valueInTile(format, tile, index);
    }
    stream << (endsRows ? "\n" : "");
  }
  writeLines();
}

void Printer::writeLines() {
  std::string_view rest = stream.view();
  std::string lines;
  for (size_t end = rest.find('\n'); end != std::string_view::npos; end = rest.find('\n')) {
    lines.append(prefix).append(rest.substr(0, end + 1));
    rest.remove_prefix(end + 1);
  }
  if (lines.empty())
    return;
  stream.str(std::string(rest));
  std::FILE *file = fileAt(path);
  std::fwrite(lines.data(), 1, lines.size(), file);
  std::fflush(file);
}

} // namespace crosslane::tensix
