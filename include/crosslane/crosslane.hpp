// Runs a kernel in CUDA, HIP, OpenCL, Metal or MNCL. docs/library.md is the manual.
//
//   crosslane::Buffer<float> x(1024, 1.0f), y(1024, 2.0f);
//   crosslane::compileFile("saxpy.cu")["saxpy"][{4, 256}](2.0f, x, y);
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <initializer_list>
#include <memory>
#include <stdexcept>
#include <string>
#include <type_traits>
#include <vector>

namespace crosslane {
namespace api {

class Error : public std::runtime_error {
public:
  using runtime_error::runtime_error;
};
/// Its message is the compiler's.
class CompileError : public Error {
public:
  using Error::Error;
};
/// A launch does not fit the kernel's signature. Nothing has run.
class ArgumentError : public Error {
public:
  using Error::Error;
};
/// A kernel has faulted.
class KernelError : public Error {
public:
  using Error::Error;
};

struct DeviceParts;
struct QueueParts;
struct ModuleParts;
struct KernelParts;

class Device {
public:
  /// The one that CROSSLANE_DEVICE names; without that, a GPU if one works, else the CPU.
  Device();
  /// "cpu", "reference", "nvidia" or "nvidia:1".
  explicit Device(const std::string &id);

  [[nodiscard]] std::string id() const;
  [[nodiscard]] std::string name() const;
  /// Zeros that the host and the device reach at one address.
  [[nodiscard]] std::shared_ptr<void> allocate(size_t count, size_t elementBytes) const;

  DeviceParts *parts;
};

/// Runs its launches in order, while the host goes on. The last copy waits for them as it goes.
class Queue {
public:
  explicit Queue(const Device &device = {});

  /// Throws KernelError if a launch has faulted since the last wait.
  void wait() const;

  std::shared_ptr<QueueParts> parts;
};

/// Elements that the host and kernels share, and that free themselves.
template <typename T> class Buffer {
  static_assert(std::is_trivially_copyable_v<T>);

public:
  using value_type = T;
  using iterator = T *;
  using const_iterator = const T *;

  explicit Buffer(size_t count, const Device &device = {})
      : home(device), memory(device.allocate(count, sizeof(T))), count(count) {}
  Buffer(size_t count, const T &value, const Device &device = {}) : Buffer(count, device) {
    std::fill(begin(), end(), value);
  }
  Buffer(const std::vector<T> &values, const Device &device = {}) : Buffer(values.size(), device) {
    std::copy(values.begin(), values.end(), begin());
  }
  Buffer(std::initializer_list<T> values) : Buffer(std::vector<T>(values)) {}
  Buffer(Buffer &&) noexcept = default;
  Buffer &operator=(Buffer &&) noexcept = default;

  [[nodiscard]] size_t size() const { return memory ? count : 0; }
  T *data() { return static_cast<T *>(memory.get()); }
  const T *data() const { return static_cast<const T *>(memory.get()); }
  T *begin() { return data(); }
  T *end() { return data() + size(); }
  const T *begin() const { return data(); }
  const T *end() const { return data() + size(); }
  T &operator[](size_t index) { return data()[index]; }
  const T &operator[](size_t index) const { return data()[index]; }

private:
  friend struct Argument;

  Device home;
  std::shared_ptr<void> memory;
  size_t count;
};

/// For OpenCL's `local` pointers, and Metal's `threadgroup` ones.
struct Local {
  size_t bytes;
};

/// What a launch takes for one parameter. Its constructors do the work, so few programs name it.
struct Argument {
  enum class Kind : uint8_t { Signed, Unsigned, Real, Bytes, Array, GpuArray, Local };

  /// As NumPy spells it; empty for what is no number.
  template <typename T> static constexpr const char *numberOf() {
    constexpr const char *names[3][4] = {
        {"i1", "i2", "i4", "i8"}, {"u1", "u2", "u4", "u8"}, {"", "", "f4", "f8"}};
    if constexpr (std::is_same_v<T, bool>)
      return "b1";
    else if constexpr (std::is_arithmetic_v<T> && sizeof(T) <= 8)
      return names[std::is_floating_point_v<T> ? 2 : std::is_unsigned_v<T>]
                  [__builtin_ctz(sizeof(T))];
    else
      return "";
  }

  template <typename T> static Argument ofArray(T *elements, size_t count) {
    Argument array;
    array.kind = Kind::Array;
    array.data = const_cast<std::remove_const_t<T> *>(elements);
    array.bytes = count * sizeof(T);
    array.elementBytes = sizeof(T);
    array.number = numberOf<std::remove_const_t<T>>();
    array.isWritable = !std::is_const_v<T>;
    return array;
  }

  /// A number, a structure, a Local, or anything with `data()` and `size()`.
  template <typename Given> static Argument of(Given &given) {
    using T = std::remove_const_t<Given>;
    Argument made;
    if constexpr (std::is_same_v<T, Argument>) {
      made = given;
    } else if constexpr (std::is_floating_point_v<T>) {
      made.kind = Kind::Real;
      made.real = given;
    } else if constexpr (std::is_integral_v<T> || std::is_enum_v<T>) {
      made.kind = std::is_unsigned_v<T> ? Kind::Unsigned : Kind::Signed;
      made.integer = static_cast<uint64_t>(given);
    } else if constexpr (std::is_same_v<T, api::Local>) {
      made.kind = Kind::Local;
      made.bytes = given.bytes;
    } else if constexpr (IsArray<T>::value) {
      made = ofArray(std::data(given), std::size(given));
      made.share(&given);
    } else {
      static_assert(!std::is_pointer_v<T>, "a pointer has no length; use Argument::ofArray");
      static_assert(std::is_trivially_copyable_v<T>, "a kernel cannot take this type");
      made = ofArray(&given, 1);
      made.kind = Kind::Bytes;
    }
    return made;
  }

  Kind kind = Kind::Signed;
  bool isWritable = false;
  uint64_t integer = 0;
  double real = 0;
  void *data = nullptr;
  size_t bytes = 0;
  size_t elementBytes = 0;
  const char *number = "";
  /// Of a Buffer. A queued launch keeps its memory.
  DeviceParts *home = nullptr;
  std::shared_ptr<void> owner;

private:
  template <typename T, typename = void> struct IsArray : std::false_type {};
  template <typename T>
  struct IsArray<T, std::void_t<decltype(std::data(std::declval<T &>()))>> : std::true_type {};

  void share(const void *) {}
  template <typename T> void share(const Buffer<T> *buffer) {
    home = buffer->home.parts;
    owner = buffer->memory;
  }
};

struct Size {
  constexpr Size(int64_t x = 1, int64_t y = 1, int64_t z = 1) : x(x), y(y), z(z) {}
  int64_t x, y, z;
};

struct Grid {
  Grid(Size blocks, Size threads, size_t sharedBytes = 0)
      : blocks(blocks), threads(threads), sharedBytes(sharedBytes) {}
  Size blocks;
  /// Of each block.
  Size threads;
  /// For `extern __shared__`.
  size_t sharedBytes;
};

struct Parameter {
  std::string name;
  std::string type;
  /// Of its value, or of what it points to, as NumPy spells it; empty for a mixed structure.
  std::string number;
  size_t bytes;
  bool isBuffer;
  bool isLocal;
  bool isWritten;
};

class Kernel {
public:
  explicit Kernel(std::shared_ptr<KernelParts> parts) : parts(std::move(parts)) {}

  [[nodiscard]] std::string name() const;
  [[nodiscard]] std::vector<Parameter> parameters() const;

  /// Each gives the same kernel, with that choice made. An MN-Core kernel takes no grid.
  [[nodiscard]] Kernel operator[](const Grid &given) const;
  [[nodiscard]] Kernel on(const Device &given) const;
  [[nodiscard]] Kernel on(const Queue &given) const;

  /// Returns when the kernel has ended, unless it is on a Queue. Without `on`, it runs on the
  /// device of its first Buffer, or else on the default one.
  template <typename... Values> void operator()(Values &&...values) const {
    const Argument arguments[] = {Argument::of(values)..., Argument()};
    launch(arguments, sizeof...(values));
  }
  void launch(const Argument *arguments, size_t count) const;
  /// Throws what `launch` would throw for these arguments, and runs nothing.
  void validate(const Argument *arguments, size_t count) const;

private:
  friend class Binding;

  std::shared_ptr<KernelParts> parts;
  std::shared_ptr<QueueParts> queue;
  DeviceParts *device = nullptr;
  bool hasGrid = false;
  Grid grid{1, 1};
};

struct Options {
  /// "cuda", "hip", "opencl", "metal" or "mncl". By default the suffix or the text tells.
  std::string language;
  /// -D, -U and -I, each with its value in the same word.
  std::vector<std::string> flags;
};

class Module {
public:
  explicit Module(std::shared_ptr<ModuleParts> parts) : parts(std::move(parts)) {}

  /// A name such as "scale<float>" instantiates a template. Throws ArgumentError if there is none.
  Kernel operator[](const std::string &name) const;
  [[nodiscard]] std::vector<std::string> kernels() const;
  [[nodiscard]] std::string language() const;

private:
  std::shared_ptr<ModuleParts> parts;
};

/// Both are cached on disk, and throw CompileError.
Module compile(const std::string &source, const Options &options = {});
Module compileFile(const std::filesystem::path &file, const Options &options = {});

} // namespace api

// Inside Crosslane, these names stand for the runtime's own classes.
#ifndef CROSSLANE_INSIDE
using namespace api;
#endif

} // namespace crosslane
