#include "mncore/mncl/Fixture.h"

#include <dlfcn.h>
#include <random>

namespace crosslane::mncl {
namespace {

size_t wholeRegisters(size_t longWords) { return (longWords + 3) / 4 * 4; }

} // namespace

size_t placeOf(size_t pe, size_t index) {
  const size_t inL1bm = index % 4 * 64 + pe % 64;
  const size_t inL2bm = inL1bm / 8 * 64 + pe / 64 % 8 * 8 + inL1bm % 8;
  const size_t inDram = pe / 512 % 2 * 2048 + inL2bm;
  return index / 4 * blockLength + inDram / 16 * 64 + pe / 1024 * 16 + inDram % 16;
}

LongWords randomInput(uint64_t seed) {
  std::mt19937_64 random(seed);
  LongWords input(blockLength);
  for (uint64_t &value : input) {
    const uint64_t edge = (uint64_t{1} << (random() % 8 * 8 + 7)) + random() % 3 - 1;
    const uint64_t choices[] = {random(), random(), random() >> random() % 64, edge, random() % 4};
    value = choices[random() % std::size(choices)] * (random() % 4 == 0 ? -1 : 1);
  }
  return input;
}

Fixture::Fixture() {
  cl_platform_id platform = nullptr;
  EXPECT_EQ(clGetPlatformIDs(1, &platform, nullptr), CL_SUCCESS);
  EXPECT_EQ(clGetDeviceIDs(platform, CL_DEVICE_TYPE_EMU_MNCORE2, 1, &device, nullptr), CL_SUCCESS);
  context = clCreateContext(nullptr, 1, &device, nullptr, nullptr, nullptr);
  queue = clCreateCommandQueue(context, device, 0, nullptr);
}

Fixture::~Fixture() {
  clFinish(queue);
  std::ranges::for_each(buffers, clReleaseMemObject);
  std::ranges::for_each(kernels, clReleaseKernel);
  std::ranges::for_each(programs, clReleaseProgram);
  clReleaseCommandQueue(queue);
  clReleaseContext(context);
}

void Fixture::writeKernel(std::string_view source) const {
  write("k.c", fmt::format("#include \"mncl/device/mncore2.h\"\n{}\n", source));
}

cl_program Fixture::load(std::string_view binary, cl_int *code) {
  const size_t length = binary.size();
  const auto *start = reinterpret_cast<const unsigned char *>(binary.data());
  return programs.emplace_back(
      clCreateProgramWithBinary(context, 1, &device, &length, &start, nullptr, code));
}

cl_kernel Fixture::build(std::string_view source, std::string_view flags) {
  writeKernel(source);
  output(fmt::format("mnclc k.c -o k.bin {}", flags));
  return kernels.emplace_back(
      clCreateKernel(load(cli::readFile(folder() / "k.bin")), "k", nullptr));
}

cl_mem Fixture::bufferOf(const LongWords &contents) {
  return buffers.emplace_back(clCreateBuffer(context, CL_MEM_COPY_HOST_PTR,
                                             contents.size() * sizeof(uint64_t),
                                             const_cast<uint64_t *>(contents.data()), nullptr));
}

LongWords Fixture::contentsOf(cl_mem buffer) {
  size_t bytes = 0;
  clGetMemObjectInfo(buffer, CL_MEM_SIZE, sizeof bytes, &bytes, nullptr);
  LongWords contents(bytes / sizeof(uint64_t));
  EXPECT_EQ(
      clEnqueueReadBuffer(queue, buffer, CL_TRUE, 0, bytes, contents.data(), 0, nullptr, nullptr),
      CL_SUCCESS);
  return contents;
}

void Fixture::launch(cl_kernel kernel, const std::vector<cl_mem> &arguments) {
  for (size_t index = 0; index < arguments.size(); ++index)
    EXPECT_EQ(clSetKernelArg(kernel, index, sizeof(cl_mem), &arguments[index]), CL_SUCCESS);
  EXPECT_EQ(clEnqueueTask(queue, kernel, 0, nullptr, nullptr), CL_SUCCESS);
}

LongWords Fixture::computeOnBoard(std::string_view source, const LongWords &input,
                                  size_t outputCount) {
  constexpr const char *entry = R"(
    NO_MANGLING void k(DRAM const u64 *from, DRAM u64 *to) {
      u64 in[4], out[COUNT] = {0};
      __builtin_scatter(from, NUM_PE * sizeof in, in, sizeof in);
      compute(in, out);
      __builtin_gather(out, sizeof out, to, NUM_PE * sizeof out);
    })";
  cl_kernel kernel = build(std::string(source) + entry,
                           fmt::format("--fma-disabled -DCOUNT={}", wholeRegisters(outputCount)));
  LongWords scattered(blockLength);
  for (size_t at = 0; at < blockLength; ++at)
    scattered[placeOf(at / 4, at % 4)] = input[at];
  cl_mem to = bufferOf(LongWords(wholeRegisters(outputCount) * peCount));
  launch(kernel, {bufferOf(scattered), to});
  const LongWords gathered = contentsOf(to);
  LongWords results(outputCount * peCount);
  for (size_t at = 0; at < results.size(); ++at)
    results[at] = gathered[placeOf(at / outputCount, at % outputCount)];
  return results;
}

LongWords Fixture::computeOnHost(std::string_view source, const LongWords &input,
                                 size_t outputCount) {
  writeKernel(source);
  output("crosslane build -x c -O0 -std=gnu23 -I \"$TOOLKIT/../mncl/include\" k.c -o host.so");
  void *library = dlopen((folder() / "host.so").c_str(), RTLD_NOW);
  auto *compute =
      reinterpret_cast<void (*)(const uint64_t *, uint64_t *)>(dlsym(library, "compute"));
  if (!compute)
    throw std::runtime_error(dlerror());
  LongWords results(outputCount * peCount);
  for (size_t pe = 0; pe < peCount; ++pe)
    compute(&input[4 * pe], &results[outputCount * pe]);
  dlclose(library);
  return results;
}

void Fixture::expectSameAsHost(std::string_view source, size_t outputCount, uint64_t seed) {
  const LongWords input = randomInput(seed);
  const LongWords expected = computeOnHost(source, input, outputCount);
  const LongWords actual = computeOnBoard(source, input, outputCount);
  ASSERT_NE(std::ranges::count(expected, expected.front()), expected.size());
  const size_t at = std::ranges::mismatch(expected, actual).in1 - expected.begin();
  if (at != expected.size())
    FAIL() << fmt::format(
        "out[{}] is {:#x}, not {:#x}, for in = {:#x} and\n{}", at % outputCount, actual[at],
        expected[at], fmt::join(std::span(input).subspan(at / outputCount * 4, 4), ", "), source);
}

std::string Fixture::printedBy(std::string_view body, std::string_view prelude) {
  writeKernel(fmt::format("{}\nNO_MANGLING void k(void) {{ {} }}", prelude, body));
  return output("crosslane run k.c");
}

} // namespace crosslane::mncl
