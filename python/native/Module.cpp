// crosslane._native: crosslane.hpp, with no policy of its own. _native.pyi has its types.
#include "Arguments.h"

#include <nanobind/stl/array.h>
#include <nanobind/stl/filesystem.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/vector.h>

namespace nb = nanobind;
using namespace crosslane;

namespace {

using WithoutGil = nb::call_guard<nb::gil_scoped_release>;

Size sizeOf(nb::handle given) {
  int64_t sides[3] = {1, 1, 1};
  bool isSize = nb::try_cast(given, sides[0]);
  if (!isSize && (nb::isinstance<nb::tuple>(given) || nb::isinstance<nb::list>(given))) {
    isSize = nb::len(given) <= 3;
    for (size_t axis = 0; isSize && axis < nb::len(given); ++axis)
      isSize = nb::try_cast(given[axis], sides[axis]);
  }
  if (!isSize)
    throw ArgumentError(std::string("a launch size is an integer, or up to three, and not ") +
                        nb::repr(given).c_str());
  return {sides[0], sides[1], sides[2]};
}

Grid gridOf(nb::handle given) {
  size_t sharedBytes = 0;
  const size_t count = nb::isinstance<nb::tuple>(given) ? nb::len(given) : 1;
  if (count != 2 && !(count == 3 && nb::try_cast(given[2], sharedBytes)))
    throw ArgumentError(
        "a launch is kernel[blocks, threads] or kernel[blocks, threads, shared_bytes]");
  return {sizeOf(given[0]), sizeOf(given[1]), sharedBytes};
}

Kernel withGrid(const Kernel &kernel, nb::handle grid) {
  return grid.is_none() ? kernel : kernel[gridOf(grid)];
}

void launch(const Kernel &kernel, nb::handle grid, const nb::tuple &values) {
  const Kernel sized = withGrid(kernel, grid);
  const std::vector<Argument> arguments = argumentsOf(sized, values);
  const nb::gil_scoped_release unlocked;
  sized.launch(arguments.data(), arguments.size());
}

/// Gives the blocks, the threads and the shared bytes.
std::array<int64_t, 7> validate(const Kernel &kernel, nb::handle grid, const nb::tuple &values) {
  const Kernel sized = withGrid(kernel, grid);
  const std::vector<Argument> arguments = argumentsOf(sized, values);
  sized.validate(arguments.data(), arguments.size());
  const auto [blocks, threads, sharedBytes] = grid.is_none() ? Grid(1, 1) : gridOf(grid);
  return {blocks.x,
          blocks.y,
          blocks.z,
          threads.x,
          threads.y,
          threads.z,
          static_cast<int64_t>(sharedBytes)};
}

/// Compilers quote the user's lines, which need not be UTF-8.
template <typename Thrown>
nb::handle addException(nb::module_ &module, const char *name, nb::handle bases) {
  PyObject *type =
      PyErr_NewException((std::string("crosslane.") + name).c_str(), bases.ptr(), nullptr);
  module.attr(name) = nb::handle(type);
  nb::register_exception_translator(
      [](const std::exception_ptr &thrown, void *payload) {
        try {
          std::rethrow_exception(thrown);
        } catch (const Thrown &error) {
          const std::string_view text = error.what();
          PyErr_SetObject(
              static_cast<PyObject *>(payload),
              nb::steal(PyUnicode_DecodeUTF8(text.data(), text.size(), "replace")).ptr());
        }
      },
      type);
  return type;
}

} // namespace

NB_MODULE(_native, module) {
  nb::set_leak_warnings(false);
  const nb::handle error = addException<Error>(module, "Error", PyExc_RuntimeError);
  addException<CompileError>(module, "CompileError", error);
  addException<KernelError>(module, "KernelError", error);
  addException<ArgumentError>(
      module, "ArgumentError",
      nb::make_tuple(error, nb::handle(PyExc_TypeError), nb::handle(PyExc_ValueError)));

  nb::class_<Device>(module, "Device")
      .def(nb::init<>())
      .def(nb::init<const std::string &>())
      .def_prop_ro("id", &Device::id)
      .def_prop_ro("name", &Device::name);
  nb::class_<Queue>(module, "Queue")
      .def(nb::init<>())
      .def(nb::init<const Device &>())
      .def("wait", &Queue::wait, WithoutGil());
  nb::class_<Local>(module, "Local").def(nb::init<size_t>()).def_ro("bytes", &Local::bytes);
  nb::class_<Parameter>(module, "Parameter")
      .def_ro("name", &Parameter::name)
      .def_ro("type", &Parameter::type)
      .def_ro("is_written", &Parameter::isWritten);
  nb::class_<Kernel>(module, "Kernel")
      .def_prop_ro("parameters", &Kernel::parameters)
      .def("on", nb::overload_cast<const Device &>(&Kernel::on, nb::const_))
      .def("on", nb::overload_cast<const Queue &>(&Kernel::on, nb::const_))
      .def("launch", launch, nb::arg().none(), nb::arg())
      .def("validate", validate, nb::arg().none(), nb::arg());
  nb::class_<Module>(module, "Module")
      .def("kernel", &Module::operator[], WithoutGil())
      .def_prop_ro("kernels", &Module::kernels)
      .def_prop_ro("language", &Module::language);

  using Flags = std::vector<std::string>;
  module.def(
      "compile",
      [](const std::string &text, const std::string &language, const Flags &flags) {
        return compile(text, {language, flags});
      },
      WithoutGil());
  module.def(
      "compile_file",
      [](const std::filesystem::path &file, const std::string &language, const Flags &flags) {
        return compileFile(file, {language, flags});
      },
      WithoutGil());
}
