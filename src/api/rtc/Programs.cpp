// NVRTC. hipRTC's names stand for these.
#include "api/rtc/Options.h"
#include "compiler/Compiler.h"
#include "compiler/PtxImage.h"
#include "runtime/Error.h"

#include <algorithm>
#include <array>
#include <fmt/format.h>
#include <nvrtc.h>
#include <utility>

struct _nvrtcProgram {
  std::string name;
  std::string source;
  std::map<std::string, std::string> headers;
  std::vector<std::string> expressions;
  bool isCompiled = false;
  crosslane::SourceBuild build;
  /// Made when it is first asked for.
  std::string ptx;
};

namespace crosslane::rtc {
namespace {

using Program = _nvrtcProgram;

constexpr std::array architectures = {50, 52, 53, 60, 61, 62, 70, 72, 75, 80, 86, 87, 89, 90};
/// It is on no disk.
constexpr std::string_view headerFolder = "/<headers>/";

nvrtcResult with(nvrtcProgram program, auto body) try {
  return program != nullptr ? body(*program) : NVRTC_ERROR_INVALID_PROGRAM;
} catch (const std::bad_alloc &) {
  return NVRTC_ERROR_OUT_OF_MEMORY;
} catch (const std::exception &error) {
  reportError(error.what());
  return NVRTC_ERROR_INTERNAL_ERROR;
}

template <typename Value> nvrtcResult give(Value *place, Value value) {
  if (place == nullptr)
    return NVRTC_ERROR_INVALID_INPUT;
  *place = value;
  return NVRTC_SUCCESS;
}

std::string_view withNull(const std::string &text) { return {text.c_str(), text.size() + 1}; }

std::string_view logOf(Program &program) { return withNull(program.build.diagnostics); }
std::string_view binaryOf(Program &program) { return program.build.output; }

std::string_view ptxOf(Program &program) {
  if (program.ptx.empty() && program.build.succeeded)
    program.ptx = ptxImageOf(program.build.output);
  return withNull(program.ptx);
}

using Result = std::string_view (*)(Program &);

nvrtcResult measure(nvrtcProgram program, Result result, size_t *bytes) {
  return with(program, [&](Program &self) { return give(bytes, result(self).size()); });
}

nvrtcResult copy(nvrtcProgram program, Result result, char *to) {
  return with(program, [&](Program &self) {
    if (to == nullptr)
      return NVRTC_ERROR_INVALID_INPUT;
    std::ranges::copy(result(self), to);
    return NVRTC_SUCCESS;
  });
}

std::string wholeSource(const Program &program, const Request &request) {
  std::string_view own = program.source;
  if (constexpr std::string_view byteOrderMark = "\xef\xbb\xbf"; own.starts_with(byteOrderMark))
    own.remove_prefix(byteOrderMark.size());
  std::string text =
      request.defaultsToDevice ? "#pragma clang force_cuda_host_device begin\n#line 1\n" : "";
  text.append(own).append("\n\n");
  for (size_t index = 0; index < program.expressions.size(); ++index)
    text += fmt::format("__device__ const void *{}{} = (const void *)({});\n", nameExpressionPrefix,
                        index, program.expressions[index]);
  return text;
}

nvrtcResult compile(nvrtcProgram program, Language language, int count,
                    const char *const *options) {
  return with(program, [&](Program &self) {
    const std::span given(options, std::max(count, 0));
    if (count < 0 || (count > 0 && (options == nullptr || std::ranges::count(given, nullptr) != 0)))
      return NVRTC_ERROR_INVALID_INPUT;
    Request request{{.path = self.name,
                     .language = language,
                     .output = SourceOutput::Container,
                     .flags = {language == Language::Hip ? "-D__HIPCC_RTC__" : "-D__CUDACC_RTC__",
                               fmt::format("-I{}", headerFolder)}}};
    self.build = {};
    self.ptx.clear();
    if (const std::string bad = applyOptions(request, given); !bad.empty()) {
      self.build.diagnostics = fmt::format("error: unknown option or bad value: '{}'\n", bad);
      return NVRTC_ERROR_INVALID_OPTION;
    }
    for (const auto &[name, text] : self.headers)
      request.job.files[name.starts_with('/') ? name : std::string(headerFolder) + name] = text;
    request.job.files[self.name] = wholeSource(self, request);
    self.build = loadCompiler().compileSource(request.job);
    self.isCompiled = true;
    return self.build.succeeded ? NVRTC_SUCCESS : NVRTC_ERROR_COMPILATION;
  });
}

} // namespace
} // namespace crosslane::rtc

using namespace crosslane;
using namespace crosslane::rtc;

const char *nvrtcGetErrorString(nvrtcResult result) {
  constexpr std::array names = {"NVRTC_SUCCESS",
                                "NVRTC_ERROR_OUT_OF_MEMORY",
                                "NVRTC_ERROR_PROGRAM_CREATION_FAILURE",
                                "NVRTC_ERROR_INVALID_INPUT",
                                "NVRTC_ERROR_INVALID_PROGRAM",
                                "NVRTC_ERROR_INVALID_OPTION",
                                "NVRTC_ERROR_COMPILATION",
                                "NVRTC_ERROR_BUILTIN_OPERATION_FAILURE",
                                "NVRTC_ERROR_NO_NAME_EXPRESSIONS_AFTER_COMPILATION",
                                "NVRTC_ERROR_NO_LOWERED_NAMES_BEFORE_COMPILATION",
                                "NVRTC_ERROR_NAME_EXPRESSION_NOT_VALID",
                                "NVRTC_ERROR_INTERNAL_ERROR"};
  return result < names.size() ? names[result] : "NVRTC_ERROR unknown";
}

nvrtcResult nvrtcVersion(int *high, int *low) { return std::max(give(high, 12), give(low, 8)); }

nvrtcResult nvrtcGetNumSupportedArchs(int *count) { return give<int>(count, architectures.size()); }

nvrtcResult nvrtcGetSupportedArchs(int *list) {
  if (list == nullptr)
    return NVRTC_ERROR_INVALID_INPUT;
  std::ranges::copy(architectures, list);
  return NVRTC_SUCCESS;
}

nvrtcResult nvrtcCreateProgram(nvrtcProgram *program, const char *source, const char *name,
                               int headerCount, const char *const *headers,
                               const char *const *headerNames) {
  if (program == nullptr)
    return NVRTC_ERROR_INVALID_PROGRAM;
  if (source == nullptr || headerCount < 0 || (headerCount > 0 && (!headers || !headerNames)))
    return NVRTC_ERROR_INVALID_INPUT;
  auto made = std::make_unique<Program>(name != nullptr && *name != '\0' ? name : "default_program",
                                        source);
  for (int index = 0; index < headerCount; ++index) {
    if (headers[index] == nullptr || headerNames[index] == nullptr)
      return NVRTC_ERROR_INVALID_INPUT;
    made->headers[headerNames[index]] = headers[index];
  }
  return give(program, made.release());
}

nvrtcResult nvrtcDestroyProgram(nvrtcProgram *program) {
  if (program == nullptr || *program == nullptr)
    return NVRTC_ERROR_INVALID_PROGRAM;
  delete std::exchange(*program, nullptr);
  return NVRTC_SUCCESS;
}

nvrtcResult nvrtcAddNameExpression(nvrtcProgram program, const char *expression) {
  return with(program, [&](Program &self) {
    if (expression == nullptr || self.isCompiled)
      return expression ? NVRTC_ERROR_NO_NAME_EXPRESSIONS_AFTER_COMPILATION
                        : NVRTC_ERROR_INVALID_INPUT;
    self.expressions.emplace_back(expression);
    return NVRTC_SUCCESS;
  });
}

nvrtcResult nvrtcGetLoweredName(nvrtcProgram program, const char *expression, const char **name) {
  return with(program, [&](Program &self) {
    if (!self.build.succeeded)
      return NVRTC_ERROR_NO_LOWERED_NAMES_BEFORE_COMPILATION;
    const size_t index = std::ranges::find(self.expressions, expression ? expression : "") -
                         self.expressions.begin();
    return index < self.build.loweredNames.size()
               ? give(name, self.build.loweredNames[index].c_str())
               : NVRTC_ERROR_NAME_EXPRESSION_NOT_VALID;
  });
}

nvrtcResult nvrtcCompileProgram(nvrtcProgram program, int optionCount, const char *const *options) {
  return compile(program, Language::Cuda, optionCount, options);
}

nvrtcResult nvrtcCrosslaneCompileHip(nvrtcProgram program, int optionCount,
                                     const char *const *options) {
  return compile(program, Language::Hip, optionCount, options);
}

nvrtcResult nvrtcGetProgramLogSize(nvrtcProgram program, size_t *bytes) {
  return measure(program, logOf, bytes);
}
nvrtcResult nvrtcGetProgramLog(nvrtcProgram program, char *log) {
  return copy(program, logOf, log);
}
nvrtcResult nvrtcGetPTXSize(nvrtcProgram program, size_t *bytes) {
  return measure(program, ptxOf, bytes);
}
nvrtcResult nvrtcGetPTX(nvrtcProgram program, char *text) { return copy(program, ptxOf, text); }
nvrtcResult nvrtcGetCUBINSize(nvrtcProgram program, size_t *bytes) {
  return measure(program, binaryOf, bytes);
}
nvrtcResult nvrtcGetCUBIN(nvrtcProgram program, char *image) {
  return copy(program, binaryOf, image);
}
