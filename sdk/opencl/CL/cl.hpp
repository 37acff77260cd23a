// The C++ bindings of OpenCL 1.1 and 1.2, which Khronos has retired, over today's opencl.hpp.

// The two share this guard, so a program gets whichever it includes first.
#ifndef CL_HPP_
#pragma GCC system_header

#include <alloca.h>
#include <array>
#include <cstring>
#include <exception>
#include <functional>
#include <iterator>
#include <limits>
#include <memory>
#include <mutex>
#include <string>
#include <utility>
#include <vector>

#ifndef CL_TARGET_OPENCL_VERSION
#define CL_TARGET_OPENCL_VERSION 300
#endif
#ifndef CL_HPP_TARGET_OPENCL_VERSION
#if CL_TARGET_OPENCL_VERSION < 120
#define CL_HPP_TARGET_OPENCL_VERSION CL_TARGET_OPENCL_VERSION
#else
#define CL_HPP_TARGET_OPENCL_VERSION 120
#endif
#endif
#ifndef CL_HPP_MINIMUM_OPENCL_VERSION
#define CL_HPP_MINIMUM_OPENCL_VERSION 100
#endif
#define CL_HPP_ENABLE_PROGRAM_CONSTRUCTION_FROM_ARRAY_COMPATIBILITY
#define CL_HPP_CL_1_2_DEFAULT_BUILD
#ifdef __CL_ENABLE_EXCEPTIONS
#define CL_HPP_ENABLE_EXCEPTIONS
#endif
#ifdef __CL_USER_OVERRIDE_ERROR_STRINGS
#define CL_HPP_USER_OVERRIDE_ERROR_STRINGS
#endif
#ifdef USE_CL_DEVICE_FISSION
#define CL_HPP_USE_CL_DEVICE_FISSION
#endif

// opencl.hpp's own aliases would be ambiguous in a program that uses both namespaces.
#define CL_HPP_NO_STD_ARRAY
#define CL_HPP_NO_STD_STRING
#define CL_HPP_NO_STD_VECTOR
namespace cl {
using std::array;
using std::string;
using std::vector;
} // namespace cl

// Three classes have lost members since, so they are renamed here and extended below.
#define Kernel BasicKernel
#define KernelFunctor TypedKernelFunctor
#define Program BasicProgram
#include <CL/opencl.hpp>
#undef Kernel
#undef KernelFunctor
#undef Program

#ifndef VECTOR_CLASS
#define VECTOR_CLASS std::vector
#endif

namespace cl {

#ifndef STRING_CLASS
using STRING_CLASS = std::string;
#endif

using compatibility::make_kernel;

inline LocalSpaceArg __local(size_type bytes) { return Local(bytes); }

/// An origin or a region. Programs for 1.2 assign to its elements, and those for 1.1 append them.
template <int N> class size_t : public std::array<size_type, N> {
public:
  size_t(const std::array<size_type, N> &values = {}) : std::array<size_type, N>(values) {}

  void push_back(size_type value) { this->at(appended++) = value; }
  void clear() { *this = size_t(); }

  size_type &operator[](int index) { return this->data()[index]; }
  const size_type &operator[](int index) const { return this->data()[index]; }
  operator size_type *() { return this->data(); }
  operator const size_type *() const { return this->data(); }

private:
  size_type appended = 0;
};

class KernelFunctor;

class Kernel : public BasicKernel {
public:
  using BasicKernel::BasicKernel;
  using BasicKernel::operator=;
  using BasicKernel::setArg;

  Kernel() = default;
  Kernel(const BasicKernel &kernel) : BasicKernel(kernel) {}

  /// A handle of the C API, such as a cl_mem.
  template <typename T> cl_int setArg(cl_uint index, T *handle) {
    return setArg(index, sizeof handle, &handle);
  }

  KernelFunctor bind(const CommandQueue &queue, const NDRange &offset, const NDRange &global,
                     const NDRange &local) const;
  KernelFunctor bind(const CommandQueue &queue, const NDRange &global, const NDRange &local) const;
};

/// A kernel with its queue and ranges, called as a function.
class KernelFunctor {
public:
  KernelFunctor() = default;
  KernelFunctor(const Kernel &kernel, const CommandQueue &queue, const NDRange &offset,
                const NDRange &global, const NDRange &local)
      : kernel(kernel), queue(queue), offset(offset), global(global), local(local) {}

  /// The kernel's arguments, and after them perhaps a pointer to the events to wait for.
  template <typename... Arguments> Event operator()(const Arguments &...arguments) {
    return launch(0, arguments...);
  }

  /// The outcome of the last call.
  cl_int getError() const { return error; }

private:
  template <typename First, typename... Rest>
  Event launch(cl_uint index, const First &first, const Rest &...rest) {
    error = kernel.setArg(index, first);
    return error == CL_SUCCESS ? launch(index + 1, rest...) : Event();
  }

  Event launch(cl_uint index, std::vector<Event> *events) {
    return launch(index, static_cast<const std::vector<Event> *>(events));
  }

  Event launch(cl_uint, const std::vector<Event> *events = nullptr) {
    Event event;
    error = queue.enqueueNDRangeKernel(kernel, offset, global, local, events, &event);
    return event;
  }

  Kernel kernel;
  CommandQueue queue;
  NDRange offset, global, local;
  cl_int error = CL_SUCCESS;
};

inline KernelFunctor Kernel::bind(const CommandQueue &queue, const NDRange &offset,
                                  const NDRange &global, const NDRange &local) const {
  return KernelFunctor(*this, queue, offset, global, local);
}

inline KernelFunctor Kernel::bind(const CommandQueue &queue, const NDRange &global,
                                  const NDRange &local) const {
  return bind(queue, NullRange, global, local);
}

class Program : public BasicProgram {
  template <cl_program_info Name>
  using Info = typename detail::param_traits<detail::cl_program_info, Name>::param_type;

public:
  using BasicProgram::BasicProgram;
  using BasicProgram::operator=;

  Program() = default;
  Program(const BasicProgram &program) : BasicProgram(program) {}

  cl_int createKernels(std::vector<Kernel> *kernels) {
    std::vector<BasicKernel> created;
    const cl_int error = BasicProgram::createKernels(&created);
    kernels->assign(created.begin(), created.end());
    return error;
  }

  template <typename T> cl_int getInfo(cl_program_info name, T *value) const {
    return BasicProgram::getInfo(name, value);
  }

  /// Binaries, into memory that the caller has allocated.
  template <typename T> cl_int getInfo(cl_program_info name, std::vector<T *> *places) const {
    return detail::errHandler(
        ::clGetProgramInfo(object_, name, places->size() * sizeof(T *), places->data(), nullptr),
        "clGetProgramInfo");
  }

  template <cl_program_info Name>
  typename std::enable_if<Name != CL_PROGRAM_BINARIES, Info<Name>>::type
  getInfo(cl_int *error = nullptr) const {
    return BasicProgram::getInfo<Name>(error);
  }

  /// Binaries, which the caller frees with `delete[]`.
  template <cl_program_info Name>
  typename std::enable_if<Name == CL_PROGRAM_BINARIES, std::vector<char *>>::type
  getInfo(cl_int *error = nullptr) const {
    std::vector<char *> binaries;
    for (const size_type bytes : BasicProgram::getInfo<CL_PROGRAM_BINARY_SIZES>())
      binaries.push_back(bytes == 0 ? nullptr : new char[bytes]);
    const cl_int result = getInfo(Name, &binaries);
    if (error != nullptr)
      *error = result;
    return binaries;
  }
};

#if CL_HPP_TARGET_OPENCL_VERSION >= 120
inline Program linkProgram(const std::vector<Program> &inputs, const char *options = nullptr,
                           void(CL_CALLBACK *notify)(cl_program, void *) = nullptr,
                           void *data = nullptr, cl_int *error = nullptr) {
  return linkProgram(std::vector<BasicProgram>(inputs.begin(), inputs.end()), options, notify, data,
                     error);
}
#endif

} // namespace cl

#endif
