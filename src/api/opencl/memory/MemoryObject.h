#pragma once

#include "api/opencl/memory/Mappings.h"
#include "api/opencl/memory/Storage.h"

namespace crosslane::opencl {

/// A buffer or an image. Nothing about it changes after it is made, but what is mapped.
class MemoryObject : public Handled<MemoryObject, cl_mem, CL_INVALID_MEM_OBJECT, ContextMember> {
public:
  /// What the call that made an object was given.
  struct Origin {
    Context &context;
    /// With those that it inherits.
    cl_mem_flags flags = 0;
    /// Whether it had a list of properties, which can only be empty.
    bool hasProperties = false;
    /// The object whose storage it shares, or null.
    MemoryObject *parent = nullptr;
  };

  [[nodiscard]] cl_mem_object_type type() const { return objectType; }
  [[nodiscard]] bool isBuffer() const { return objectType == CL_MEM_OBJECT_BUFFER; }
  /// Kernels may read and write unless it has CL_MEM_READ_ONLY or CL_MEM_WRITE_ONLY.
  [[nodiscard]] cl_mem_flags flags() const { return givenFlags; }
  [[nodiscard]] bool hasProperties() const { return propertiesGiven; }
  [[nodiscard]] MemoryObject *parent() const { return source.get(); }
  [[nodiscard]] std::byte *data() const { return storage.data(); }
  /// Where the host maps the first byte. On a CPU, that is `data`.
  [[nodiscard]] std::byte *hostData() const {
    return root().storage.hostData(root().bytes) + (data() - root().data());
  }
  [[nodiscard]] size_t size() const { return bytes; }
  /// A kernel's argument: a buffer's bytes, or an image's descriptor.
  [[nodiscard]] virtual void *kernelAddress() = 0;

  /// The object that its storage was made for.
  [[nodiscard]] const MemoryObject &root() const { return source ? source->root() : *this; }
  [[nodiscard]] Mappings &mappings() { return mapped; }
  [[nodiscard]] cl_uint mapCount() const { return mapped.count(); }

  /// Refuse with CL_INVALID_OPERATION where the flags keep the host out.
  void checkHostReads() const;
  void checkHostWrites() const;

protected:
  MemoryObject(const Origin &origin, cl_mem_object_type type, Storage storage, size_t bytes);

private:
  cl_mem_object_type objectType;
  cl_mem_flags givenFlags;
  bool propertiesGiven;
  Ref<MemoryObject> source;
  Storage storage;
  size_t bytes;
  Mappings mapped;
};

/// The object of a command's handle: a MemoryObject, a Buffer or an Image of the queue's context.
template <typename Type> Type &operand(const ContextMember &queue, cl_mem handle) {
  Type &object = Type::from(handle);
  object.checkContext(queue.context());
  return object;
}

} // namespace crosslane::opencl
