#include "tools/report/Printable.h"

#include <algorithm>
#include <clocale>
#include <cwchar>
#include <fmt/format.h>
#include <vector>

namespace crosslane::reports {
namespace {

/// One character as it is shown.
struct Glyph {
  size_t offset = 0;
  std::string text;
  size_t cells = 0;
};

/// Makes this thread decode UTF-8 for a while, whatever the user's locale.
class Utf8Locale {
public:
  Utf8Locale() {
    static const locale_t utf8 = newlocale(LC_CTYPE_MASK, "C.UTF-8", nullptr);
    previous = uselocale(utf8);
  }
  ~Utf8Locale() { uselocale(previous); }
  Utf8Locale(const Utf8Locale &) = delete;
  Utf8Locale &operator=(const Utf8Locale &) = delete;

private:
  locale_t previous;
};

/// These would reorder the text that follows them.
bool setsDirection(wchar_t letter) {
  return (letter >= 0x202A && letter <= 0x202E) || (letter >= 0x2066 && letter <= 0x2069);
}

Glyph escape(size_t offset, const std::string &text) { return {offset, text, text.size()}; }

std::vector<Glyph> glyphsOf(std::string_view text) {
  constexpr size_t tabStop = 8;
  const Utf8Locale locale;
  std::vector<Glyph> glyphs;
  for (size_t at = 0, cells = 0; at < text.size(); cells += glyphs.back().cells) {
    wchar_t letter = 0;
    std::mbstate_t state{};
    size_t bytes = std::mbrtowc(&letter, &text[at], text.size() - at, &state);
    if (bytes == 0 || bytes > text.size() - at) {
      bytes = 1;
      glyphs.push_back(escape(at, fmt::format("<{:02X}>", static_cast<uint8_t>(text[at]))));
    } else if (letter == '\t') {
      glyphs.push_back(escape(at, std::string(tabStop - cells % tabStop, ' ')));
    } else if (const int width = wcwidth(letter); width < 0 || setsDirection(letter)) {
      glyphs.push_back(escape(at, fmt::format("<U+{:04X}>", static_cast<uint32_t>(letter))));
    } else {
      glyphs.push_back({at, std::string(text.substr(at, bytes)), static_cast<size_t>(width)});
    }
    at += bytes;
  }
  return glyphs;
}

} // namespace

std::string printable(std::string_view text) {
  std::string shown;
  for (const Glyph &glyph : glyphsOf(text))
    shown += glyph.text;
  return shown;
}

Excerpt excerptOf(std::string_view line, uint32_t column) {
  constexpr size_t mostGlyphs = 160;
  constexpr size_t lead = 40;
  constexpr std::string_view cut = "...";
  const size_t offset = column != 0 ? column - 1 : line.find_first_not_of(" \t");
  const std::vector<Glyph> glyphs = glyphsOf(line);
  const size_t caret =
      std::ranges::lower_bound(glyphs, offset, {}, &Glyph::offset) - glyphs.begin();
  const bool isLong = glyphs.size() > mostGlyphs;
  const size_t first = isLong && caret > lead ? caret - lead : 0;
  const size_t end = isLong ? std::min(glyphs.size(), caret + lead) : glyphs.size();

  Excerpt excerpt;
  if (first != 0)
    excerpt = {std::string(cut), cut.size()};
  for (size_t index = first; index < end; ++index) {
    excerpt.text += glyphs[index].text;
    excerpt.indent += index < caret ? glyphs[index].cells : 0;
  }
  if (end != glyphs.size())
    excerpt.text += cut;
  return excerpt;
}

} // namespace crosslane::reports
