#include "api/opencl/kernels/KernelObject.h"

#include "api/opencl/memory/MemoryObject.h"

#include <algorithm>
#include <cstring>

namespace crosslane::opencl {
namespace {

const KernelSignature &findKernel(const Binary &executable, std::string_view name) {
  const std::vector<KernelSignature> &kernels = executable.signature().kernels;
  const auto found = std::ranges::find(kernels, name, &KernelSignature::name);
  check(found != kernels.end(), CL_INVALID_KERNEL_NAME);
  return *found;
}

} // namespace

KernelObject::Attachment::Attachment(Program &program)
    : program(program), executable(program.attachKernel()) {}

KernelObject::Attachment::~Attachment() { program->detachKernel(); }

KernelObject::KernelObject(Program &program, std::string_view name)
    : Handled(program.context()), attachment(program),
      facts(findKernel(attachment.executable, name)), packed(facts.argumentBytes),
      arguments(facts.arguments.size()) {}

Ref<KernelObject> KernelObject::clone() const {
  Ref<KernelObject> copy = make<KernelObject>(program(), facts.name);
  copy->packed = packed;
  copy->arguments = arguments;
  return copy;
}

const ArgumentSignature &KernelObject::parameter(cl_uint index) const {
  check(index < arguments.size(), CL_INVALID_ARG_INDEX);
  return facts.arguments[index];
}

size_t KernelObject::maxGroupSize() const {
  const size_t most = context().device().traits().maxBlockThreads;
  const auto [x, y, z] = facts.requiredBlock;
  return x != 0 ? std::min(size_t{x} * y * z, most) : most;
}

size_t KernelObject::localBytes() const {
  size_t total = facts.staticSharedBytes;
  for (const Argument &argument : arguments)
    total += std::min(argument.localBytes, SIZE_MAX - total);
  return total;
}

void KernelObject::setBytes(cl_uint index, const void *bytes) {
  const ArgumentSignature &declared = facts.arguments[index];
  std::memcpy(packed.data() + declared.offset, bytes, declared.size);
  arguments[index] = {.isSet = true};
}

void KernelObject::setMemory(cl_uint index, MemoryObject &memory) {
  const void *address = memory.kernelAddress();
  setBytes(index, &address);
  arguments[index].memory.emplace(memory);
}

void KernelObject::setLocal(cl_uint index, size_t bytes) {
  arguments[index] = {.isSet = true, .localBytes = bytes};
}

void KernelObject::refuseArgument(size_t index, const char *reason) const {
  context().refuse(CL_INVALID_KERNEL_ARGS, "argument " + std::to_string(index) + " ('" +
                                               facts.arguments[index].name + "') of kernel '" +
                                               facts.name + "' " + reason);
}

void KernelObject::bindArgument(size_t index, BoundKernel &bound) const {
  const Argument &argument = arguments[index];
  const ArgumentSignature &declared = facts.arguments[index];
  if (!argument.isSet)
    refuseArgument(index, "is not set");
  if (argument.memory) {
    const Ref<Object> &memory = bound.memory.emplace_back(argument.memory->lock());
    if (!memory)
      refuseArgument(index, "has been released");
    if (declared.kind != ArgumentKind::Buffer)
      return;
    const auto &buffer = static_cast<const MemoryObject &>(*memory);
    const uint64_t bit = index < 64 ? uint64_t{1} << index : 0;
    bound.bufferBytes[index] = buffer.size();
    bound.readOnlyBuffers |= (buffer.flags() & CL_MEM_READ_ONLY) != 0 ? bit : 0;
    bound.writeOnlyBuffers |= (buffer.flags() & CL_MEM_WRITE_ONLY) != 0 ? bit : 0;
  } else if (declared.kind == ArgumentKind::LocalPointer) {
    const uint64_t offset = appendLocalMemory(bound.dynamicSharedBytes, argument.localBytes);
    std::memcpy(bound.arguments.data() + declared.offset, &offset, sizeof offset);
    bound.bufferBytes[index] = argument.localBytes;
  }
}

BoundKernel KernelObject::bind() const {
  BoundKernel bound{.arguments = packed, .bufferBytes = std::vector<size_t>(arguments.size())};
  bound.memory.reserve(arguments.size());
  for (size_t index = 0; index < arguments.size(); ++index)
    bindArgument(index, bound);

  const size_t available = context().device().localMemoryBytes();
  if (localBytes() > available)
    context().refuse(CL_OUT_OF_RESOURCES,
                     "kernel '" + facts.name + "' needs " + std::to_string(localBytes()) +
                         " bytes of local memory, and the device has " + std::to_string(available));
  bound.kernel = attachment.executable.loadKernel(context().runtime(), facts.name);
  return bound;
}

} // namespace crosslane::opencl
