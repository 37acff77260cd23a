#include "differential/runner/Comparison.h"

#include "compiler/Compiler.h"
#include "device/cpu/CpuDevice.h"
#include "differential/generator/Random.h"
#include "differential/runner/Extraction.h"
#include "differential/runner/MemoryFile.h"
#include "runtime/Devices.h"

#include <algorithm>
#include <cstring>
#include <fmt/format.h>
#include <set>

namespace crosslane::differential {
namespace {

/// The bytes of each buffer's allocation, in the setup's order.
using Memory = std::vector<std::string>;

std::string kernelName(size_t position) { return fmt::format("kernel{}", position); }

/// A word that suits any type. It is never a signalling NaN, nor the upper half of one.
uint32_t drawWord(Random &random) {
  const auto bits = static_cast<uint32_t>(random.bits());
  const uint32_t choice = random.below(100);
  if (choice < 70)
    return (bits & 0x807fffff) | random.between(124, 132) << 23; // A float of modest size.
  if (choice < 85)
    return random.below(24) - 8;
  return (bits & 0x7f800000) == 0x7f800000 ? bits | 0x00480000 : bits;
}

Memory drawMemory(const Setup &setup) {
  Random random(setup.seed, Random::Stream::Memory);
  Memory memory;
  for (const Buffer &buffer : setup.buffers) {
    const size_t bytes = size_t{buffer.offset + setup.elements} * buffer.element.bytes;
    std::vector<uint32_t> words((bytes + 3) / 4);
    if (!buffer.zeroed)
      std::ranges::generate(words, [&] { return drawWord(random); });
    memory.emplace_back(reinterpret_cast<const char *>(words.data()), bytes);
  }
  return memory;
}

std::vector<std::byte> packArguments(const KernelSignature &kernel, const Setup &setup,
                                     const std::vector<char *> &allocations) {
  std::vector<std::byte> packed(kernel.argumentBytes);
  for (const ArgumentSignature &argument : kernel.arguments) {
    const auto buffer = std::ranges::find(setup.buffers, argument.name, &Buffer::name);
    const auto scalar = std::ranges::find(setup.scalars, argument.name, &Scalar::name);
    if (buffer != setup.buffers.end() && argument.size == sizeof(char *)) {
      const char *pointer = allocations[buffer - setup.buffers.begin()] +
                            size_t{buffer->offset} * buffer->element.bytes;
      std::memcpy(&packed[argument.offset], static_cast<const void *>(&pointer), argument.size);
    } else if (scalar != setup.scalars.end() && argument.size == sizeof scalar->bits) {
      std::memcpy(&packed[argument.offset], &scalar->bits, argument.size);
    } else {
      throw std::runtime_error(fmt::format("no value for the argument '{}'", argument.name));
    }
  }
  return packed;
}

std::shared_ptr<Device> deviceFor(abi::Engine engine, const Setup &setup) {
  if (setup.isOnGpu && engine == abi::Engine::Vector)
    return {std::shared_ptr<Device>(), &findDevice("nvidia").open()};
  return cpu::createDevice({.engine = engine,
                            .width = engine == abi::Engine::Vector ? setup.width : 0,
                            .instructionSet = setup.instructionSet,
                            .allowFallback = false,
                            .useCache = false,
                            .specialiseShapes = setup.specialiseShape,
                            .cacheBytes = setup.hasTinyCache ? 1U : 0U});
}

/// Calls `compiled` between building the kernel and waiting for it.
Memory run(abi::Engine engine, std::string_view container, size_t position, const Setup &setup,
           Memory memory, const std::function<void()> &compiled) {
  const std::shared_ptr<Device> device = deviceFor(engine, setup);
  const auto module = device->loadModule({container});
  Kernel &kernel = module->kernel(kernelName(position));
  std::vector<char *> allocations;
  for (const std::string &bytes : memory) {
    allocations.push_back(
        static_cast<char *>(device->allocate(MemoryKind::Managed, bytes.size(), 0)));
    std::ranges::copy(bytes, allocations.back());
  }
  const std::vector<std::byte> arguments = packArguments(kernel.signature(), setup, allocations);
  device->defaultQueue().launch(
      kernel, {setup.grid, setup.block, volume(setup.block) * sizeof(double), arguments});
  compiled();
  device->synchronize();
  for (size_t index = 0; index < memory.size(); ++index)
    memory[index].assign(allocations[index], memory[index].size());
  return memory;
}

std::string_view elementAt(const Buffer &buffer, std::string_view bytes, int64_t index) {
  return bytes.substr((buffer.offset + index) * buffer.element.bytes, buffer.element.bytes);
}

std::string hexadecimal(std::string_view bytes) {
  const std::vector<uint8_t> highFirst(bytes.rbegin(), bytes.rend());
  return fmt::format("0x{:02x}", fmt::join(highFirst, ""));
}

std::string listDifferences(const Setup &setup, const Buffer &buffer, std::string_view reference,
                            std::string_view vector) {
  constexpr size_t mostShown = 4;
  std::string text;
  size_t count = 0;
  for (int64_t index = -int64_t{buffer.offset}; index < setup.elements; ++index) {
    const std::string_view want = elementAt(buffer, reference, index);
    const std::string_view got = elementAt(buffer, vector, index);
    if (got != want && ++count <= mostShown)
      text += fmt::format("{}[{}]: reference {}, vector {}\n", buffer.name, index,
                          hexadecimal(want), hexadecimal(got));
  }
  if (count > mostShown)
    text += fmt::format("and {} more elements of {}\n", count - mostShown, buffer.name);
  return text;
}

/// A thread that left its element of `result` as it was has given none.
size_t countResults(const Setup &setup, const Memory &before, const Memory &after) {
  const Buffer &result = setup.buffer("result");
  const size_t position = &result - setup.buffers.data();
  std::set<std::string_view> values;
  for (uint32_t index = 0; index < setup.elements; ++index)
    if (const std::string_view value = elementAt(result, after[position], index);
        value != elementAt(result, before[position], index))
      values.insert(value);
  return values.size();
}

} // namespace

const char *nameOf(Stage stage) {
  constexpr const char *names[] = {"the front end",     "the reference compile",
                                   "the reference run", "the vector compile",
                                   "the vector run",    "the comparison"};
  return names[static_cast<size_t>(stage)];
}

std::string compileTogether(std::span<const Trial> trials) {
  const MemoryFile file;
  std::ofstream source(file.path());
  for (size_t position = 0; position < trials.size(); ++position)
    source << fmt::format("namespace trial{} {{\n#undef kernel\n#define kernel {}\n"
                          "#line 1 \"seed-{}\"\n{}\n}}\n",
                          position, kernelName(position), trials[position].setup.seed,
                          trials[position].source);
  source.close();
  const uint32_t warpSize = trials.front().setup.warpSize;
  SourceBuild build =
      loadCompiler().compileSource({.path = file.path(),
                                    .language = warpSize == 32 ? Language::Cuda : Language::Hip,
                                    .output = SourceOutput::Container,
                                    .flags = {"-w"},
                                    .warpSize = warpSize});
  if (!build.succeeded)
    throw std::runtime_error(build.diagnostics);
  return std::move(build.output);
}

size_t compareEngines(std::string_view batch, size_t position, const Setup &setup,
                      const std::function<void(Stage)> &enter) {
  enter(Stage::ReferenceCompile);
  const std::string container = extractKernel(batch, kernelName(position));
  const Memory initial = drawMemory(setup);
  const Memory reference = run(abi::Engine::Reference, container, position, setup, initial,
                               [&] { enter(Stage::ReferenceRun); });
  enter(Stage::VectorCompile);
  const Memory vector = run(abi::Engine::Vector, container, position, setup, initial,
                            [&] { enter(Stage::VectorRun); });
  enter(Stage::Comparison);
  std::string differences;
  for (size_t index = 0; index < initial.size(); ++index)
    differences += listDifferences(setup, setup.buffers[index], reference[index], vector[index]);
  if (!differences.empty())
    throw std::runtime_error(differences);
  const size_t results = countResults(setup, initial, reference);
  if (results == 0)
    throw std::runtime_error("no thread wrote a result");
  return results;
}

} // namespace crosslane::differential
