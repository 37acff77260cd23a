// Programs: kernels, their arguments, circular buffers and semaphores.
#pragma once

#include <crosslane/tt/host/circular_buffer.h>
#include <unordered_map>

namespace crosslane::metalium {
struct ProgramState;
} // namespace crosslane::metalium

namespace tt::tt_metal {

using KernelHandle = uint32_t;
constexpr uint32_t max_runtime_args = 341;

enum class DataMovementProcessor : uint8_t { RISCV_0, RISCV_1 };
enum NOC : uint8_t { RISCV_0_default = 0, RISCV_1_default = 1, NOC_0 = 0, NOC_1 = 1 };
enum NOC_MODE : uint8_t { DM_DEDICATED_NOC, DM_DYNAMIC_NOC };
/// For the RISC-V compiler. It changes no result, and native code does not follow it.
enum class KernelBuildOptLevel : uint8_t { O1, O2, O3, O0, Os, Ofast, Oz };

struct DataMovementConfig {
  DataMovementProcessor processor = DataMovementProcessor::RISCV_0;
  NOC noc = NOC::RISCV_0_default;
  NOC_MODE noc_mode = NOC_MODE::DM_DEDICATED_NOC;
  std::vector<uint32_t> compile_args = {};
  std::map<std::string, std::string> defines = {};
  std::unordered_map<std::string, uint32_t> named_compile_args = {};
  KernelBuildOptLevel opt_level = KernelBuildOptLevel::O2;
};

struct ReaderDataMovementConfig : DataMovementConfig {
  ReaderDataMovementConfig(std::vector<uint32_t> compile_args = {},
                           std::map<std::string, std::string> defines = {},
                           std::unordered_map<std::string, uint32_t> named_compile_args = {},
                           KernelBuildOptLevel opt_level = KernelBuildOptLevel::O2);
};

struct WriterDataMovementConfig : DataMovementConfig {
  WriterDataMovementConfig(std::vector<uint32_t> compile_args = {},
                           std::map<std::string, std::string> defines = {},
                           std::unordered_map<std::string, uint32_t> named_compile_args = {},
                           KernelBuildOptLevel opt_level = KernelBuildOptLevel::O2);
};

struct ComputeConfig {
  MathFidelity math_fidelity = MathFidelity::HiFi4;
  bool fp32_dest_acc_en = false;
  /// Of 2024: unpacks every Float32 tile straight to DST.
  bool preserve_fp32_precision = false;
  bool dst_full_sync_en = false;
  std::vector<UnpackToDestMode> unpack_to_dest_mode = {};
  bool bfp8_pack_precise = false;
  bool math_approx_mode = false;
  std::vector<uint32_t> compile_args = {};
  std::map<std::string, std::string> defines = {};
  std::unordered_map<std::string, uint32_t> named_compile_args = {};
  KernelBuildOptLevel opt_level = KernelBuildOptLevel::O3;
};

struct __attribute__((unavailable("Crosslane does not model Ethernet cores"))) EthernetConfig {};

/// A view of a kernel's arguments. What is stored through it holds for later launches.
struct RuntimeArgsData {
  uint32_t &at(std::size_t index) const;
  uint32_t &operator[](std::size_t index) const { return at(index); }
  uint32_t *data() const { return rt_args_data; }
  std::size_t size() const { return rt_args_count; }

  uint32_t *rt_args_data = nullptr;
  std::size_t rt_args_count = 0;
};

class Program {
public:
  Program();
  Program(Program &&other) noexcept;
  Program &operator=(Program &&other) noexcept;
  ~Program();

  uint64_t get_id() const;
  std::size_t num_kernels() const;

  /// Throws if the program has been moved from.
  crosslane::metalium::ProgramState &state() const;

private:
  std::unique_ptr<crosslane::metalium::ProgramState> state_;
};

inline Program CreateProgram() { return {}; }

/// Adds a folder to those in which kernels are looked for.
void SetRootDir(const std::string &folder);

using KernelConfig = std::variant<DataMovementConfig, ComputeConfig>;
KernelHandle CreateKernel(Program &program, const std::string &file,
                          const crosslane::metalium::Cores &cores, const KernelConfig &config,
                          CROSSLANE_TT_CALLER);
KernelHandle CreateKernelFromString(Program &program, const std::string &source,
                                    const crosslane::metalium::Cores &cores,
                                    const KernelConfig &config, CROSSLANE_TT_CALLER);

void SetRuntimeArgs(const Program &program, KernelHandle kernel,
                    const crosslane::metalium::Cores &cores, ttsl::Span<const uint32_t> arguments);
void SetRuntimeArgs(const Program &program, KernelHandle kernel,
                    const std::vector<CoreCoord> &cores,
                    const std::vector<std::vector<uint32_t>> &arguments);
void SetCommonRuntimeArgs(const Program &program, KernelHandle kernel,
                          ttsl::Span<const uint32_t> arguments);
RuntimeArgsData &GetRuntimeArgs(const Program &program, KernelHandle kernel, const CoreCoord &core);
/// By x, then y.
std::vector<std::vector<RuntimeArgsData>> &GetRuntimeArgs(const Program &program,
                                                          KernelHandle kernel);
RuntimeArgsData &GetCommonRuntimeArgs(const Program &program, KernelHandle kernel);

// Without these, a list such as {a, b} could also be a span's pointer and size.
inline void SetRuntimeArgs(const Program &program, KernelHandle kernel,
                           const crosslane::metalium::Cores &cores,
                           std::initializer_list<uint32_t> arguments) {
  SetRuntimeArgs(program, kernel, cores, ttsl::Span<const uint32_t>(arguments));
}
inline void SetCommonRuntimeArgs(const Program &program, KernelHandle kernel,
                                 std::initializer_list<uint32_t> arguments) {
  SetCommonRuntimeArgs(program, kernel, ttsl::Span<const uint32_t>(arguments));
}

CBHandle CreateCircularBuffer(Program &program, const crosslane::metalium::Cores &cores,
                              const CircularBufferConfig &config, CROSSLANE_TT_CALLER);
const CircularBufferConfig &GetCircularBufferConfig(Program &program, CBHandle handle);
void UpdateCircularBufferTotalSize(Program &program, CBHandle handle, uint32_t bytes);
void UpdateCircularBufferPageSize(Program &program, CBHandle handle, uint8_t index, uint32_t bytes);
void UpdateDynamicCircularBufferAddress(Program &program, CBHandle handle, const Buffer &buffer);
void UpdateDynamicCircularBufferAddressAndTotalSize(Program &program, CBHandle handle,
                                                    const Buffer &buffer, uint32_t bytes);

/// Gives the lowest id that is free on all the cores.
uint32_t CreateSemaphore(Program &program, const crosslane::metalium::Cores &cores, uint32_t value,
                         CoreType type = CoreType::WORKER);

/// Keeps the buffer for as long as the program.
void AssignGlobalBufferToProgram(const std::shared_ptr<Buffer> &buffer, Program &program);

} // namespace tt::tt_metal
