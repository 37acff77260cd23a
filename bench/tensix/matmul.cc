// Multiplies two 1024x1024 matrices of bfloat16 at HiFi4, on 8x8 Tensix cores. Its argument is the
// folder of its kernels.
#include "../programs/benchmark.h"
#include "shape.h"

#include <sys/resource.h>
#include <tt-metalium/bfloat16.hpp>
#include <tt-metalium/distributed.hpp>
#include <tt-metalium/host_api.hpp>
#include <tt-metalium/tensor_accessor_args.hpp>
#include <tt-metalium/tilize_utils.hpp>

using namespace tt::tt_metal;
using namespace tt::tt_metal::distributed;

namespace {

using Matrix = std::vector<bfloat16>;
using BufferHandle = std::shared_ptr<MeshBuffer>;

constexpr uint32_t tileBytes = 2048;
constexpr uint32_t gridSide = 8;
constexpr uint32_t blocksPerCore =
    sideTiles * sideTiles / (blockRows * blockColumns) / (gridSide * gridSide);

Matrix randomMatrix() {
  const std::vector<float> values = randomFloats(side * side, -1, 1);
  return {values.begin(), values.end()};
}

BufferHandle makeBuffer(MeshDevice &device) {
  return MeshBuffer::create(ReplicatedBufferConfig{.size = side * side * sizeof(bfloat16)},
                            {.page_size = tileBytes, .buffer_type = BufferType::DRAM}, &device);
}

std::vector<uint32_t> accessorsOf(std::initializer_list<BufferHandle> buffers) {
  std::vector<uint32_t> arguments;
  for (const BufferHandle &buffer : buffers)
    TensorAccessorArgs(*buffer).append_to(arguments);
  return arguments;
}

Program makeProgram(const std::string &folder, const BufferHandle &a, const BufferHandle &b,
                    const BufferHandle &c) {
  Program program = CreateProgram();
  const CoreRange cores({0, 0}, {gridSide - 1, gridSide - 1});
  const auto addDoubleBuffer = [&](uint8_t index, uint32_t tiles) {
    CircularBufferConfig config(2 * tiles * tileBytes, {{index, tt::DataFormat::Float16_b}});
    CreateCircularBuffer(program, cores, config.set_page_size(index, tileBytes));
  };
  addDoubleBuffer(bufferA, blockRows);
  addDoubleBuffer(bufferB, blockColumns);
  addDoubleBuffer(bufferC, blockRows * blockColumns);

  const auto reader = CreateKernel(program, folder + "/reader.cc", cores,
                                   ReaderDataMovementConfig(accessorsOf({a, b})));
  const auto writer = CreateKernel(program, folder + "/writer.cc", cores,
                                   WriterDataMovementConfig(accessorsOf({c})));
  CreateKernel(
      program, folder + "/compute.cc", cores,
      ComputeConfig{.math_fidelity = MathFidelity::HiFi4, .compile_args = {blocksPerCore}});
  const auto address = [](const BufferHandle &buffer) { return uint32_t(buffer->address()); };
  for (uint32_t i = 0; i < gridSide * gridSide; ++i) {
    const CoreCoord core(i % gridSide, i / gridSide);
    const uint32_t first = i * blocksPerCore;
    SetRuntimeArgs(program, reader, core, {first, first + blocksPerCore, address(a), address(b)});
    SetRuntimeArgs(program, writer, core, {first, first + blocksPerCore, address(c)});
  }
  return program;
}

/// It samples every face. A sum is near 10, and 256 roundings to bfloat16 move it by about 0.2;
/// one wrong tile would move it by 2.
bool isProduct(const Matrix &a, const Matrix &b, const Matrix &c) {
  double squares = 0;
  int samples = 0;
  for (uint32_t row = 0; row < side; row += 15)
    for (uint32_t column = 0; column < side; column += 15, ++samples) {
      double sum = 0;
      for (uint32_t k = 0; k < side; ++k)
        sum += double(float(a[row * side + k])) * float(b[k * side + column]);
      const float got = float(c[row * side + column]);
      if (!isNear(got, sum, 3))
        return false;
      squares += (got - sum) * (got - sum);
    }
  return std::sqrt(squares / samples) < 0.4;
}

} // namespace

int main(int argc, char **argv) {
  require(argc == 2, "usage: matmul FOLDER");
  const auto device = MeshDevice::create_unit_mesh(0);
  MeshCommandQueue &queue = device->mesh_command_queue();
  const Matrix a = randomMatrix();
  const Matrix b = randomMatrix();
  const BufferHandle buffers[] = {makeBuffer(*device), makeBuffer(*device), makeBuffer(*device)};
  EnqueueWriteMeshBuffer(queue, buffers[0], tilize_nfaces(a, side, side), true);
  EnqueueWriteMeshBuffer(queue, buffers[1], tilize_nfaces(b, side, side), true);

  MeshWorkload workload;
  workload.add_program(MeshCoordinateRange(device->shape()),
                       makeProgram(argv[1], buffers[0], buffers[1], buffers[2]));
  const double seconds = bestSeconds([&] { EnqueueMeshWorkload(queue, workload, true); });

  Matrix c;
  EnqueueReadMeshBuffer(queue, c, buffers[2], true);
  const bool isCorrect = isProduct(a, b, untilize_nfaces(c, side, side));
  device->close();

  rusage usage{};
  getrusage(RUSAGE_SELF, &usage);
  std::printf("kibibytes: %ld\n", usage.ru_maxrss);
  return report(seconds, isCorrect);
}
