#pragma once

#include "api/opencl/platform/Context.h"
#include "api/opencl/programs/Binary.h"
#include "compiler/OpenClJobs.h"

namespace crosslane::opencl {

/// What the latest build, compile or link has left.
struct BuildState {
  cl_build_status status = CL_BUILD_NONE;
  std::string options;
  std::string log;
  std::shared_ptr<Binary> binary;

  /// Refuses with CL_INVALID_PROGRAM_EXECUTABLE unless one has been built or loaded.
  [[nodiscard]] const std::shared_ptr<Binary> &executable() const;
};

/// Builds run on the calling thread. Meanwhile other threads see CL_BUILD_IN_PROGRESS.
class Program : public Handled<Program, cl_program, CL_INVALID_PROGRAM, ContextMember> {
public:
  enum class Origin : uint8_t { Source, Binary, Link };

  Program(Context &context, std::string source)
      : Handled(context), madeFrom(Origin::Source), text(std::move(source)) {}
  Program(Context &context, std::shared_ptr<Binary> binary)
      : Handled(context), madeFrom(Origin::Binary), latest{.binary = std::move(binary)} {}
  /// To be linked.
  explicit Program(Context &context) : Handled(context), madeFrom(Origin::Link) {}

  [[nodiscard]] Origin origin() const { return madeFrom; }
  /// Empty unless it was made from source.
  [[nodiscard]] const std::string &source() const { return text; }
  [[nodiscard]] BuildState state() const;
  /// From source, only if its options ask. Other programs do not know the options of their parts.
  [[nodiscard]] bool describesArguments() const;

  /// Each refuses with CL_INVALID_OPERATION if the program's origin rules it out, if it has
  /// kernels, or if it is being built.
  OpenClOutcome build(const std::string &options);
  OpenClOutcome compile(const std::string &options, std::vector<EmbeddedFile> headers);
  OpenClOutcome link(const std::string &options, std::span<const Ref<Program>> inputs);

  /// Gives the executable, which no build replaces until every kernel is detached again.
  Binary &attachKernel();
  void detachKernel();

private:
  OpenClOutcome compileSource(const std::string &options, std::vector<EmbeddedFile> headers,
                              bool compileOnly);
  OpenClOutcome replaceBinary(const std::string &options, const std::function<OpenClBuild()> &make);
  void begin(const std::string &options);
  void end(BuildState result);

  const Origin madeFrom;
  const std::string text;
  mutable std::mutex mutex;
  BuildState latest;
  size_t attachedKernels = 0;
};

/// The devices to build for: none, which means all, or any number of times our one.
void checkDeviceList(cl_uint count, const cl_device_id *devices);

} // namespace crosslane::opencl
