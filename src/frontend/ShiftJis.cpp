#include "frontend/ShiftJis.h"

#include <llvm/Support/JSON.h>

using namespace llvm;

namespace crosslane {
namespace {

bool startsPair(unsigned char byte) {
  return (byte >= 0x81 && byte <= 0x9f) || (byte >= 0xe0 && byte <= 0xfc);
}

/// The line ends with a backslash.
bool endsWithinLetter(StringRef line) {
  if (!line.contains("//") || json::isUTF8(line))
    return false;
  size_t index = 0;
  while (index + 1 < line.size())
    index += startsPair(line[index]) ? 2 : 1;
  return index == line.size();
}

} // namespace

std::unique_ptr<MemoryBuffer> mendShiftJisComments(std::unique_ptr<MemoryBuffer> text) {
  const StringRef original = text->getBuffer();
  std::string mended;
  for (size_t at = 1; (at = original.find('\\', at)) != StringRef::npos; ++at) {
    // Clang lets blanks stand between a backslash and the line's end.
    if (!startsPair(original[at - 1]) || !original.substr(at + 1).ltrim(" \t\r").starts_with('\n'))
      continue;
    if (!endsWithinLetter(original.slice(original.rfind('\n', at) + 1, at + 1)))
      continue;
    if (mended.empty())
      mended = original;
    mended[at] = '?';
  }
  return mended.empty() ? std::move(text)
                        : MemoryBuffer::getMemBufferCopy(mended, text->getBufferIdentifier());
}

} // namespace crosslane
