// A mesh's command queue, and the workloads that it runs.
#pragma once

#include <crosslane/tt/host/mesh_buffer.h>
#include <crosslane/tt/host/queue.h>

namespace tt::tt_metal::distributed {

/// Programs for ranges of chips that do not overlap. They run at once.
class MeshWorkload {
public:
  using Programs = std::unordered_map<MeshCoordinateRange, Program>;

  void add_program(const MeshCoordinateRange &chips, Program &&program);
  Programs &get_programs() { return programs_; }
  const Programs &get_programs() const { return programs_; }

private:
  Programs programs_;
};

class MeshEvent {
public:
  explicit MeshEvent(std::shared_ptr<Event> event) : event_(std::move(event)) {}
  const std::shared_ptr<Event> &event() const { return event_; }

private:
  std::shared_ptr<Event> event_;
};

class ShardDataTransfer {
public:
  explicit ShardDataTransfer(const MeshCoordinate &chip) : chip_(chip) {}

  const MeshCoordinate &shard_coord() const { return chip_; }
  void *host_data() const { return data_; }
  const std::optional<BufferRegion> &region() const { return region_; }
  ShardDataTransfer &host_data(void *data) {
    data_ = data;
    return *this;
  }
  ShardDataTransfer &region(std::optional<BufferRegion> region) {
    region_ = region;
    return *this;
  }

private:
  MeshCoordinate chip_;
  void *data_ = nullptr;
  std::optional<BufferRegion> region_;
};

class MeshCommandQueue : public CommandQueue {
  using HostData = crosslane::metalium::HostData;
  using Transfers = std::vector<distributed::ShardDataTransfer>;

public:
  /// The older form.
  struct ShardDataTransfer {
    operator distributed::ShardDataTransfer() const {
      return distributed::ShardDataTransfer(shard_coord).host_data(host_data).region(region);
    }

    MeshCoordinate shard_coord;
    void *host_data = nullptr;
    std::optional<BufferRegion> region = {};
  };

  using CommandQueue::CommandQueue;
  MeshDevice *device() const;

  void enqueue_mesh_workload(MeshWorkload &workload, bool blocking);

  void enqueue_write_mesh_buffer(const std::shared_ptr<MeshBuffer> &buffer, HostData data,
                                 bool blocking);
  void enqueue_write_shard_to_sub_grid(const MeshBuffer &buffer, HostData data,
                                       const MeshCoordinateRange &chips, bool blocking,
                                       std::optional<BufferRegion> region = {});
  void enqueue_write_shards(const std::shared_ptr<MeshBuffer> &buffer, const Transfers &transfers,
                            bool blocking);
  void enqueue_read_mesh_buffer(void *to, const std::shared_ptr<MeshBuffer> &buffer, bool blocking);
  void enqueue_read_shards(const Transfers &transfers, const std::shared_ptr<MeshBuffer> &buffer,
                           bool blocking);
  template <std::same_as<ShardDataTransfer> T>
  void enqueue_write_shards(const std::shared_ptr<MeshBuffer> &buffer,
                            const std::vector<T> &transfers, bool blocking) {
    enqueue_write_shards(buffer, Transfers(transfers.begin(), transfers.end()), blocking);
  }
  template <std::same_as<ShardDataTransfer> T>
  void enqueue_read_shards(const std::vector<T> &transfers,
                           const std::shared_ptr<MeshBuffer> &buffer, bool blocking) {
    enqueue_read_shards(Transfers(transfers.begin(), transfers.end()), buffer, blocking);
  }

  /// An event waits for every chip, whichever it names.
  MeshEvent enqueue_record_event(ttsl::Span<const SubDeviceId> sub_devices = {},
                                 const std::optional<MeshCoordinateRange> &chips = {});
  MeshEvent enqueue_record_event_to_host(ttsl::Span<const SubDeviceId> sub_devices = {},
                                         const std::optional<MeshCoordinateRange> &chips = {}) {
    return enqueue_record_event(sub_devices, chips);
  }
  void enqueue_wait_for_event(const MeshEvent &event) {
    tt_metal::EnqueueWaitForEvent(*this, event.event());
  }
};

using tt_metal::Finish, tt_metal::Synchronize;

inline MeshWorkload CreateMeshWorkload() { return {}; }
inline void AddProgramToMeshWorkload(MeshWorkload &workload, Program &&program,
                                     const MeshCoordinateRange &chips) {
  workload.add_program(chips, std::move(program));
}
inline void EnqueueMeshWorkload(MeshCommandQueue &queue, MeshWorkload &workload, bool blocking) {
  queue.enqueue_mesh_workload(workload, blocking);
}

template <class T>
void EnqueueWriteMeshBuffer(MeshCommandQueue &queue, const std::shared_ptr<MeshBuffer> &buffer,
                            const std::vector<T> &values, bool blocking = false) {
  queue.enqueue_write_mesh_buffer(buffer, values, blocking);
}

template <class T>
void EnqueueReadMeshBuffer(MeshCommandQueue &queue, std::vector<T> &values,
                           const std::shared_ptr<MeshBuffer> &buffer, bool blocking = true) {
  queue.enqueue_read_mesh_buffer(crosslane::metalium::resized(values, buffer->size()), buffer,
                                 blocking);
}

template <class T>
void WriteShard(MeshCommandQueue &queue, const std::shared_ptr<MeshBuffer> &buffer,
                const std::vector<T> &values, const MeshCoordinate &chip, bool blocking = false) {
  EnqueueWriteBuffer(queue, *buffer->get_device_buffer(chip), values, blocking);
}

template <class T>
void ReadShard(MeshCommandQueue &queue, std::vector<T> &values,
               const std::shared_ptr<MeshBuffer> &buffer, const MeshCoordinate &chip,
               bool blocking = true) {
  EnqueueReadBuffer(queue, *buffer->get_device_buffer(chip), values, blocking);
}

inline MeshEvent EnqueueRecordEvent(MeshCommandQueue &queue,
                                    ttsl::Span<const SubDeviceId> sub_devices = {},
                                    const std::optional<MeshCoordinateRange> &chips = {}) {
  return queue.enqueue_record_event(sub_devices, chips);
}
inline MeshEvent EnqueueRecordEventToHost(MeshCommandQueue &queue,
                                          ttsl::Span<const SubDeviceId> sub_devices = {},
                                          const std::optional<MeshCoordinateRange> &chips = {}) {
  return queue.enqueue_record_event(sub_devices, chips);
}
inline void EnqueueWaitForEvent(MeshCommandQueue &queue, const MeshEvent &event) {
  queue.enqueue_wait_for_event(event);
}
inline void EventSynchronize(const MeshEvent &event) { tt_metal::EventSynchronize(event.event()); }
inline bool EventQuery(const MeshEvent &event) { return tt_metal::EventQuery(event.event()); }

inline MeshTraceId BeginTraceCapture(MeshDevice *mesh, uint8_t queue) {
  return mesh->begin_mesh_trace(queue);
}
inline void EndTraceCapture(MeshDevice *mesh, uint8_t queue, const MeshTraceId &trace) {
  mesh->end_mesh_trace(queue, trace);
}
inline void ReplayTrace(MeshDevice *mesh, uint8_t queue, const MeshTraceId &trace, bool blocking) {
  mesh->replay_mesh_trace(queue, trace, blocking);
}
inline void ReleaseTrace(MeshDevice *mesh, const MeshTraceId &trace) {
  mesh->release_mesh_trace(trace);
}

} // namespace tt::tt_metal::distributed
