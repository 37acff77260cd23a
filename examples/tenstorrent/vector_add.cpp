// Adds two vectors on four Tensix cores of a Tenstorrent chip.
//
//   TT_METAL_DPRINT_CORES=all crosslane run vector_add.cpp
#include <tt-metalium/bfloat16.hpp>
#include <tt-metalium/distributed.hpp>
#include <tt-metalium/host_api.hpp>
#include <tt-metalium/tensor_accessor_args.hpp>

using namespace tt::tt_metal;
using namespace tt::tt_metal::distributed;

int main() {
  constexpr uint32_t tilesPerCore = 8;
  const CoreRange cores({0, 0}, {1, 1});
  const uint32_t tileBytes = tt::tile_size(tt::DataFormat::Float16_b);
  const size_t count = cores.size() * tilesPerCore * tt::constants::TILE_HW;

  const auto device = MeshDevice::create_unit_mesh(0);
  MeshCommandQueue &queue = device->mesh_command_queue();
  const auto makeBuffer = [&] {
    return MeshBuffer::create(ReplicatedBufferConfig{.size = count * sizeof(bfloat16)},
                              {.page_size = tileBytes, .buffer_type = BufferType::DRAM},
                              device.get());
  };
  auto a = makeBuffer(), b = makeBuffer(), sum = makeBuffer();

  std::vector<bfloat16> aValues, bValues;
  for (size_t at = 0; at < count; ++at) {
    aValues.emplace_back(static_cast<float>(at % 100));
    bValues.emplace_back(static_cast<float>(at % 7));
  }
  EnqueueWriteMeshBuffer(queue, a, aValues);
  EnqueueWriteMeshBuffer(queue, b, bValues);

  // Tiles flow from the reader through buffers 0 and 1 to the adder, and through 16 to the writer.
  Program program = CreateProgram();
  for (const auto index : {tt::CBIndex::c_0, tt::CBIndex::c_1, tt::CBIndex::c_16})
    CreateCircularBuffer(program, cores,
                         CircularBufferConfig(2 * tileBytes, {{index, tt::DataFormat::Float16_b}})
                             .set_page_size(index, tileBytes));
  std::vector<uint32_t> inputs, output;
  TensorAccessorArgs(*a).append_to(inputs);
  TensorAccessorArgs(*b).append_to(inputs);
  TensorAccessorArgs(*sum).append_to(output);
  const auto reader =
      CreateKernel(program, "kernels/read_pairs.cpp", cores, ReaderDataMovementConfig(inputs));
  const auto writer =
      CreateKernel(program, "kernels/write_sums.cpp", cores, WriterDataMovementConfig(output));
  CreateKernel(program, "kernels/add.cpp", cores, ComputeConfig{.compile_args = {tilesPerCore}});

  uint32_t first = 0;
  for (const CoreCoord &core : cores) {
    SetRuntimeArgs(program, reader, core,
                   {first, tilesPerCore, uint32_t(a->address()), uint32_t(b->address())});
    SetRuntimeArgs(program, writer, core, {first, tilesPerCore, uint32_t(sum->address())});
    first += tilesPerCore;
  }

  MeshWorkload workload;
  workload.add_program(MeshCoordinateRange(device->shape()), std::move(program));
  EnqueueMeshWorkload(queue, workload, /*blocking=*/false);
  std::vector<bfloat16> sums;
  EnqueueReadMeshBuffer(queue, sums, sum);

  size_t right = 0;
  for (size_t at = 0; at < count; ++at)
    right += float(sums[at]) == float(aValues[at]) + float(bValues[at]);
  fmt::print("{} of {} sums are right\n", right, count);
  device->close();
  return right == count ? 0 : 1;
}
