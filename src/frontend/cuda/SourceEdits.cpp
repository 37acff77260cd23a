#include "frontend/cuda/SourceEdits.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/Support/MemoryBuffer.h>

namespace crosslane {

bool applyEdits(const std::set<SourceEdit> &edits, RepairedFiles &files) {
  // From the end of each file, so that the offsets still to come stay right.
  for (const SourceEdit &edit : llvm::reverse(edits)) {
    if (!files.contains(edit.path)) {
      const auto file = llvm::MemoryBuffer::getFile(edit.path);
      if (!file)
        return false;
      files[edit.path] = (*file)->getBuffer();
    }
    std::string &text = files[edit.path];
    if (edit.offset > text.size())
      return false;
    text.replace(edit.offset, edit.length, edit.text);
  }
  return true;
}

} // namespace crosslane
