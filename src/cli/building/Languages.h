#pragma once

#include "cli/building/SourceScan.h"
#include "compiler/SourceJobs.h"

namespace crosslane::cli {

/// Whose habits decide what a suffix means.
enum class Personality : uint8_t { Crosslane, Nvcc, Hipcc, Metal };

/// Reads the value of `--language` or `-x`. Throws Failure.
Language parseLanguage(std::string_view name);

std::string_view languageName(Language language);

/// Nothing for a file that is not a source. Throws Failure for a language that we lack.
std::optional<Language> languageOfSuffix(const Path &file);

/// Whether the value of `--language` is OpenCL's, which is no Language: it has no host code.
bool namesOpenCl(std::string_view name);

bool hasOpenClSuffix(const Path &file);

/// Whether the value of `--language` is Metal's.
bool namesMetal(std::string_view name);

bool hasShaderSourceSuffix(const Path &file);

/// Whether the file is named as compiled Metal shaders are.
bool hasShaderLibrarySuffix(const Path &file);

/// Whether the value of `--language` is Swift's, which the user's own compiler builds.
bool namesSwift(std::string_view name);

bool hasSwiftSuffix(const Path &file);

/// Whether the value of `-std=` is such as CL2.0 or clc++.
bool isOpenClStandard(std::string_view standard);

/// Whether the file is named as a source or a header is.
bool hasSourceSuffix(const Path &file);

/// Whether the file is named as an object or a library is.
bool hasLinkableSuffix(const Path &file);

/// The language of a source, given the one that its suffix suggests.
Language chooseLanguage(Language bySuffix, const SourceTraits &traits, Personality personality);

inline bool hasKernels(Language language) {
  return language == Language::Cuda || language == Language::Hip;
}

} // namespace crosslane::cli
