// What the tests of the host API share. Each includes its generation's headers first.
#pragma once

#include <gmock/gmock.h>
#include <numeric>

namespace crosslane::metalium {

using namespace tt::tt_metal;
using testing::ElementsAre;
using testing::HasSubstr;
using Words = std::vector<uint32_t>;

inline Words counting(size_t count) {
  Words words(count);
  std::iota(words.begin(), words.end(), 0);
  return words;
}

/// The message of what the call throws.
inline std::string refusal(const std::function<void()> &call) {
  try {
    call();
  } catch (const std::runtime_error &error) {
    return error.what();
  }
  return "nothing was thrown";
}

inline uint32_t wordAt(IDevice *device, CoreCoord core, uint32_t address) {
  Words words;
  tt::tt_metal::detail::ReadFromDeviceL1(device, core, address, 4, words);
  return words.at(0);
}

/// Clear of circular buffers and of buffers, in these tests.
constexpr uint32_t scratch = 800 << 10;

/// Appends its argument to the decimal digits of the scratch word.
inline const std::string appendDigit = R"(
  void kernel_main() {
    auto *word = reinterpret_cast<volatile uint32_t *>(800 << 10);
    *word = *word * 10 + get_arg_val<uint32_t>(0);
  })";

inline Program appending(uint32_t digit, CoreCoord core = {0, 0}) {
  Program program;
  SetRuntimeArgs(program, CreateKernelFromString(program, appendDigit, core, DataMovementConfig{}),
                 core, {digit});
  return program;
}

inline CircularBufferConfig pagesOf(uint8_t index, uint32_t pages, uint32_t pageBytes = 2048) {
  return CircularBufferConfig(pages * pageBytes, {{index, tt::DataFormat::Float16_b}})
      .set_page_size(index, pageBytes);
}

} // namespace crosslane::metalium
