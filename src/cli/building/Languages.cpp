#include "cli/building/Languages.h"

#include "cli/system/Failure.h"
#include "cli/system/Words.h"

#include <algorithm>

namespace crosslane::cli {
namespace {

struct LanguageRow {
  std::string_view title;
  /// Nothing for a language that is known and not supported.
  std::optional<Language> language;
  std::string_view names;
  std::string_view suffixes;
};

constexpr LanguageRow languageRows[] = {
    {"CUDA", Language::Cuda, "cuda cu", ".cu"},
    {"HIP", Language::Hip, "hip", ".hip"},
    {"C++", Language::Cxx, "c++", ".cpp .cc .cxx .c++ .C"},
    {"C", Language::C, "c", ".c"},
    {"OpenCL", std::nullopt, "opencl cl", ".cl .clcpp"},
    {"Metal", std::nullopt, "metal", ".metal"},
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
    fail("unknown language '{}'; choose cuda, hip, c++ or c", name);
  if (!row->language)
    fail("{} is not supported yet", row->title);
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
    fail("'{}' is {}, which is not supported yet", file.string(), row->title);
  return row->language;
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
  if (personality == Personality::Hipcc)
    return Language::Hip;
  if (personality == Personality::Nvcc && bySuffix == Language::Cxx)
    return Language::Cxx;
  if (isWrittenInHip(traits))
    return Language::Hip;
  return traits.hasDeviceCode ? Language::Cuda : bySuffix;
}

} // namespace crosslane::cli
