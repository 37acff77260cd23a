#include "device/mncore/vsm/Annotations.h"

#include <algorithm>
#include <charconv>

namespace crosslane::mncore {
namespace {

constexpr uint32_t mostArguments = 4096;

/// Takes `:NUMBER` off the end. A file's name may have colons too.
std::optional<uint32_t> takeLastNumber(std::string_view &text) {
  const size_t colon = text.rfind(':');
  if (colon == std::string_view::npos)
    return std::nullopt;
  uint32_t value = 0;
  const auto [end, error] = std::from_chars(text.begin() + colon + 1, text.end(), value);
  if (error != std::errc() || end != text.end())
    return std::nullopt;
  text = text.substr(0, colon);
  return value;
}

Place parsePlace(std::string_view text, Context &context) {
  const std::optional<uint32_t> last = takeLastNumber(text);
  if (!last)
    refuse("expected FILE:LINE after 'at'");
  const std::optional<uint32_t> earlier = takeLastNumber(text);
  std::vector<std::string> &files = context.program.files;
  const auto [file, isNew] = context.filesByName.try_emplace(std::string(text), files.size());
  if (isNew)
    files.emplace_back(text);
  return earlier ? Place{file->second, *earlier, *last} : Place{file->second, *last};
}

uint32_t parseNumber(Cursor &cursor, std::string_view what, uint32_t most) {
  Cursor word = cursor.word(what);
  const uint32_t number = word.natural(what, 0, most);
  word.expectEnd();
  return number;
}

uint16_t parseArgument(Cursor &cursor, Context &context) {
  const uint32_t index = parseNumber(cursor, "an argument's index", mostArguments - 1);
  context.program.arguments = std::max(context.program.arguments, index + 1);
  return index;
}

std::vector<std::optional<uint32_t>> parseUses(std::string_view list, const Context &context) {
  std::vector<std::optional<uint32_t>> regions;
  while (!list.empty()) {
    const std::string_view id = list.substr(0, list.find(','));
    list.remove_prefix(std::min(id.size() + 1, list.size()));
    if (const auto found = context.regionsById.find(id); found != context.regionsById.end())
      regions.emplace_back(found->second);
    else if (id == "-")
      regions.emplace_back();
    else
      refuse("no region '{}' is declared", excerptOf(id));
  }
  std::ranges::reverse(regions);
  return regions;
}

} // namespace

void parseDeclaration(std::string_view comment, Context &context) {
  Cursor cursor(comment);
  Region region;
  if (cursor.take("#@l1bm "))
    region.space = Space::L1bm;
  else if (cursor.take("#@l2bm "))
    region.space = Space::L2bm;
  else if (!cursor.take("#@dram "))
    return;
  const std::string_view id = cursor.word("the region's ID").rest();
  if (region.space == Space::Dram) {
    region.argument = parseArgument(cursor, context);
  } else {
    const uint32_t size = longWordsOf(region.space);
    const uint32_t begin = parseNumber(cursor, "the region's address", size);
    region.window = {begin, begin + parseNumber(cursor, "the region's length", size - begin)};
  }
  const std::string rest = fmt::format(" {}", cursor.rest());
  const size_t at = rest.find(" at ");
  region.name = trimmed(std::string_view(rest).substr(0, at));
  if (at != std::string::npos)
    region.allocatedAt = parsePlace(trimmed(std::string_view(rest).substr(at + 4)), context);
  if (!context.regionsById.try_emplace(std::string(id), context.program.regions.size()).second)
    refuse("the region '{}' is declared twice", excerptOf(id));
  context.program.regions.push_back(std::move(region));
}

Annotation parseAnnotation(std::string_view comment, Context &context) {
  Cursor cursor(comment);
  Annotation annotation;
  if (!cursor.take("#@ "))
    return annotation;
  cursor.skipBlanks();
  if (cursor.take("uses "))
    annotation.regions = parseUses(cursor.word(), context);
  if (const bool isHigh = cursor.take("high "); isHigh || cursor.take("low "))
    annotation.scalar = {parseArgument(cursor, context), isHigh};
  if (cursor.take("at "))
    annotation.place = parsePlace(trimmed(cursor.rest()), context);
  return annotation;
}

void assignRegion(FarOperand &operand, Context &context) {
  auto &regions = context.annotation.regions;
  if (regions.empty() || operand.space == Space::Pdm)
    return;
  operand.region = regions.back();
  regions.pop_back();
  if (!operand.region)
    return;
  if (const Region &region = context.program.regions[*operand.region];
      region.space != operand.space)
    refuse("the region '{}' is in {}, but its operand is in {}", excerptOf(region.name),
           nameOf(region.space), nameOf(operand.space));
}

} // namespace crosslane::mncore
