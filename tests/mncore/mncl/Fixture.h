#pragma once

#include "workspace/Workspace.h"

#include <fmt/format.h>
#include <mncl/host/cl/cl.h>

namespace crosslane::mncl {

using testing::ContainsRegex;
using testing::HasSubstr;
using testing::Not;
using LongWords = std::vector<uint64_t>;

constexpr size_t peCount = 4096;
/// The long words that give each PE one register.
constexpr size_t blockLength = 4 * peCount;

/// Where, in a buffer that is scattered, a PE's long word is.
size_t placeOf(size_t pe, size_t index);

/// Compiles with `mnclc`, and is the host itself.
class Fixture : public cli::Workspace {
protected:
  Fixture();
  ~Fixture() override;

  /// Writes k.c, with the header's #include on its first line.
  void writeKernel(std::string_view source) const;
  /// The kernel `k` of the source.
  cl_kernel build(std::string_view source, std::string_view flags = "");
  cl_program load(std::string_view binary, cl_int *code = nullptr);

  cl_mem bufferOf(const LongWords &contents);
  LongWords contentsOf(cl_mem buffer);
  void launch(cl_kernel kernel, const std::vector<cl_mem> &buffers);

  /// The source defines `compute(const u64 *in, u64 *out)`. Each PE gets four long words of
  /// `input`, in order, and its `outputCount` results come back the same way.
  LongWords computeOnBoard(std::string_view source, const LongWords &input, size_t outputCount);
  LongWords computeOnHost(std::string_view source, const LongWords &input, size_t outputCount);
  void expectSameAsHost(std::string_view source, size_t outputCount, uint64_t seed = 1);

  /// What a kernel with this body and no arguments prints.
  std::string printedBy(std::string_view body, std::string_view prelude = "");

  cl_device_id device = nullptr;
  cl_context context = nullptr;
  cl_command_queue queue = nullptr;

private:
  std::vector<cl_mem> buffers;
  std::vector<cl_program> programs;
  std::vector<cl_kernel> kernels;
};

/// Four for each PE: of every length, and often at the ends of some integer's range.
LongWords randomInput(uint64_t seed);

} // namespace crosslane::mncl
