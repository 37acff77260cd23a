#include <tt-metalium/distributed.hpp>

#include "Host.h"

namespace crosslane::metalium {
namespace {

using namespace tt::tt_metal::distributed;

class Mesh : public testing::Test {
protected:
  std::shared_ptr<MeshBuffer> matrix(Shape2D shard, ShardOrientation orientation) {
    auto buffer =
        MeshBuffer::create(distributed::ShardedBufferConfig{16 * 4, {4, 4}, shard, orientation},
                           {.page_size = 8}, mesh.get());
    EnqueueWriteMeshBuffer(queue, buffer, counting(16));
    return buffer;
  }

  Words shardOf(const std::shared_ptr<MeshBuffer> &buffer, const MeshCoordinate &chip) {
    Words words;
    ReadShard(queue, words, buffer, chip);
    return words;
  }

  void enqueue(Program program) {
    MeshWorkload workload;
    workload.add_program(MeshCoordinateRange(mesh->shape()), std::move(program));
    EnqueueMeshWorkload(queue, workload, false);
  }

  Words scratchWords() const {
    Words words;
    for (IDevice *chip : mesh->get_devices())
      words.push_back(wordAt(chip, {0, 0}, scratch));
    return words;
  }

  std::shared_ptr<MeshDevice> mesh = MeshDevice::create(MeshDeviceConfig(MeshShape(2, 2)), 0, 0, 2);
  MeshCommandQueue &queue = mesh->mesh_command_queue();
};

TEST_F(Mesh, IsACornerOfTheSystem) {
  EXPECT_EQ(SystemMesh::instance().shape(), MeshShape(2, 4));
  EXPECT_THAT(mesh->get_device_ids(), ElementsAre(0, 1, 4, 5));
  EXPECT_THAT(mesh->create_submesh({1, 2}, MeshCoordinate(1, 0))->get_device_ids(),
              ElementsAre(4, 5));
  EXPECT_THAT(refusal([&] { mesh->get_device(2, 0); }), HasSubstr("no chip [2, 0]"));
  EXPECT_THAT(refusal([] { MeshDevice::create_unit_mesh(8); }), HasSubstr("no device 8"));
}

TEST_F(Mesh, DealsShardsAsTheOrientationSays) {
  const auto byRow = matrix({2, 2}, ShardOrientation::ROW_MAJOR);
  EXPECT_THAT(shardOf(byRow, {0, 1}), ElementsAre(2, 3, 6, 7));
  EXPECT_THAT(shardOf(matrix({2, 2}, ShardOrientation::COL_MAJOR), {0, 1}),
              ElementsAre(8, 9, 12, 13));
  const auto repeated = matrix({0, 2}, ShardOrientation::ROW_MAJOR);
  EXPECT_EQ(shardOf(repeated, {0, 1}), shardOf(repeated, {1, 1}));
  Words whole;
  EnqueueReadMeshBuffer(queue, whole, byRow);
  EXPECT_EQ(whole, counting(16));
  EXPECT_THAT(refusal([&] { queue.enqueue_read_mesh_buffer(nullptr, byRow, true); }),
              HasSubstr("null pointer"));
}

TEST_F(Mesh, AReplicatedBufferHasACopyOnEachChip) {
  const auto buffer = MeshBuffer::create(ReplicatedBufferConfig{4}, {.page_size = 4}, mesh.get());
  EnqueueWriteMeshBuffer(queue, buffer, Words{1});
  WriteShard(queue, buffer, Words{2}, {1, 0});
  EXPECT_THAT(shardOf(buffer, {1, 1}), ElementsAre(1));
  EXPECT_THAT(shardOf(buffer, {1, 0}), ElementsAre(2));
}

TEST_F(Mesh, EachRangeOfAWorkloadRunsItsProgram) {
  MeshWorkload workload;
  workload.add_program({{0, 0}, {0, 1}}, appending(1));
  workload.add_program({{1, 1}, {1, 1}}, appending(2));
  EXPECT_THAT(refusal([&] { workload.add_program({{0, 1}, {1, 1}}, Program()); }),
              HasSubstr("overlap"));
  EnqueueMeshWorkload(queue, workload, false);
  EXPECT_THAT(scratchWords(), ElementsAre(1, 1, 0, 2));
}

TEST_F(Mesh, ATraceRunsOnlyWhenItIsReplayed) {
  const MeshTraceId trace = BeginTraceCapture(mesh.get(), 0);
  enqueue(appending(1));
  enqueue(appending(2));
  EXPECT_THAT(refusal([&] { Finish(queue); }), HasSubstr("capturing a trace"));
  mesh->end_mesh_trace(0, trace);
  EXPECT_EQ(scratchWords()[0], 0);
  mesh->replay_mesh_trace(0, trace, false);
  mesh->mesh_command_queue(1).enqueue_wait_for_event(queue.enqueue_record_event());
  mesh->replay_mesh_trace(1, trace, false);
  mesh->release_mesh_trace(trace);
  EXPECT_EQ(scratchWords()[3], 1212);
  EXPECT_THAT(refusal([&] { ReplayTrace(mesh.get(), 0, trace, true); }), HasSubstr("no trace"));
}

TEST_F(Mesh, AProgramMayWaitForALaterOneOnAnotherSubDevice) {
  const CoreCoord waiter(0, 0);
  const CoreCoord signaller(1, 0);
  mesh->load_sub_device_manager(mesh->create_sub_device_manager(
      {SubDevice(std::array{CoreRangeSet(waiter)}), SubDevice(std::array{CoreRangeSet(signaller)})},
      0));
  const auto semaphore = CreateGlobalSemaphore(mesh.get(), CoreRange(waiter), 0);
  const auto add = [&](const std::string &body, CoreCoord core) {
    Program program;
    const auto kernel = CreateKernelFromString(
        program, "void kernel_main() { const uint32_t at = get_arg_val<uint32_t>(0);" + body + "}",
        core, DataMovementConfig{});
    SetRuntimeArgs(program, kernel, core, {static_cast<uint32_t>(semaphore.address())});
    enqueue(std::move(program));
  };
  add("noc_semaphore_wait(reinterpret_cast<volatile uint32_t *>(at), 1);", waiter);
  add("noc_semaphore_inc(get_noc_addr(18, 18, at), 1); noc_async_atomic_barrier();", signaller);
  EXPECT_NO_THROW(Finish(queue));
  EXPECT_THAT(refusal([&] { enqueue(appending(1, {2, 0})); }), HasSubstr("no sub-device"));
}

} // namespace
} // namespace crosslane::metalium
