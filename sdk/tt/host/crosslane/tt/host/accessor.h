// What a kernel's TensorAccessor must know of a buffer.
#pragma once

#include <crosslane/tt/host/mesh_buffer.h>

namespace tensor_accessor {

/// The bits of the first word. A Runtime bit moves that part to the common runtime arguments.
enum class ArgConfig : uint8_t {
  None = 0,
  Sharded = 1,
  IsDram = 2,
  RuntimeRank = 4,
  RuntimeNumBanks = 8,
  RuntimeTensorShape = 16,
  RuntimeShardShape = 32,
  RuntimeBankCoords = 64,
  Runtime = 124
};

class ArgsConfig {
public:
  constexpr ArgsConfig(ArgConfig bits = ArgConfig::None) : bits_(static_cast<uint8_t>(bits)) {}
  constexpr uint8_t raw() const { return bits_; }
  constexpr bool test(ArgConfig bits) const { return (bits_ & static_cast<uint8_t>(bits)) != 0; }

private:
  uint8_t bits_;
};

constexpr ArgsConfig operator|(ArgsConfig a, ArgsConfig b) { return ArgConfig(a.raw() | b.raw()); }
constexpr ArgsConfig operator|(ArgConfig a, ArgConfig b) { return ArgsConfig(a) | ArgsConfig(b); }

} // namespace tensor_accessor

namespace tt::tt_metal {

class TensorAccessorArgs {
  using ArgsConfig = tensor_accessor::ArgsConfig;

public:
  static constexpr std::size_t MAX_NUM_DIMENSIONS = 8;

  TensorAccessorArgs() = default;
  explicit TensorAccessorArgs(const Buffer &buffer, ArgsConfig config = {});
  explicit TensorAccessorArgs(const distributed::MeshBuffer &buffer, ArgsConfig config = {})
      : TensorAccessorArgs(*buffer.get_backing_buffer(), config) {}
  template <class T> explicit TensorAccessorArgs(const T *buffer, ArgsConfig config = {}) {
    if (buffer != nullptr)
      *this = TensorAccessorArgs(*buffer, config);
  }
  template <class T>
  explicit TensorAccessorArgs(const std::shared_ptr<T> &buffer, ArgsConfig config = {})
      : TensorAccessorArgs(buffer.get(), config) {}

  static TensorAccessorArgs create_dram_interleaved();
  static TensorAccessorArgs create_l1_interleaved() { return {}; }

  void append_to(std::vector<uint32_t> &compile_time) const;
  void append_to(std::vector<uint32_t> &compile_time, std::vector<uint32_t> &common_runtime) const;
  std::vector<uint32_t> get_compile_time_args() const { return compile_time_; }
  std::vector<uint32_t> get_common_runtime_args() const { return common_runtime_; }

private:
  std::vector<uint32_t> compile_time_ = {0};
  std::vector<uint32_t> common_runtime_;
};

} // namespace tt::tt_metal
