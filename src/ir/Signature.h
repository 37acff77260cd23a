#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <vector>

namespace crosslane {

enum class ArgumentKind : uint8_t {
  Value,
  Buffer,
  /// The launch gives a 64-bit offset into the dynamic shared memory, a multiple of
  /// localPointerAlignment.
  LocalPointer,
  /// The address of an ImageDescriptor.
  Image,
  /// A sampler's bits, in a value the size of a pointer.
  Sampler,
  SpecialisationConstant,
};

constexpr uint32_t localPointerAlignment = 128;

/// A resource or a value in a structure that the host fills by number.
struct ArgumentMember {
  uint32_t id = 0;
  ArgumentKind kind = ArgumentKind::Value;
  uint32_t offset = 0;
  uint32_t size = 0;
};

/// What a value is made of, or what a pointer points to.
struct DataShape {
  /// As NumPy spells it, such as "f4" or "u1", and "B2" for bfloat16. Empty unless all the numbers
  /// in it are of one type.
  std::string number;
  /// 0 if unknown.
  uint32_t bytes = 0;
  bool isConst = false;
};

struct ArgumentSignature {
  std::string name;
  std::string typeName;
  ArgumentKind kind = ArgumentKind::Value;
  /// Where the argument lies in the launch's packed argument buffer.
  uint32_t offset = 0;
  uint32_t size = 0;
  /// What the source says of a pointer or an image, where its language can be asked: any of
  /// "global", "constant", "local", "const", "restrict", "volatile", "read", "write" and "unused".
  std::vector<std::string> qualifiers;
  /// Where a language binds arguments by number: its slot among those of its kind.
  uint32_t binding = 0;
  /// The size of what it points to; 0 if that is unknown.
  uint32_t elementBytes = 0;
  /// Of what it points to, if that holds resources.
  std::vector<ArgumentMember> members;
  DataShape data;
};

struct KernelSignature {
  /// The symbol in the bitcode, and the name that the host registers.
  std::string name;
  std::string displayName;
  std::string file;
  uint32_t line = 0;
  /// One for each parameter of the function, in order.
  std::vector<ArgumentSignature> arguments;
  uint32_t argumentBytes = 0;
  uint32_t staticSharedBytes = 0;
  /// From `__launch_bounds__`; 0 when the kernel sets no bound.
  uint32_t maxBlockThreads = 0;
  /// The only shape of block that the kernel accepts; zeros when it accepts any.
  std::array<uint32_t, 3> requiredBlock{};
  /// What one thread's variables take before any optimisation.
  uint32_t privateBytes = 0;
  /// The kernel's attributes as its language spells them, for the API to repeat.
  std::string attributes;
  /// False if the kernel cannot tell how its threads are grouped into blocks.
  bool seesBlocks = true;
  /// Whether the kernel's language lets the last block of a dimension be smaller.
  bool allowsPartialBlocks = false;
};

enum class GlobalKind : uint8_t { Device, Constant, Managed };

struct GlobalSignature {
  std::string name;
  GlobalKind kind = GlobalKind::Device;
  uint64_t size = 0;
};

/// A constant whose value the host gives when it asks for a kernel.
struct ConstantSignature {
  std::string name;
  /// Such as "bool" or "float4".
  std::string typeName;
  uint32_t index = 0;
  uint32_t size = 0;
};

/// All that the runtime needs to know of a translation unit without reading its bitcode.
struct UnitSignature {
  /// "cuda", "hip", "opencl" or "metal": whose launch limits apply. For the API alone; it changes
  /// no kernel's meaning.
  std::string dialect;
  uint32_t warpSize = 32;
  /// The `__CUDA_ARCH__` the unit saw; 0 when its language has none.
  uint32_t cudaArch = 0;
  bool flushDenormals = false;
  bool fastMath = false;
  /// Whether single-precision arithmetic yields the one NaN 0x7fffffff.
  bool canonicalNaN = false;
  /// Whether an access that is not aligned to its size works, where a GPU would fault.
  bool allowsMisalignment = false;
  /// Whether the unit is linked with the program's other relocatable units.
  bool relocatable = false;
  /// Whether a relocatable unit is itself the result of linking others.
  bool library = false;
  std::vector<KernelSignature> kernels;
  std::vector<GlobalSignature> globals;
  std::vector<ConstantSignature> constants;
  /// Kernels without arguments that one thread runs, in order, when the module is loaded.
  std::vector<std::string> initialisers;
};

} // namespace crosslane
