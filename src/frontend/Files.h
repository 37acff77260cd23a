#pragma once

#include <llvm/Support/VirtualFileSystem.h>

#include <map>
#include <set>

namespace crosslane {

/// The files that Clang sees: `embedded`, as if in the working directory, and then the disk's.
/// Paths that neither has are added to `absent`. Both must outlive the result.
llvm::IntrusiveRefCntPtr<llvm::vfs::FileSystem>
createFileSystem(const std::map<std::string, std::string_view> &embedded,
                 std::set<std::string> &absent);

} // namespace crosslane
