// Meshes of chips.
#pragma once

#include <crosslane/tt/host/device.h>
#include <crosslane/tt/host/shape.h>

namespace tt::tt_metal::distributed {

class MeshShape : public Shape {
public:
  using Shape::Shape;
  explicit MeshShape(uint32_t length) : Shape{length} {}
  MeshShape(uint32_t rows, uint32_t columns) : Shape{rows, columns} {}

  std::size_t mesh_size() const { return volume(); }
};

class MeshCoordinate : public Shape {
public:
  using Shape::Shape;
  explicit MeshCoordinate(uint32_t place) : Shape{place} {}
  MeshCoordinate(uint32_t row, uint32_t column) : Shape{row, column} {}

  static MeshCoordinate zero_coordinate(std::size_t dims);
  ttsl::Span<const uint32_t> coords() const { return view(); }
  /// Throws if it is not in the mesh.
  std::size_t to_linear_index(const MeshShape &shape) const;
};

/// Both corners belong to it. It is walked with the last dimension fastest.
class MeshCoordinateRange {
public:
  MeshCoordinateRange(const MeshCoordinate &start, const MeshCoordinate &end);
  explicit MeshCoordinateRange(const MeshCoordinate &chip) : MeshCoordinateRange(chip, chip) {}
  explicit MeshCoordinateRange(const MeshShape &shape);

  const MeshCoordinate &start_coord() const { return chips_.front(); }
  const MeshCoordinate &end_coord() const { return chips_.back(); }
  std::size_t dims() const { return start_coord().dims(); }
  MeshShape shape() const;
  auto begin() const { return chips_.begin(); }
  auto end() const { return chips_.end(); }

  bool contains(const MeshCoordinate &chip) const;
  bool contains(const MeshCoordinateRange &other) const {
    return contains(other.start_coord()) && contains(other.end_coord());
  }
  bool intersects(const MeshCoordinateRange &other) const;

  std::string str() const;
  bool operator==(const MeshCoordinateRange &) const = default;

private:
  std::vector<MeshCoordinate> chips_;
};

class SystemMesh {
public:
  static SystemMesh &instance();
  const MeshShape &shape() const { return shape_; }
  const MeshShape &local_shape() const { return shape_; }
  const MeshShape &get_shape() const { return shape_; }

private:
  SystemMesh();

  MeshShape shape_;
};

class MeshDeviceConfig {
public:
  explicit MeshDeviceConfig(const std::optional<MeshShape> &shape,
                            const std::optional<MeshCoordinate> &offset = {},
                            const std::vector<ChipId> &ids = {})
      : shape_(shape), offset_(offset), ids_(ids) {}

  const std::optional<MeshShape> &mesh_shape() const { return shape_; }
  const std::optional<MeshCoordinate> &offset() const { return offset_; }
  const std::vector<ChipId> &physical_device_ids() const { return ids_; }

private:
  std::optional<MeshShape> shape_;
  std::optional<MeshCoordinate> offset_;
  std::vector<ChipId> ids_;
};

using MeshTraceId = ttsl::StrongType<uint32_t, struct MeshTraceIdTag>;

class MeshDevice : public IDevice, public std::enable_shared_from_this<MeshDevice> {
public:
  static std::shared_ptr<MeshDevice>
  create(const MeshDeviceConfig &config, std::size_t l1_small_size = DEFAULT_L1_SMALL_SIZE,
         std::size_t trace_region_size = DEFAULT_TRACE_REGION_SIZE, std::size_t queues = 1,
         const DispatchCoreConfig &dispatch = {});
  static std::shared_ptr<MeshDevice>
  create_unit_mesh(int id, std::size_t l1_small_size = DEFAULT_L1_SMALL_SIZE,
                   std::size_t trace_region_size = DEFAULT_TRACE_REGION_SIZE,
                   std::size_t queues = 1, const DispatchCoreConfig &dispatch = {});
  static std::map<int, std::shared_ptr<MeshDevice>>
  create_unit_meshes(const std::vector<int> &ids, std::size_t l1_small_size = DEFAULT_L1_SMALL_SIZE,
                     std::size_t trace_region_size = DEFAULT_TRACE_REGION_SIZE,
                     std::size_t queues = 1, const DispatchCoreConfig &dispatch = {});

  MeshDevice(const std::shared_ptr<crosslane::metalium::Board> &board, std::vector<uint32_t> chips,
             MeshShape shape, std::shared_ptr<MeshDevice> parent);
  ~MeshDevice() override;
  bool close() override;

  /// It shares this mesh's allocator.
  std::shared_ptr<MeshDevice> create_submesh(const MeshShape &shape,
                                             const std::optional<MeshCoordinate> &offset = {});

  const MeshShape &shape() const { return shape_; }
  std::size_t num_rows() const { return shape_.dims() > 1 ? shape_[0] : 1; }
  std::size_t num_cols() const { return num_devices() / num_rows(); }
  std::size_t num_devices() const { return devices_.size(); }
  bool is_local(const MeshCoordinate &chip) const { return get_device(chip) != nullptr; }
  IDevice *get_device(const MeshCoordinate &chip) const;
  IDevice *get_device(uint32_t row, uint32_t column) const { return get_device({row, column}); }
  std::vector<IDevice *> get_devices() const;
  std::vector<ChipId> get_device_ids() const;

  MeshCommandQueue &mesh_command_queue(std::optional<uint8_t> id = {}) const;

  MeshTraceId begin_mesh_trace(uint8_t queue);
  void end_mesh_trace(uint8_t queue, const MeshTraceId &trace);
  void replay_mesh_trace(uint8_t queue, const MeshTraceId &trace, bool blocking);
  void release_mesh_trace(const MeshTraceId &trace);

private:
  MeshShape shape_;
  std::shared_ptr<MeshDevice> parent_;
  std::vector<std::unique_ptr<IDevice>> devices_;
};

} // namespace tt::tt_metal::distributed

namespace crosslane::metalium {
template <> inline constexpr bool isPrintable<tt::tt_metal::distributed::MeshShape> = true;
template <> inline constexpr bool isPrintable<tt::tt_metal::distributed::MeshCoordinate> = true;
template <>
inline constexpr bool isPrintable<tt::tt_metal::distributed::MeshCoordinateRange> = true;
} // namespace crosslane::metalium

template <> struct std::hash<tt::tt_metal::distributed::MeshCoordinate> {
  size_t operator()(const tt::tt_metal::distributed::MeshCoordinate &chip) const noexcept {
    size_t value = 0;
    for (const uint32_t place : chip)
      value = value * 257 + place;
    return value;
  }
};

template <> struct std::hash<tt::tt_metal::distributed::MeshCoordinateRange> {
  size_t operator()(const tt::tt_metal::distributed::MeshCoordinateRange &range) const noexcept {
    return hash<tt::tt_metal::distributed::MeshCoordinate>()(range.start_coord());
  }
};
