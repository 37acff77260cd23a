// VSM text to a Program. This is the static library crosslane_vsm, which needs no runtime.
//
// A compiler says what VSM cannot in comments that begin with `#@`, so its text stays plain VSM.
// On lines of their own they declare regions, each with an ID of the compiler's choice:
//
//   #@dram ID ARGUMENT NAME                         the buffer that is this kernel argument
//   #@l2bm ID ADDRESS LONG_WORDS NAME [at PLACE]    an allocation in every L2BM
//   #@l1bm ID ADDRESS LONG_WORDS NAME [at PLACE]
//
// After a statement they describe it. Each part is optional, and they come in this order:
//
//   #@ uses ID,ID  low|high ARGUMENT  at PLACE
//
// `uses` names the region of each `$d`, `$lc` and `$lb` operand, from left to right, or `-` for
// none. Such a `$d` address counts from the buffer's start; the others are absolute. An address
// below zero is written modulo 2^32. `low` and `high` replace the step's `imm` word by that half of
// a scalar argument. PLACE is FILE:LINE[:COLUMN], and runs to the end of the line.
//
//   mvp/n2048i01 $d2048 $lc0@.1 #@ uses x,l2bm_x at add.c:15:3
//
// One statement is Crosslane's own:
//
//   d printf [UNITS] [if OPERAND] "FORMAT" [OPERAND...]
//
// A PE in which the operand of `if` is zero prints nothing.
// Each PE among UNITS (`n0c0b0m0p0`; an omitted level means all) prints once, in order. Like
// `d get`, it sees every earlier write, so it has no hazards. FORMAT has C's escapes and the
// conversions `diuoxXcfFeEgGaA`, with flags, width and precision. An operand is one word (`$r4`,
// read as a 32-bit integer or float), or one long word (`$lm8`, 64 bits). The length `h` takes the
// operand's top 16 bits, as an integer or a half; other lengths are ignored.
#pragma once

#include <memory>
#include <stdexcept>
#include <string>
#include <string_view>

namespace crosslane::mncore {

/// vsm/Program.h defines it.
struct Program;

/// `what` is "FILE:LINE: error: MESSAGE", then the line itself.
class AssemblyError : public std::runtime_error {
public:
  AssemblyError(std::string_view file, unsigned line, std::string_view text, std::string message);

  unsigned line;
  std::string message;
};

struct AssemblyOptions {
  /// Whether operands may list four addresses, as in `$lm[0,4,10,14]`.
  bool allowsFlatAddresses = true;
  bool checksHazards = true;
};

/// `file` is the name that errors and findings give. Throws AssemblyError.
std::shared_ptr<const Program> assemble(std::string_view text, std::string_view file,
                                        const AssemblyOptions &options = {});

/// The text with the fewest `nop` lines added that leave no hazard. They keep `$aluf` and the other
/// forwarded values. It adds no `wait`. Throws AssemblyError.
std::string withNops(std::string_view text, std::string_view file);

} // namespace crosslane::mncore
