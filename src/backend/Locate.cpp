#include "backend/CpuBackend.h"

#include <llvm/DebugInfo/DWARF/DWARFContext.h>
#include <llvm/Object/ObjectFile.h>

using namespace llvm;

namespace crosslane {

SourceLine locateInObject(std::string_view object, uint64_t offset) {
  const auto buffer = MemoryBuffer::getMemBufferCopy(object); // For its alignment.
  const auto file = expectedToOptional(object::ObjectFile::createObjectFile(*buffer));
  if (!file)
    return {};
  const auto text = find_if((*file)->sections(), std::mem_fn(&object::SectionRef::isText));
  if (text == (*file)->section_end())
    return {};
  const auto dwarf = DWARFContext::create(**file);
  // Code that the optimiser merged has no line; the code just before it is the best guess.
  constexpr uint64_t searchBytes = 256;
  for (uint64_t back = 0; back <= std::min(offset, searchBytes); ++back) {
    const std::optional<DILineInfo> info = dwarf->getLineInfoForAddress(
        {offset - back, text->getIndex()}, DILineInfoSpecifier::FileLineInfoKind::RelativeFilePath);
    if (info && info->Line != 0)
      return {info->FileName, info->Line};
  }
  return {};
}

} // namespace crosslane
