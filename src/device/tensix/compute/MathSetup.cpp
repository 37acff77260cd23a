#include "device/tensix/compute/MathSetup.h"

#include "device/tensix/core/Risc.h"

#include <fmt/format.h>

namespace crosslane::tensix {
namespace {

using engine::Mode;
using engine::Operation;
using findings::kind::apiMisuse;

struct OperationWords {
  const char *name;
  const char *init;
};

constexpr OperationWords operationWords[] = {{"nothing", ""},
                                             {"a copy", "copy_tile_init"},
                                             {"a transposition", "transpose_wh_init_short"},
                                             {"a tilize", "tilize_init"},
                                             {"an untilize", "untilize_init"},
                                             {"an addition", "add_tiles_init"},
                                             {"a subtraction", "sub_tiles_init"},
                                             {"a multiplication", "mul_tiles_init"},
                                             {"a matmul", "mm_init_short"},
                                             {"a reduction", "reduce_init"}};
constexpr const char *broadcastWords[] = {"", " that broadcasts a column", " that broadcasts a row",
                                          " that broadcasts a scalar"};
constexpr const char *reuseWords[] = {"", " with DST as SrcA", " with DST as SrcB"};

std::string describe(Mode mode) {
  return fmt::format("{}{}{}", operationWords[fmt::underlying(mode.operation)].name,
                     broadcastWords[fmt::underlying(mode.broadcast)],
                     reuseWords[fmt::underlying(mode.reuse)]);
}

const char *initOf(Mode mode) {
  if (mode.reuse != engine::Reuse::None)
    return "binary_dest_reuse_tiles_init";
  if (mode.broadcast == engine::Broadcast::None)
    return operationWords[fmt::underlying(mode.operation)].init;
  return mode.operation == Operation::Copy ? "unary_bcast_init"
                                           : "init_bcast, or this broadcast's short init,";
}

} // namespace

void MathSetup::init(Risc &risc, Mode newMode, uint32_t newOptions) {
  mode = newMode;
  options = newOptions;
  site = &risc.site();
  if (mode.operation == Operation::Tilize || mode.operation == Operation::Untilize) {
    layout = mode.operation;
    layoutSite = site;
  }
}

uint32_t MathSetup::optionsFor(Risc &risc, Mode wanted) const {
  if (wanted.operation != mode.operation || wanted.broadcast != mode.broadcast ||
      wanted.reuse != mode.reuse) [[unlikely]] {
    reportMode(risc, wanted);
    return 0;
  }
  if (layoutSite && wanted.operation != layout) [[unlikely]]
    reportLayout(risc);
  return options;
}

void MathSetup::reportMode(Risc &risc, Mode wanted) const {
  risc.report([&] {
    Mistake mistake{.kind = apiMisuse, .hint = fmt::format("call {} first", initOf(wanted))};
    if (!site) {
      mistake.message = fmt::format("no init has set up the matrix unit for {}", describe(wanted));
      return mistake;
    }
    mistake.message = fmt::format("stale init: this is {}, but the matrix unit is set up for {}",
                                  describe(wanted), describe(mode));
    mistake.notes = {risc.did("last set up", *site)};
    return mistake;
  });
}

void MathSetup::reportLayout(Risc &risc) const {
  risc.report([&] {
    return Mistake{
        .kind = apiMisuse,
        .message =
            fmt::format("stale init: the unpacker is still set up for {}", describe({layout})),
        .hint = fmt::format("call {}tilize_uninit first", layout == Operation::Tilize ? "" : "un"),
        .notes = {risc.did("set up", *layoutSite)}};
  });
}

} // namespace crosslane::tensix
