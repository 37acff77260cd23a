#include "device/tensix/compute/Converter.h"

#include "device/tensix/core/Core.h"

#include <fmt/format.h>

namespace crosslane::tensix {
namespace {

using findings::kind::apiMisuse;

struct PortWords {
  const char *name;
  const char *reconfigure;
};

constexpr PortWords portWords[] = {{"the unpacker of SrcA", "reconfig_data_format_srca"},
                                   {"the unpacker of SrcB", "reconfig_data_format_srcb"},
                                   {"the packer", "pack_reconfig_data_format"}};

/// An init may name a buffer that does not exist, as by a default argument.
tt::DataFormat formatAt(const Core &core, uint32_t index) {
  const CircularBuffer *buffer = core.findBuffer(index);
  return buffer ? buffer->format : tt::DataFormat::Invalid;
}

std::string nameOf(tt::DataFormat id) {
  if (const Format *format = Format::find(id))
    return std::string(format->name);
  if (id == tt::DataFormat::Fp8_e4m3)
    return "Fp8_e4m3";
  return id == tt::DataFormat::Invalid ? "no format"
                                       : fmt::format("format {}", fmt::underlying(id));
}

} // namespace

void Converter::configure(Risc &risc, uint32_t buffer, uint32_t old) {
  const tt::DataFormat wanted = formatAt(risc.core, buffer);
  if (old != engine::noBuffer && formatAt(risc.core, old) == wanted)
    return;
  format = wanted;
  setFor = buffer;
  site = &risc.site();
}

const Format &Converter::formatOf(Risc &risc, const CircularBuffer &buffer) const {
  const Format *actual = Format::find(buffer.format);
  if (!actual)
    risc.fail({apiMisuse, fmt::format("CB {} has {}, which Crosslane's compute engine does not "
                                      "support",
                                      buffer.index, nameOf(buffer.format))});
  if (buffer.format != format) [[unlikely]]
    reportStale(risc, buffer);
  return *actual;
}

const Format &Converter::rowFormatOf(Risc &risc, const CircularBuffer &buffer) const {
  const Format &actual = formatOf(risc, buffer);
  if (actual.valueBytes == 0)
    risc.fail(
        {apiMisuse,
         fmt::format("CB {} cannot hold rows, as {} is a block format", buffer.index, actual.name),
         "give the row-major buffer a format such as Float16_b"});
  return actual;
}

void Converter::reportStale(Risc &risc, const CircularBuffer &buffer) const {
  risc.report([&] {
    const PortWords &words = portWords[static_cast<size_t>(port)];
    const std::string holds = fmt::format("CB {} holds {}", buffer.index, nameOf(buffer.format));
    if (!site)
      return Mistake{apiMisuse, fmt::format("{}, but no init has set up {}", holds, words.name),
                     "start the kernel with compute_kernel_hw_startup, binary_op_init_common, "
                     "init_sfpu or mm_init"};
    return Mistake{.kind = apiMisuse,
                   .message = fmt::format("stale data format: {}, but {} is set to {}", holds,
                                          words.name, nameOf(format)),
                   .hint = fmt::format("call {}({}) first", words.reconfigure, buffer.index),
                   .notes = {risc.did(fmt::format("set for CB {}", setFor), *site)}};
  });
}

uint32_t addressInBuffer(Risc &risc, const CircularBuffer &buffer, uint32_t end, uint64_t offset,
                         uint64_t bytes) {
  const uint64_t start = end - buffer.address + offset;
  if (start + bytes > buffer.bytes) [[unlikely]]
    risc.report([&] {
      return Mistake{findings::kind::outOfBounds,
                     fmt::format("a tile at bytes {} to {} of CB {} is past its {} bytes", start,
                                 start + bytes, buffer.index, buffer.bytes),
                     "tiles count from the buffer's front or back and do not wrap; each needs a "
                     "page of its format's size"};
    });
  return std::min<uint64_t>(end + offset, UINT32_MAX - bytes);
}

} // namespace crosslane::tensix
