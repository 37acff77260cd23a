#include "api/metal/programs/Function.h"

#include "api/metal/base/DataTypes.h"
#include "api/metal/base/ErrorObject.h"

namespace crosslane::metal {
namespace {

const KernelSignature &findKernel(const Library &library, std::string_view name) {
  const auto &kernels = library.signature.kernels;
  const auto found = std::ranges::find(kernels, name, &KernelSignature::name);
  if (found == kernels.end())
    throw LibraryError(LibraryCode::FunctionNotFound,
                       fmt::format("the {} has no kernel '{}'", library.called("library"), name));
  return *found;
}

/// Null if the library has no such constant, which Metal allows. The files of one library may each
/// declare an index, with different types.
const ConstantSignature *findConstant(const Library &library, const CmtlConstant &value) {
  const DataType *type = findDataType(value.dataType);
  const ConstantSignature *mismatch = nullptr;
  for (const ConstantSignature &constant : library.signature.constants) {
    if (value.name ? constant.name != value.name : constant.index != value.index)
      continue;
    if (type && type->name == constant.typeName)
      return &constant;
    mismatch = &constant;
  }
  if (!mismatch)
    return nullptr;
  throw LibraryError(LibraryCode::CompileFailure,
                     fmt::format("function constant '{}' at index {} has the type {}, but its "
                                 "value has the type {}",
                                 mismatch->name, mismatch->index, mismatch->typeName,
                                 type ? type->name : std::to_string(value.dataType)));
}

} // namespace

Function::Function(Library &library, std::string_view name, std::span<const CmtlConstant> values)
    : Object("MTLFunction"), library(&library), kernel(findKernel(library, name)) {
  for (const CmtlConstant &value : values)
    if (const ConstantSignature *constant = findConstant(library, value))
      constants[constant->index].assign(static_cast<const char *>(value.value), constant->size);
}

} // namespace crosslane::metal

using namespace crosslane::metal;

CmtlFunction *cmtlNewFunction(CmtlLibrary *library, const char *name, const CmtlConstant *constants,
                              size_t constantCount, CmtlError **error) {
  return createOrExplain(error, [&] {
    return make<Function>(required<Library>(library, "library"), name ? name : "",
                          std::span(constants, constantCount));
  });
}

const char *cmtlFunctionName(const CmtlFunction *function) {
  return with<Function>(function, [](Function &self) { return self.kernel.name.c_str(); });
}

size_t cmtlFunctionConstantCount(const CmtlFunction *function) {
  return with<Function>(function,
                        [](Function &self) { return self.library->signature.constants.size(); });
}

CmtlConstant cmtlFunctionConstant(const CmtlFunction *function, size_t position) {
  return with<Function>(function, [&](Function &self) {
    const auto &constant = self.library->signature.constants.at(position);
    const DataType *type = findDataType(constant.typeName);
    return CmtlConstant{constant.name.c_str(), constant.index, type ? type->number : 0, nullptr};
  });
}
