#include "Arguments.h"

#include <nanobind/ndarray.h>
#include <optional>

namespace nb = nanobind;
using crosslane::Argument;

namespace {

using Array = nb::ndarray<nb::ro>;

/// Why one value cannot be passed.
struct Refusal {
  std::string problem;
};

const char *numberOf(nb::dlpack::dtype type) {
  using Code = nb::dlpack::dtype_code;
  constexpr std::pair<Code, const char *> rows[] = {
      {Code::Float, "f4"}, {Code::Int, "i4"},  {Code::Float, "f8"}, {Code::Int, "i8"},
      {Code::UInt, "u4"},  {Code::UInt, "u1"}, {Code::Float, "f2"}, {Code::Int, "i1"},
      {Code::Int, "i2"},   {Code::UInt, "u2"}, {Code::UInt, "u8"},  {Code::Bool, "b1"},
      {Code::Bfloat, "B2"}};
  for (const auto &[code, number] : rows)
    if (type.code == static_cast<uint8_t>(code) && type.bits == 8 * (number[1] - '0'))
      return number;
  return "";
}

bool isContiguous(const Array &array) {
  int64_t stride = 1;
  for (size_t axis = array.ndim(); axis-- > 0; stride *= static_cast<int64_t>(array.shape(axis)))
    if (array.shape(axis) != 1 && array.stride(axis) != stride)
      return array.size() == 0;
  return true;
}

Argument arrayArgument(void *data, size_t bytes, size_t elementBytes, bool isWritable) {
  Argument argument = Argument::ofArray(static_cast<char *>(data), bytes);
  argument.elementBytes = elementBytes;
  argument.number = "";
  argument.isWritable = isWritable;
  return argument;
}

std::optional<Argument> fromTensor(nb::handle value) {
  nb::ndarray<> writable;
  const bool isWritable = nb::try_cast(value, writable, /*convert=*/false);
  Array array(writable);
  if (!isWritable && !nb::try_cast(value, array, /*convert=*/false))
    return std::nullopt;
  if (!isContiguous(array))
    throw Refusal{"is not contiguous in C's order"};
  Argument argument =
      arrayArgument(const_cast<void *>(array.data()), array.nbytes(), array.itemsize(), isWritable);
  argument.number = numberOf(array.dtype());
  if (array.device_type() == nb::device::cuda::value)
    argument.kind = Argument::Kind::GpuArray;
  else if (array.device_type() != nb::device::cpu::value &&
           array.device_type() != nb::device::cuda_host::value &&
           array.device_type() != nb::device::cuda_managed::value)
    throw Refusal{"is on a device that Crosslane cannot reach"};
  argument.owner = std::make_shared<Array>(std::move(array));
  return argument;
}

/// NumPy's structured arrays, which DLPack cannot describe.
std::optional<Argument> fromBuffer(nb::handle value) {
  auto view = std::make_unique<Py_buffer>();
  if (PyObject_GetBuffer(value.ptr(), view.get(), PyBUF_RECORDS_RO) != 0) {
    PyErr_Clear();
    return std::nullopt;
  }
  const std::shared_ptr<Py_buffer> held(view.release(), [](Py_buffer *buffer) {
    const nb::gil_scoped_acquire lock;
    PyBuffer_Release(buffer);
    delete buffer;
  });
  if (held->format[0] != 'T')
    throw Refusal{std::string("has elements of the format '") + held->format +
                  "', which no kernel takes"};
  if (PyBuffer_IsContiguous(held.get(), 'C') == 0)
    throw Refusal{"is not contiguous in C's order"};
  Argument argument = arrayArgument(held->buf, held->len, held->itemsize, held->readonly == 0);
  argument.owner = held;
  return argument;
}

Argument fromInteger(nb::handle value) {
  if (int64_t number = 0; nb::try_cast(value, number))
    return Argument::of(number);
  if (uint64_t number = 0; nb::try_cast(value, number))
    return Argument::of(number);
  throw Refusal{"does not fit 64 bits"};
}

Refusal unknownKind(nb::handle value) {
  return {std::string("is a ") + nb::inst_name(value).c_str() +
          "; pass a number, a NumPy array, or a DLPack tensor"};
}

Argument argumentOf(nb::handle value) {
  if (PyFloat_Check(value.ptr())) {
    const double real = PyFloat_AS_DOUBLE(value.ptr());
    return Argument::of(real);
  }
  if (PyLong_Check(value.ptr()))
    return fromInteger(nb::int_(value));
  // NumPy's own numbers have a buffer too, but no DLPack.
  if (!PyMapping_Check(value.ptr()) || !nb::hasattr(value, "__dlpack__")) {
    if (nb::isinstance<crosslane::Local>(value))
      return Argument::of(nb::cast<const crosslane::Local &>(value));
    if (nb::hasattr(value, "item") && !nb::hasattr(value, "__len__")) {
      // That of a longdouble is a longdouble again.
      const nb::object item = value.attr("item")();
      if (!PyFloat_Check(item.ptr()) && !PyLong_Check(item.ptr()))
        throw unknownKind(value);
      return argumentOf(item);
    }
  }
  if (std::optional<Argument> array = fromTensor(value))
    return std::move(*array);
  if (std::optional<Argument> array = fromBuffer(value))
    return std::move(*array);
  throw unknownKind(value);
}

} // namespace

std::vector<Argument> argumentsOf(const crosslane::Kernel &kernel, const nb::tuple &values) {
  std::vector<Argument> arguments;
  arguments.reserve(values.size());
  try {
    for (const nb::handle value : values)
      arguments.push_back(argumentOf(value));
  } catch (const Refusal &refusal) {
    const std::vector<crosslane::Parameter> parameters = kernel.parameters();
    const size_t index = arguments.size();
    // A wrong count is the first thing to mend.
    if (values.size() != parameters.size())
      kernel.validate(std::vector<Argument>(values.size()).data(), values.size());
    throw crosslane::ArgumentError("argument " + std::to_string(index + 1) + " of '" +
                                   kernel.name() + "', '" + parameters[index].name + "' (" +
                                   parameters[index].type + "), " + refusal.problem);
  }
  return arguments;
}
