#include "frontend/opencl/Prelude.h"

#include "compiler/OpenClFeatures.h"
#include "frontend/opencl/OpenClArguments.h"

namespace crosslane {
namespace {

constexpr std::string_view everyLanguage = R"(
#pragma OPENCL EXTENSION cl_clang_storage_class_specifiers : enable

// Clang's is not a constant expression.
#undef NAN
#define NAN __builtin_copysignf(0.0f / 0.0f, 1.0f)

#ifdef __cplusplus
#pragma OPENCL EXTENSION __cl_clang_non_portable_kernel_param_types : enable
#define restrict __restrict
#elif __OPENCL_C_VERSION__ < 120
#pragma OPENCL EXTENSION __cl_clang_variadic_functions : enable
int printf(__constant const char *, ...) __attribute__((format(printf, 1, 2)));
#endif

typedef volatile __global uint *counter32_t;
typedef volatile __global ulong *counter64_t;
static inline __attribute__((overloadable, always_inline, nodebug))
ulong atomic_inc(counter64_t __counter) { return atom_inc(__counter); }
static inline __attribute__((overloadable, always_inline, nodebug))
ulong atomic_dec(counter64_t __counter) { return atom_dec(__counter); }
)";

constexpr std::string_view staticCxx = R"(
#define __OPENCL_C_VERSION__ 120
#define __crosslane_text(x) #x
#define __kernel __attribute__((annotate("kernel")))
#define kernel __kernel
#define mangled_name(name) annotate("mangled_name=" __crosslane_text(name))
#define vec_type_hint(type) annotate("vec_type_hint=" __crosslane_text(type))
#define reqd_work_group_size(...) annotate("reqd_work_group_size", __VA_ARGS__)
#define work_group_size_hint(...) annotate("work_group_size_hint", __VA_ARGS__)
)";

} // namespace

std::string preludeFor(const BuildOptions &options) {
  std::string text = "#pragma clang system_header\n#include \"" +
                     (clangHeaderDirectory() / "opencl-c-base.h").string() + "\"\n";
  // This makes Clang take the pragma of an extension that it has not heard of.
  for (const OpenClFeature &extension : openClLanguageExtensions)
    text += "#pragma OPENCL EXTENSION " + std::string(extension.name) + " : begin\n";
  text += everyLanguage;
  if (options.staticCxx)
    text += staticCxx;
  return text.append(options.lenientPrelude);
}

} // namespace crosslane
