#include "device/tensix/core/PrintSettings.h"

#include "runtime/Error.h"

#include <regex>

namespace crosslane::tensix {
namespace {

std::string setting(const std::string &name) {
  const char *value = std::getenv(("TT_METAL_DPRINT_" + name).c_str());
  std::string text = value ? value : "";
  std::erase(text, ' ');
  return text;
}

/// Calls `take` for each item of a list, with the pattern's groups.
void forEachItem(const std::string &name, const std::string &item, std::string_view examples,
                 const auto &take) {
  const std::string text = setting(name);
  const std::regex pattern("(?:" + item + ")(?:[,+|]|$)");
  std::smatch match;
  for (auto next = text.begin(); next != text.end(); next = match[0].second) {
    if (!std::regex_search(next, text.end(), match, pattern,
                           std::regex_constants::match_continuous))
      throw Error(Fault::InvalidSetting,
                  fmt::format("TT_METAL_DPRINT_{} is '{}', but takes values such as {}", name, text,
                              examples));
    take(match);
  }
}

uint32_t numberIn(const std::ssub_match &digits) { return std::stoul(digits); }

} // namespace

std::string_view shortNameOf(Processor processor) {
  constexpr std::string_view names[] = {"BR", "NC", "TR0", "TR1", "TR2"};
  return names[static_cast<size_t>(processor)];
}

PrintSettings PrintSettings::read() {
  PrintSettings settings{.isOn = !setting("CORES").empty()};
  if (!settings.isOn)
    return settings;
  const std::string place = R"(\(?(\d{1,4}),(\d{1,4})\)?)";
  forEachItem("CORES", "(all|worker)|dispatch|" + place + "(?:-" + place + ")?",
              "all, 0,0, (0,0),(1,0) or (0,0)-(3,3)", [&](const std::smatch &match) {
                const auto corner = [&](size_t x) {
                  return Coordinate{numberIn(match[x]), numberIn(match[x + 1])};
                };
                if (match[1].matched)
                  settings.cores.push_back({{0, 0}, {UINT32_MAX, UINT32_MAX}});
                else if (match[2].matched)
                  settings.cores.emplace_back(corner(2), corner(match[4].matched ? 4 : 2));
              });
  forEachItem("CHIPS", R"(all|(\d{1,4}))", "all or 0,1", [&](const std::smatch &match) {
    if (match[1].matched)
      settings.chips.push_back(numberIn(match[1]));
  });
  forEachItem("RISCVS", R"((BR|NC|TR[012]?|ER[01]?)\*?)", "BR,NC or TR0",
              [&](const std::smatch &match) {
                for (unsigned index = 0; index < processorCount; ++index)
                  if (shortNameOf(static_cast<Processor>(index)).starts_with(match.str(1)))
                    settings.processors.set(index);
              });
  if (setting("RISCVS").empty())
    settings.processors.set();
  const char *file = std::getenv("TT_METAL_DPRINT_FILE");
  settings.file = file ? file : "";
  settings.hasFileForEachRisc = setting("ONE_FILE_PER_RISC") == "1";
  settings.hasPrefix = !settings.hasFileForEachRisc && setting("PREPEND_DEVICE_CORE_RISC") != "0";
  return settings;
}

bool PrintSettings::shows(uint32_t chip, Coordinate core, Processor processor) const {
  const auto holds = [&](const std::pair<Coordinate, Coordinate> &range) {
    return core.x >= range.first.x && core.x <= range.second.x && core.y >= range.first.y &&
           core.y <= range.second.y;
  };
  return std::ranges::any_of(cores, holds) && processors[static_cast<size_t>(processor)] &&
         (chips.empty() || std::ranges::count(chips, chip) != 0);
}

} // namespace crosslane::tensix
