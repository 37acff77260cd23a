#include "cli/system/Words.h"

#include <algorithm>
#include <cctype>

namespace crosslane::cli {

Words split(std::string_view text, std::string_view separators) {
  Words pieces;
  for (size_t start = text.find_first_not_of(separators); start != std::string_view::npos;) {
    const size_t end = text.find_first_of(separators, start);
    pieces.emplace_back(text.substr(start, end - start));
    start = text.find_first_not_of(separators, end);
  }
  return pieces;
}

Words splitQuoted(std::string_view text, std::string_view separators) {
  Words words(1);
  char openQuote = '\0';
  for (size_t at = 0; at < text.size(); ++at) {
    const char letter = text[at];
    if (letter == '\\' && openQuote != '\'' && at + 1 < text.size())
      words.back() += text[++at];
    else if (letter == openQuote)
      openQuote = '\0';
    else if (openQuote == '\0' && (letter == '"' || letter == '\''))
      openQuote = letter;
    else if (openQuote == '\0' && separators.find(letter) != std::string_view::npos)
      words.emplace_back();
    else
      words.back() += letter;
  }
  std::erase(words, "");
  return words;
}

std::string quoteForShell(std::string_view word) {
  const auto isPlain = [](unsigned char letter) {
    return std::isalnum(letter) != 0 ||
           std::string_view("+,-./:=@_").find(static_cast<char>(letter)) != std::string_view::npos;
  };
  if (!word.empty() && std::ranges::all_of(word, isPlain))
    return std::string(word);
  std::string quoted = "'";
  for (const char letter : word)
    quoted += letter == '\'' ? R"('\'')" : std::string(1, letter);
  return quoted + "'";
}

std::string joinForShell(const Words &words) {
  std::string line;
  for (const auto &word : words)
    line += (line.empty() ? "" : " ") + quoteForShell(word);
  return line;
}

} // namespace crosslane::cli
