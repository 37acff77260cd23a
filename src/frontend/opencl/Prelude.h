#pragma once

#include "frontend/opencl/BuildOptions.h"

namespace crosslane {

constexpr std::string_view preludePath = "/<crosslane>/opencl.h";

/// What Clang reads before every source.
std::string preludeFor(const BuildOptions &options);

/// Clang refuses a kernel that is a template or an overload. So in AMD's static C++ a kernel is an
/// ordinary function, and the prelude turns what marks it into annotations that start so.
namespace annotation {
constexpr llvm::StringLiteral kernel = "kernel";
constexpr llvm::StringLiteral mangledName = "mangled_name=";
constexpr llvm::StringLiteral vectorHint = "vec_type_hint=";
constexpr llvm::StringLiteral requiredSize = "reqd_work_group_size";
constexpr llvm::StringLiteral sizeHint = "work_group_size_hint";
} // namespace annotation

} // namespace crosslane
