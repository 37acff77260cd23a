#include "cli/building/Languages.h"

#include "cli/system/Failure.h"
#include "cli/system/Words.h"

#include <algorithm>

namespace crosslane::cli {
namespace {

struct LanguageRow {
  std::string_view title;
  /// Nothing for a language that cannot be compiled into a host object.
  std::optional<Language> language;
  std::string_view names;
  std::string_view suffixes;
  std::string_view whyNot = "not supported yet";
};

constexpr LanguageRow openClRow = {"OpenCL", std::nullopt, "opencl cl", ".cl .clcpp",
                                   "built by its host program, or by `crosslane build`"};

constexpr LanguageRow metalRow = {"Metal", std::nullopt, "metal", ".metal",
                                  "built by `xcrun metal`, or by `crosslane build`"};

constexpr LanguageRow swiftRow = {"Swift", std::nullopt, "swift", ".swift",
                                  "built by `xcrun swiftc`, or by `crosslane build`"};

constexpr LanguageRow languageRows[] = {
    {"CUDA", Language::Cuda, "cuda cu", ".cu"},
    {"HIP", Language::Hip, "hip", ".hip"},
    {"C++", Language::Cxx, "c++", ".cpp .cc .cxx .c++ .C"},
    {"C", Language::C, "c", ".c"},
    openClRow,
    metalRow,
    swiftRow,
    {"MNCL", std::nullopt, "mncl", "", "built by `mnclc`, or by `crosslane build`"},
    {"VSM", std::nullopt, "vsm", ".vsm", "run by `crosslane run`"},
    {"PTX", std::nullopt, "ptx", ".ptx"},
};

constexpr std::string_view headerSuffixes = ".h .hh .hpp .hxx .cuh .inl";

bool lists(std::string_view list, std::string_view word) {
  return std::ranges::count(split(list, " "), word) != 0;
}

const LanguageRow *findRow(std::string_view LanguageRow::*list, std::string_view word) {
  const auto *row = std::ranges::find_if(
      languageRows, [&](const LanguageRow &candidate) { return lists(candidate.*list, word); });
  return row == std::end(languageRows) ? nullptr : row;
}

/// Portable code includes HIP's header under an `#if`, and its other branch is CUDA.
bool isWrittenInHip(const SourceTraits &traits) {
  return traits.hipHeaders == Inclusion::Always ||
         (traits.hipHeaders == Inclusion::UnderCondition && !traits.namesCuda);
}

} // namespace

Language parseLanguage(std::string_view name) {
  const auto *row = findRow(&LanguageRow::names, name);
  if (row == nullptr)
    fail("unknown language '{}'; choose cuda, hip, opencl, metal, swift, mncl, vsm, c++ or c",
         name);
  if (!row->language)
    fail("{} is {}", row->title, row->whyNot);
  return *row->language;
}

std::string_view languageName(Language language) {
  return std::ranges::find(languageRows, language, &LanguageRow::language)->title;
}

std::optional<Language> languageOfSuffix(const Path &file) {
  const auto *row = findRow(&LanguageRow::suffixes, file.extension().native());
  if (row == nullptr)
    return std::nullopt;
  if (!row->language)
    fail("'{}' is {}, which is {}", file.string(), row->title, row->whyNot);
  return row->language;
}

bool namesOpenCl(std::string_view name) { return lists(openClRow.names, name); }

bool hasOpenClSuffix(const Path &file) {
  return lists(openClRow.suffixes, file.extension().native());
}

bool namesMetal(std::string_view name) { return lists(metalRow.names, name); }

bool hasShaderSourceSuffix(const Path &file) {
  return lists(metalRow.suffixes, file.extension().native());
}

bool hasShaderLibrarySuffix(const Path &file) {
  return lists(".air .metallib", file.extension().native());
}

bool namesSwift(std::string_view name) { return lists(swiftRow.names, name); }

bool hasSwiftSuffix(const Path &file) {
  return lists(swiftRow.suffixes, file.extension().native());
}

bool isOpenClStandard(std::string_view standard) {
  return standard.starts_with("CL") || standard.starts_with("cl");
}

bool hasSourceSuffix(const Path &file) {
  const std::string suffix = file.extension();
  return findRow(&LanguageRow::suffixes, suffix) != nullptr || lists(headerSuffixes, suffix);
}

bool hasLinkableSuffix(const Path &file) {
  return lists(".o .obj .lo .a .so", file.extension().native()) ||
         file.filename().native().find(".so.") != std::string::npos;
}

Language chooseLanguage(Language bySuffix, const SourceTraits &traits, Personality personality) {
  if (bySuffix == Language::C || bySuffix == Language::Hip)
    return bySuffix;
  // Plain C++ must not get HIP's headers, since it may have a `float4` of its own.
  const bool isPlain = bySuffix == Language::Cxx && !traits.hasDeviceCode && !traits.namesHip &&
                       !traits.namesCuda && !traits.usesCccl;
  if (personality == Personality::Hipcc)
    return isPlain ? Language::Cxx : Language::Hip;
  if (personality == Personality::Nvcc && bySuffix == Language::Cxx)
    return Language::Cxx;
  if (isWrittenInHip(traits))
    return Language::Hip;
  return traits.hasDeviceCode ? Language::Cuda : bySuffix;
}

} // namespace crosslane::cli
