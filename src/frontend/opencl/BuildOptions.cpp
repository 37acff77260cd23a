#include "frontend/opencl/BuildOptions.h"

#include <llvm/ADT/StringExtras.h>

using namespace llvm;

namespace crosslane {
namespace {

constexpr LanguageStandard cxx2021 = {"CLC++2021", 300, true};
constexpr LanguageStandard standards[] = {
    {"CL1.0", 100}, {"CL1.1", 110},       {"CL1.2", 120},          {"CL2.0", 200},
    {"CL3.0", 300}, {"CLC++", 200, true}, {"CLC++1.0", 200, true}, cxx2021,
};

/// One option as the program gave it.
struct Given {
  BuildOptions &options;
  StringRef name;
  StringRef value;
};

/// False if the value is wrong.
using Action = bool (*)(const Given &);

bool ignore(const Given &) { return true; }

template <bool BuildOptions::*flag> bool set(const Given &given) {
  given.options.*flag = true;
  return true;
}

bool forward(const Given &given) {
  given.options.forClang.push_back((given.name + given.value).str());
  return true;
}

bool forwardApart(const Given &given) {
  append(given.options.forClang, {given.name.str(), given.value.str()});
  return true;
}

bool chooseStandard(const Given &given) {
  const LanguageStandard *found = find_if(standards, [&](const LanguageStandard &row) {
    return given.value.equals_insensitive(row.name);
  });
  if (found == std::end(standards))
    return false;
  given.options.standard = *found;
  return true;
}

bool chooseLanguage(const Given &given) {
  given.options.staticCxx = given.value == "clc++";
  return given.options.staticCxx || given.value == "cl" || given.value == "clc";
}

bool allowUnsafeMath(const Given &given) {
  given.options.unsafeMath = given.options.flushDenormals = true;
  return true;
}

bool relaxMath(const Given &given) {
  given.options.forClang.emplace_back("-D__FAST_RELAXED_MATH__=1");
  given.options.finiteMath = true;
  return allowUnsafeMath(given);
}

enum Form : uint8_t {
  Flag,
  /// The rest of the word is the value.
  Prefix,
  /// The rest of the word is the value, or else the next word is.
  Valued,
};

enum Stages : uint8_t { Compiler, Linker, Both };

struct Option {
  StringLiteral name;
  Form form;
  Stages stages;
  Action action;
};

constexpr Option table[] = {
    {"-D", Valued, Compiler, forwardApart},
    {"-I", Valued, Compiler, forwardApart},
    {"-cl-std=", Prefix, Compiler, chooseStandard},
    {"-cl-single-precision-constant", Flag, Compiler, forward},
    {"-cl-uniform-work-group-size", Flag, Compiler, set<&BuildOptions::uniformGroups>},
    {"-cl-denorms-are-zero", Flag, Both, set<&BuildOptions::flushDenormals>},
    {"-cl-unsafe-math-optimizations", Flag, Both, allowUnsafeMath},
    {"-cl-finite-math-only", Flag, Both, set<&BuildOptions::finiteMath>},
    {"-cl-fast-relaxed-math", Flag, Both, relaxMath},
    {"-w", Flag, Both, forward},
    {"-W", Prefix, Both, forward},
    {"-create-library", Flag, Linker, set<&BuildOptions::createLibrary>},
    {"-enable-link-options", Flag, Linker, set<&BuildOptions::enableLinkOptions>},

    // These ask for what every build does.
    {"-cl-fp32-correctly-rounded-divide-sqrt", Flag, Both, ignore},
    {"-cl-kernel-arg-info", Flag, Both, ignore},
    {"-cl-mad-enable", Flag, Both, ignore},
    {"-g", Flag, Both, ignore},
    // These allow what no build does.
    {"-cl-no-signed-zeros", Flag, Both, ignore},
    {"-cl-no-signed-zeroes", Flag, Both, ignore}, // As OpenCL 1.2 spells it for the linker.
    {"-cl-no-subgroup-ifp", Flag, Both, ignore},
    {"-cl-strict-aliasing", Flag, Both, ignore},
    // Stored code is never optimised; the device decides how it runs.
    {"-cl-opt-disable", Flag, Both, ignore},

    // From here on, what vendors have added.
    {"-x", Valued, Compiler, chooseLanguage},
    {"-U", Valued, Compiler, forwardApart},
    {"-include", Valued, Compiler, forwardApart},
    {"-O", Prefix, Both, ignore},
    {"-g0", Flag, Both, ignore},
    {"-gline-tables-only", Flag, Both, ignore},
    {"-cl-nv-maxrregcount", Valued, Both, ignore},
    {"-cl-nv-opt-level", Valued, Both, ignore},
    {"-cl-nv-", Prefix, Both, ignore},
    {"-nv-line-info", Flag, Both, ignore},
    {"-cl-intel-", Prefix, Both, ignore},
    {"-fbin-", Prefix, Both, ignore},
    {"-fno-bin-", Prefix, Both, ignore},
    {"-fno-alias", Flag, Both, ignore},
    {"-save-temps", Prefix, Both, ignore},
    {"-legacy", Flag, Both, ignore},
};

/// Takes one word from the front. Double quotes hold spaces together anywhere, but single ones
/// only around a whole word or path, so that `-DC='a'` defines a character.
Expected<std::string> takeWord(StringRef &text) {
  std::string word;
  char quote = '\0';
  for (; !text.empty() && (quote || !isSpace(text.front())); text = text.drop_front()) {
    const char letter = text.front();
    if (text.starts_with("\\\"") || text.starts_with("\\ ")) {
      text = text.drop_front();
      word += text.front();
    } else if (quote && letter == quote) {
      quote = '\0';
    } else if (!quote && (letter == '"' || (letter == '\'' && (word.empty() || word == "-I")))) {
      quote = letter;
    } else {
      word += letter;
    }
  }
  text = text.ltrim();
  if (quote)
    return createStringError("a quotation mark is not closed in the option '" + word + "'");
  return word;
}

Error takeOption(StringRef &text, BuildStage stage, BuildOptions &options) {
  std::string word;
  if (Error error = takeWord(text).moveInto(word))
    return error;
  const Option *option = find_if(table, [&](const Option &row) {
    return row.form == Flag ? word == row.name : word.starts_with(row.name);
  });
  if (option == std::end(table))
    return createStringError("unknown option '" + word + "'");
  const bool linking = stage == BuildStage::Linking;
  if (option->stages == (linking ? Compiler : Linker))
    return createStringError("'" + word + "' is not an option of the " +
                             (linking ? "linker" : "compiler"));

  std::string value = word.substr(option->name.size());
  if (option->form == Valued && value.empty()) {
    if (Error error = takeWord(text).moveInto(value))
      return error;
    if (value.empty())
      return createStringError("the option '" + word + "' needs a value");
  }
  if (!option->action({options, option->name, value}))
    return createStringError("the option '" + option->name + "' cannot be '" + value + "'");
  return Error::success();
}

} // namespace

Expected<BuildOptions> parseBuildOptions(StringRef text, BuildStage stage) {
  BuildOptions options;
  for (text = text.ltrim(); !text.empty();)
    if (Error error = takeOption(text, stage, options))
      return error;
  if (options.enableLinkOptions && !options.createLibrary)
    return createStringError("the option '-enable-link-options' needs '-create-library'");
  options.uniformGroups |= options.standard.version < 200;
  if (options.staticCxx && !options.standard.isCxx)
    options.standard = cxx2021;
  return options;
}

} // namespace crosslane
