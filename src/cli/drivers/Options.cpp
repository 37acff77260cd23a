#include "cli/drivers/Options.h"

#include "cli/system/Failure.h"
#include "cli/system/Process.h"

#include <array>

namespace crosslane::cli {
namespace {

struct Match {
  const Option *option = nullptr;
  std::string name;
  /// Nothing when the word holds no value.
  std::optional<std::string> value;
};

Match matchWhole(const Option &option, const std::string &name, std::string_view body) {
  if (option.takes == Takes::AnyEnding)
    return {};
  if (body == name)
    return {&option, name};
  if (option.takes != Takes::Nothing && body.starts_with(name + '='))
    return {&option, name, std::string(body.substr(name.size() + 1))};
  return {};
}

Match matchStart(const Option &option, const std::string &name, std::string_view body) {
  if (!body.starts_with(name))
    return {};
  if (option.takes == Takes::AnyEnding)
    return {&option, std::string(body)};
  if (option.takes == Takes::JoinedValue)
    return {&option, name, std::string(body.substr(name.size()))};
  return {};
}

Match findFirst(std::span<const OptionTable> tables, std::string_view body, auto matches) {
  for (const auto table : tables)
    for (const auto &option : table)
      for (const auto &name : split(option.names, " "))
        if (Match match = matches(option, name, body); match.option != nullptr)
          return match;
  return {};
}

Match findOption(std::span<const OptionTable> tables, std::string_view word) {
  const bool hasTwoDashes = word.starts_with("--");
  const auto body = word.substr(hasTwoDashes ? 2 : 1);
  Match match = findFirst(tables, body, matchWhole);
  // --lost-option is not -l with the library "ost-option".
  if (match.option == nullptr && !hasTwoDashes)
    match = findFirst(tables, body, matchStart);
  if (match.option == nullptr)
    fail("unknown option '{}'", word);
  return match;
}

Words wordsOfVariable(const char *name) { return splitQuoted(environmentValue(name).value_or("")); }

} // namespace

void applyOptions(Invocation &call, const Words &words, std::span<const OptionTable> tables) {
  for (auto word = words.begin(); word != words.end(); ++word) {
    if (word->starts_with('@') && !isPresent(*word)) {
      readOptionsFile(call, {.value = word->substr(1)});
      continue;
    }
    const bool isStandardInput = *word == "-" && call.request.personality == Personality::Metal;
    if (isStandardInput || !word->starts_with('-')) {
      if (!word->empty())
        call.request.inputs.push_back({.text = *word, .language = call.language});
      continue;
    }
    auto [option, name, value] = findOption(tables, *word);
    if (!value && (option->takes == Takes::Value || option->takes == Takes::JoinedValue)) {
      if (word + 1 == words.end())
        fail("option '{}' needs a value", *word);
      value = *++word;
    }
    option->apply(call, {'-' + name, value.value_or("")});
  }
}

void applyDriverOptions(Invocation &call, const Words &words) {
  // hipcc takes nvcc's options too, so that a CUDA Makefile needs only its compiler changed.
  if (call.request.personality == Personality::Hipcc)
    applyOptions(call, words, std::array{hipccOptions(), hostOptions(), nvccOptions()});
  else if (call.request.personality == Personality::Metal)
    applyOptions(call, words, std::array{metalOptions()});
  else
    applyOptions(call, words, std::array{nvccOptions(), hostOptions()});
}

void hasNoBearing(Invocation & /*call*/, const Given & /*given*/) {}

void refuse(Invocation & /*call*/, const Given &given) {
  fail("option '{}' is not supported yet", given.flag);
}

void addLinkerFlag(Invocation &call, std::string flag) {
  call.request.inputs.push_back({std::move(flag), Input::Kind::LinkerFlag});
}

void readOptionsFile(Invocation &call, const Given &given) {
  constexpr unsigned deepest = 16;
  if (++call.openOptionsFiles > deepest)
    fail("options files nest more than {} deep at '{}'", deepest, given.value);
  std::string text = readFile(given.value);
  if (constexpr std::string_view byteOrderMark = "\xef\xbb\xbf"; text.starts_with(byteOrderMark))
    text.erase(0, byteOrderMark.size());
  applyDriverOptions(call, splitQuoted(text));
  --call.openOptionsFiles;
}

Invocation parseInvocation(Personality personality, const Words &arguments) {
  const bool isNvcc = personality == Personality::Nvcc;
  Invocation call{.request = {.personality = personality}};
  if (personality == Personality::Metal) {
    // Apple's compiler has warnings that Clang lacks.
    call.request.shaderSettings.arguments = {"-Wno-unknown-warning-option"};
    applyDriverOptions(call, arguments);
    return call;
  }
  // Flags written for GCC name warnings that Clang lacks.
  call.request.common.flags = {"-Wno-unknown-warning-option"};
  call.request.common.hostFlags = {isNvcc ? "-O0" : "-O3"};
  if (isNvcc)
    applyDriverOptions(call, wordsOfVariable("NVCC_PREPEND_FLAGS"));
  applyDriverOptions(call, arguments);
  applyDriverOptions(call,
                     wordsOfVariable(isNvcc ? "NVCC_APPEND_FLAGS" : "HIPCC_COMPILE_FLAGS_APPEND"));
  // nvcc's -x holds for the files before it too.
  if (isNvcc)
    for (auto &input : call.request.inputs)
      input.language = call.language;
  return call;
}

} // namespace crosslane::cli
