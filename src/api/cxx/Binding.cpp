#include "api/cxx/Binding.h"

#include "runtime/Arguments.h"

#include <cstring>
#include <fmt/ranges.h>

namespace crosslane::api {
namespace {

using Kind = Argument::Kind;

std::string wordFor(std::string_view number, size_t bytes) {
  constexpr std::pair<char, std::string_view> words[] = {
      {'f', "float"}, {'i', "int"}, {'u', "uint"}, {'B', "bfloat"}};
  for (const auto &[letter, word] : words)
    if (number.starts_with(letter))
      return fmt::format("{}{}", word, 8 * (number[1] - '0'));
  return number == "b1" ? "bool" : fmt::format("{}-byte structures", bytes);
}

std::string describe(const Argument &given) {
  switch (given.kind) {
  case Kind::Signed:
    return fmt::format("the integer {}", static_cast<int64_t>(given.integer));
  case Kind::Unsigned:
    return fmt::format("the integer {}", given.integer);
  case Kind::Real:
    return fmt::format("the real number {}", given.real);
  case Kind::Bytes:
    return fmt::format("a value of {} bytes", given.bytes);
  case Kind::Local:
    return "a Local";
  default:
    return "an array of " + wordFor(given.number, given.elementBytes);
  }
}

bool isOneNumber(const DataShape &shape) {
  return !shape.number.empty() && shape.bytes == static_cast<uint32_t>(shape.number[1] - '0');
}

bool fits(const Argument &given, const DataShape &shape) {
  const unsigned bits = shape.number == "b1" ? 1 : 8 * shape.bytes;
  const bool isSigned = shape.number.starts_with('i');
  const uint64_t largest = UINT64_MAX >> (64 - bits + (isSigned ? 1 : 0));
  const bool isNegative = given.kind == Kind::Signed && static_cast<int64_t>(given.integer) < 0;
  return isNegative ? isSigned && ~given.integer <= largest : given.integer <= largest;
}

uint64_t bitsOfReal(double real, std::string_view number) {
  const auto single = std::bit_cast<uint32_t>(static_cast<float>(real));
  if (number == "f8")
    return std::bit_cast<uint64_t>(real);
  if (number == "f2")
    return std::bit_cast<uint16_t>(static_cast<_Float16>(real));
  return number == "f4" ? single : (single + 0x7fff + ((single >> 16) & 1)) >> 16;
}

/// A structure is matched by its size, as is what a structure's own bytes are given for.
bool matches(const Argument &array, const DataShape &shape) {
  const std::string_view number = array.number;
  if (shape.bytes == 0 || number == shape.number)
    return !number.empty() || shape.bytes == 0 || array.elementBytes == shape.bytes;
  if (number.empty())
    return array.elementBytes == shape.bytes;
  // `char` stands for raw bytes of either sign.
  const bool areBytes = array.elementBytes == 1 && number != "b1";
  return areBytes && (shape.number.empty() || shape.number == "i1");
}

} // namespace

Binding::Binding(const Kernel &kernel, std::span<const Argument> arguments)
    : kernel(kernel.parts), parameters(kernel.parts->signature.arguments),
      bufferBytes(parameters.size()) {
  if (arguments.size() != parameters.size()) {
    std::vector<std::string> spelt;
    spelt.reserve(parameters.size());
    for (const ArgumentSignature &parameter : parameters)
      spelt.push_back(parameter.typeName + ' ' + parameter.name);
    throw ArgumentError(fmt::format("'{}' takes {} argument{} ({}), but was given {}",
                                    kernel.parts->name, spelt.size(), spelt.size() == 1 ? "" : "s",
                                    fmt::join(spelt, ", "), arguments.size()));
  }
  setGrid(kernel);
  packed.resize(kernel.parts->program ? parameters.size() * sizeof(uint64_t)
                                      : kernel.parts->signature.argumentBytes);
  for (size_t index = 0; index < parameters.size(); ++index)
    bind(index, arguments[index]);
  launch.arguments = packed;
  launch.bufferBytes = bufferBytes;
}

void Binding::setGrid(const Kernel &given) {
  if (given.hasGrid == (kernel->program != nullptr))
    throw ArgumentError(fmt::format(
        given.hasGrid
            ? fmt::runtime("'{}' runs once on the whole MN-Core board, and takes no launch size")
            : fmt::runtime("'{}' needs a launch size: its blocks, and the threads of each"),
        kernel->name));
  const auto narrow = [&](const Size &size, const char *noun) {
    const std::array sides = {size.x, size.y, size.z};
    if (std::ranges::min(sides) < 1 || std::ranges::max(sides) > UINT32_MAX)
      throw ArgumentError(
          fmt::format("'{}' cannot run with {} {}", kernel->name, fmt::join(sides, " x "), noun));
    Dimensions result;
    std::ranges::copy(sides, result.begin());
    return result;
  };
  launch.grid = narrow(given.grid.blocks, "blocks");
  launch.block = narrow(given.grid.threads, "threads");
  launch.dynamicSharedBytes = given.grid.sharedBytes;
  launch.dimensions = launch.threadsAlong(2) > 1 ? 3 : launch.threadsAlong(1) > 1 ? 2 : 1;
}

std::byte *Binding::slotOf(size_t index) {
  return &packed[kernel->program ? index * sizeof(uint64_t) : parameters[index].offset];
}

void Binding::refuse(size_t index, std::string_view problem) const {
  const ArgumentSignature &parameter = parameters[index];
  throw ArgumentError(fmt::format("argument {} of '{}', '{}' ({}), {}", index + 1, kernel->name,
                                  parameter.name, parameter.typeName, problem));
}

void Binding::bind(size_t index, const Argument &given) {
  const ArgumentSignature &parameter = parameters[index];
  switch (parameter.kind) {
  case ArgumentKind::Value:
    return writeValue(index, given, {slotOf(index), parameter.size});
  case ArgumentKind::Buffer:
    return bindArray(index, given);
  case ArgumentKind::LocalPointer:
    return bindLocal(index, given);
  default:
    refuse(index, "is an image or a sampler, which this library cannot pass");
  }
}

void Binding::writeValue(size_t index, const Argument &given, std::span<std::byte> to) const {
  const DataShape &shape = parameters[index].data;
  const bool isInteger = given.kind == Kind::Signed || given.kind == Kind::Unsigned;
  if (!isOneNumber(shape)) {
    const bool isData =
        given.kind == Kind::Bytes || (given.kind == Kind::Array && matches(given, shape));
    if (!isData || given.bytes != to.size())
      refuse(index, fmt::format("takes {} bytes{}, not {}", to.size(),
                                shape.number.empty() ? "" : " of " + wordFor(shape.number, 0),
                                describe(given)));
    std::memcpy(to.data(), given.data, to.size());
    return;
  }
  const bool takesReal = shape.number.starts_with('f') || shape.number.starts_with('B');
  if (isInteger ? !takesReal && !fits(given, shape) : given.kind != Kind::Real || !takesReal)
    refuse(index, fmt::format("takes one {}, not {}", wordFor(shape.number, 0), describe(given)));
  const double real = given.kind == Kind::Real ? given.real
                      : given.kind == Kind::Signed
                          ? static_cast<double>(static_cast<int64_t>(given.integer))
                          : static_cast<double>(given.integer);
  const uint64_t bits = takesReal ? bitsOfReal(real, shape.number) : given.integer;
  std::memcpy(to.data(), &bits, to.size());
}

void Binding::bindArray(size_t index, const Argument &given) {
  const ArgumentSignature &parameter = parameters[index];
  const DataShape &shape = parameter.data;
  if (!parameter.members.empty())
    refuse(index, "is an argument buffer, which this library cannot pass");
  Array array{index, static_cast<std::byte *>(given.data), given.bytes, !shape.isConst,
              given.kind == Kind::GpuArray};
  if (given.kind == Kind::Array || given.kind == Kind::GpuArray) {
    if (!matches(given, shape))
      refuse(index, fmt::format("takes an array of {}, not {}", wordFor(shape.number, shape.bytes),
                                describe(given)));
    if (shape.bytes != 0 && given.bytes % shape.bytes != 0)
      refuse(index, fmt::format("has elements of {} bytes, but the array has {} bytes", shape.bytes,
                                given.bytes));
    if (array.isWritten && !given.isWritable)
      refuse(index,
             "may be written, but the array is read-only; if it is an input, declare it const");
    owners.push_back(given.owner);
  } else if (shape.isConst && kernel->unit->signature.dialect == "metal") {
    // Metal takes even its numbers by reference.
    const auto value = std::make_shared<std::vector<std::byte>>(shape.bytes);
    writeValue(index, given, *value);
    array = {index, value->data(), value->size(), false, false};
    owners.push_back(value);
  } else {
    refuse(index, "takes an array, not " + describe(given));
  }
  bufferBytes[index] = array.bytes;
  arrays.push_back(array);
}

void Binding::bindLocal(size_t index, const Argument &given) {
  if (given.kind != Kind::Local || given.bytes == 0 || given.bytes > UINT32_MAX)
    refuse(index, "takes a Local with its size in bytes");
  const uint64_t offset = appendLocalMemory(launch.dynamicSharedBytes, given.bytes);
  std::memcpy(slotOf(index), &offset, sizeof offset);
  bufferBytes[index] = given.bytes;
}

void Binding::point(const Array &array, const void *address) {
  std::memcpy(slotOf(array.parameter), static_cast<const void *>(&address), sizeof address);
}

} // namespace crosslane::api
