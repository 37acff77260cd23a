#include "frontend/opencl/OpenClArguments.h"

#include "compiler/OpenClFeatures.h"
#include "frontend/opencl/Prelude.h"
#include "support/Prefix.h"

namespace crosslane {
namespace {

Arguments macroArguments() {
  return {"-D__CROSSLANE__=1", "-D__CROSSLANE_WARP_SIZE__=32", "-D__OPENCL_VERSION__=300",
          "-D__IMAGE_SUPPORT__=1", "-DFP_FAST_FMAF=1", "-DFP_FAST_FMA=1",
          // Sources take these for leave to use inline PTX.
          "-U__NVPTX__", "-U__PTX__"};
}

/// Clang declares a built-in if its macro is defined, but defines only the macros that it knows,
/// and only for the versions of the language in which they began.
Arguments featureArguments(const LanguageStandard &standard) {
  Arguments arguments;
  std::string supported = "-cl-ext=-all,+cl_clang_storage_class_specifiers,+__cl_clang_bitfields,"
                          "+__cl_clang_function_pointers,+__cl_clang_variadic_functions,"
                          "+__cl_clang_non_portable_kernel_param_types";
  const auto support = [&](llvm::ArrayRef<OpenClFeature> features) {
    for (const OpenClFeature &feature : features) {
      supported += ",+" + std::string(feature.name);
      arguments.push_back("-D" + std::string(feature.name) + "=1");
    }
  };
  support(openClLanguageExtensions);
  if (standard.version >= 200)
    support(openClLanguageFeatures);
  arguments.push_back(supported);
  return arguments;
}

} // namespace

std::filesystem::path clangHeaderDirectory() { return resourceDirectory() / "clang/include"; }

Arguments openClArguments(const BuildOptions &options, bool hasHeaders) {
  Arguments arguments = {"-x",
                         options.standard.isCxx ? "clcpp" : "cl",
                         "-cl-std=" + std::string(options.standard.name),
                         "-fdeclare-opencl-builtins",
                         "-nostdsysteminc",
                         "-nobuiltininc",
                         "-internal-isystem",
                         clangHeaderDirectory().string(),
                         "-include",
                         std::string(preludePath),
                         "-Wno-cuda-compat", // It says that an inline kernel is not inlined.
                         "-ferror-limit",
                         "20"};
  append(arguments, deviceCodeArguments());
  arguments.emplace_back("-cl-fp32-correctly-rounded-divide-sqrt");
  append(arguments, macroArguments());
  append(arguments, featureArguments(options.standard));
  append(arguments, lenientArguments());
  // Never that values are finite: programs that promise so still start a search from INFINITY.
  if (options.unsafeMath)
    append(arguments, {"-freciprocal-math", "-fno-signed-zeros"});
  if (hasHeaders)
    arguments.emplace_back("-I.");
  append(arguments, options.forClang);
  arguments.emplace_back("-I.");
  return arguments;
}

} // namespace crosslane
