#pragma once

#include "api/opencl/platform/Context.h"
#include "device/mncore/vsm/Assembler.h"
#include "ir/Signature.h"

namespace crosslane::mncl {

/// It is ready to run once it is made.
class Program
    : public opencl::Handled<Program, cl_program, CL_INVALID_PROGRAM, opencl::ContextMember> {
public:
  Program(opencl::Context &context, std::shared_ptr<const mncore::Program> code,
          std::optional<KernelSignature> entry)
      : Handled(context), code(std::move(code)), entry(std::move(entry)) {}

  const std::shared_ptr<const mncore::Program> code;
  /// Nothing for VSM text, whose kernel has any name and any arguments.
  const std::optional<KernelSignature> entry;
};

} // namespace crosslane::mncl
