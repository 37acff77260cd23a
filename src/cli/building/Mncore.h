// MN-Core's files: MNCL sources, their binaries, and VSM text.
#pragma once

#include "cli/building/BuildRequest.h"
#include "compiler/MnclJobs.h"
#include "ir/MnclBinary.h"

namespace crosslane::cli {

/// Nothing for a file that is not MN-Core's. `language` is the value of `--language`.
std::optional<MncoreFile> recogniseMncoreFile(const std::string &file, std::string_view language,
                                              const Words &includeFolders);

/// Whether the suffix is that of VSM or of a binary.
bool isReadyForMncore(const Path &file);

/// Throws Failure unless the contents are an intact binary of ours. Messages call it `name`.
MnclBinary openMnclBinary(const std::string &name, std::string_view contents);

/// Prints the diagnostics, and the listing if CODEGEN_DUMP_VSM asks. Throws Failure.
SourceBuild compileMncl(const MnclJob &job);

/// The binary of a source, from the cache if nothing has changed; or the file itself, if it is one.
SourceBuild buildMnclBinary(const BuildRequest &request, const MncoreFile &file,
                            const std::string &entry = "");

/// Writes into the folder the binaries of the request's sources, under the names by which the host
/// opens them. Gives every file that was read. Throws Failure sooner than replace a file of
/// another's.
Words provideMnclBinaries(const BuildRequest &request, const MnclUse &host, const Path &folder);

/// The command that runs the request's one file, which has no host. Adds the files that were read.
Words commandWithoutHost(const BuildRequest &request, std::vector<Path> &inputs);

} // namespace crosslane::cli
