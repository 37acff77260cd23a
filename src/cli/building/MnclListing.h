#pragma once

#include "ir/MnclBinary.h"

#include <cstdio>

namespace crosslane::cli {

/// As the vendor's mnclc lists a kernel: between two marks, with `->` before each destination, and
/// with the source's line in a comment.
void printListing(std::FILE *stream, const MnclBinary &binary);

/// To stdout: the kernel's arguments, length and far memory.
void printSummary(const std::string &file, const MnclBinary &binary);

} // namespace crosslane::cli
