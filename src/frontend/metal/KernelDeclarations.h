// What a kernel's declaration says, read from Clang's syntax tree.
#pragma once

#include "ir/Problem.h"
#include "ir/Signature.h"

#include <optional>

namespace clang {
class Decl;
class VarDecl;
} // namespace clang

namespace crosslane {

struct MetalParameter {
  /// The attribute of a built-in input; empty for what the host binds.
  std::string input;
  /// Of an input: its components, and their size.
  unsigned components = 1;
  unsigned componentBytes = 0;
  /// Otherwise: how many of the signature's arguments it is made of. An array has several.
  unsigned arguments = 0;
};

struct MetalKernel {
  /// Without the arguments' places.
  KernelSignature signature;
  std::vector<MetalParameter> parameters;
  SourcePosition where;
  std::vector<Problem> problems;
};

/// None unless it is a kernel that the host can ask for.
std::optional<MetalKernel> describeMetalKernel(const clang::Decl *declaration);

ConstantSignature describeFunctionConstant(const clang::VarDecl &variable);

} // namespace crosslane
