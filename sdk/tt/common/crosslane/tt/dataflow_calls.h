// What kernels call in the model, apart from the compute API.
#pragma once

#include <cstdint>

namespace crosslane::tensix {

enum class Coordinates : std::uint8_t { LogicalX, LogicalY, NocX, NocY };

/// What a barrier waits for. A write has left once its source may be changed.
enum Completion : std::uint8_t {
  ReadsLanded = 1,
  WritesLeft = 2,
  WritesLanded = 4,
  AtomicsLanded = 8
};

constexpr std::uint32_t anyTransaction = ~0U;

enum class Printed : std::uint8_t {
  Signed,
  Unsigned,
  Real,
  Character,
  Text,
  // Stream manipulators.
  Width,
  Precision,
  Fixed,
  DefaultFloat,
  Hexadecimal,
  Octal,
  Decimal
};

struct PrintedValue {
  Printed kind;
  /// A number, the bits of a double, or a pointer.
  std::uint64_t bits;
};

/// Rows, then columns: the first, the end and the step.
struct TileRange {
  std::uint8_t h0, h1, hs, w0, w1, ws;
};

/// What the `_set_state` and `_set_trid` calls leave for later ones, on one NoC.
struct NocState {
  std::uint64_t readAddress, writeAddress;
  std::uint32_t readBytes, writeBytes, readTransaction, writeTransaction;
};

struct BufferExtent {
  std::uint32_t address, bytes, pageBytes;
};

extern "C" {

std::uint32_t crosslane_tt_argument_address(bool isCommon, std::uint32_t index);
std::uint32_t crosslane_tt_coordinate(Coordinates which);
std::uint32_t crosslane_tt_semaphore_address(std::uint32_t id);
void crosslane_tt_semaphore_wait(const volatile std::uint32_t *word, std::uint32_t value,
                                 bool acceptsMore);
void crosslane_tt_poll(const void *address, std::uint64_t value);
void crosslane_tt_access(const void *address, std::uint64_t bytes, std::uint32_t traits);
[[noreturn]] void crosslane_tt_assert_fail(const char *condition);

void crosslane_tt_cb_reserve(std::uint32_t index, std::uint32_t pages);
void crosslane_tt_cb_push(std::uint32_t index, std::uint32_t pages);
void crosslane_tt_cb_wait(std::uint32_t index, std::uint32_t pages);
void crosslane_tt_cb_pop(std::uint32_t index, std::uint32_t pages);
/// A checked TRISC calls these where the work is another's.
void crosslane_tt_cb_is_for_unpack(const char *function);
void crosslane_tt_cb_is_for_pack(const char *function);
bool crosslane_tt_cb_has(std::uint32_t index, std::uint32_t pages, bool isAtBack);
std::uint32_t crosslane_tt_cb_address(std::uint32_t index, bool isAtBack);
BufferExtent crosslane_tt_cb_extent(std::uint32_t index);
/// Each TRISC's nth call gives the value of UNPACK's nth.
std::uint32_t crosslane_tt_from_unpack(std::uint32_t value);

/// The NoC address of a bank's start.
std::uint64_t crosslane_tt_bank_address(bool isDram, std::uint32_t bank);
NocState *crosslane_tt_noc_state(std::uint32_t noc);
void crosslane_tt_noc_read(std::uint64_t from, std::uint32_t to, std::uint32_t bytes,
                           std::uint32_t noc);
void crosslane_tt_noc_write(std::uint32_t from, std::uint64_t to, std::uint32_t bytes,
                            std::uint32_t noc, bool isPosted);
void crosslane_tt_noc_multicast(std::uint32_t from, std::uint64_t to, std::uint32_t bytes,
                                std::uint32_t noc, std::uint32_t destinations, bool includesSender);
void crosslane_tt_noc_write_word(std::uint32_t value, std::uint64_t to, std::uint32_t byteMask,
                                 std::uint32_t noc, bool isPosted);
void crosslane_tt_noc_increment(std::uint32_t amount, std::uint64_t to, std::uint32_t noc,
                                bool isPosted);
void crosslane_tt_noc_barrier(std::uint32_t completions, std::uint32_t noc,
                              std::uint32_t transaction);

/// Whether this RISC's DPRINT is shown.
bool crosslane_tt_prints();
void crosslane_tt_print(PrintedValue value);
void crosslane_tt_print_format(const char *format, const PrintedValue *values, std::uint32_t count);
void crosslane_tt_print_tile(std::uint32_t index, std::uint32_t tile, TileRange range,
                             bool isAtBack, bool endsRows, bool untilizes);
int crosslane_tt_printf(const char *format, ...);
}

} // namespace crosslane::tensix
