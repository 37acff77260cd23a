// How a watched kernel tells the device what it does. Like CpuAbi.h, it is not a stored format.
//
// The kernel fills the operands of BlockContext::exchange, and calls the service
//
//   void watch(uint32_t site, uint32_t firstThread, uint64_t lanes, uint32_t uniformOperands)
//
// for some lanes of one warp. An operand with a bit in `uniformOperands` is given for lane 0 alone.
// The watcher makes the plain accesses itself, so it can refuse a bad one.
#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace crosslane::watch {

constexpr unsigned mostLanes = 64;
constexpr unsigned operandCount = 5;
constexpr unsigned resultCount = 3;

struct alignas(64) Exchange {
  uint64_t operands[operandCount][mostLanes];
  uint64_t results[resultCount][mostLanes];
};

/// What happens at a site: operands -> results.
enum class Event : uint8_t {
  /// Nothing: the site only names the place that a taint comes from.
  Origin,
  /// address, provenance -> value, taint, the value's provenance
  Load,
  /// address, provenance, value, taint, the value's provenance
  Store,
  /// to, provenance, bytes, from, provenance. The site is that of the write; its partner reads.
  Copy,
  /// address, provenance, bytes, value, taint
  Fill,
  /// address, provenance -> the address at which the kernel is to make an atomic or polling access
  Redirect,
  /// address, provenance, whether it wrote -> nothing, taint. The access has been made.
  Atomic,
  Fence,
  /// The next three only reach the watcher from lanes whose first operand is not 0.
  /// taint
  Use,
  /// whether it is outside, index, length
  Index,
  /// whether it is new, then the result and its inputs, as the bits of doubles
  NonFinite,
  /// -> a mark for Leave
  Enter,
  /// mark. The function's variables are gone.
  Leave,
  /// address, bytes. A private variable has storage.
  Reserve,
  /// address. Its declaration is reached, so it has no value.
  Declare,
  /// slot, taint, provenance. For an argument or a result.
  Pass,
  /// slot -> nothing, taint, provenance
  Take,
  /// Before and after a barrier.
  Arrive,
  Depart,
  /// mask, taint, source lane. Before a collective.
  Meet,
  /// -> nothing, the taint of a shuffle's result
  Met,
  /// The thread takes a `return` statement.
  Return,
  Exit,
  /// Hint, value
  Hint,
  /// the address of printf's arguments
  Print,
  /// bytes -> address
  Malloc,
  /// address
  Free,
  Clock,
  /// The last two are all that a counted kernel reports. It makes its accesses itself.
  /// address
  Request,
  /// The lanes run a Stretch that has no request.
  Reach,
};

/// A pointer's provenance is the first of these plus an Object's index, the second plus a private
/// variable's address, or else a pointer into its object.
constexpr unsigned provenanceShift = 48;
constexpr uint64_t objectProvenance = uint64_t{0x8001} << provenanceShift;
constexpr uint64_t privateProvenance = uint64_t{0x8002} << provenanceShift;

/// A taint says that a value was never set, and is 0 otherwise.
namespace taint {
/// A bit for each of the value's bytes that is unset.
constexpr uint32_t bytes = 0xff;
/// The value was not just moved, but computed with.
constexpr uint32_t computed = 1 << 8;
/// The origin is a declaration, since no read of the variable is known.
constexpr uint32_t unread = 1 << 9;
/// The rest is the site at which it arose.
constexpr unsigned originShift = 10;
} // namespace taint

namespace trait {
constexpr uint32_t isVolatile = 1 << 0;
/// An atomic, or a read that the program means as one: it is awaited, or it precedes an atomic.
constexpr uint32_t isAtomic = 1 << 1;
/// The value read is used, so later code may count on it.
constexpr uint32_t acquires = 1 << 2;
constexpr uint32_t releases = 1 << 3;
/// It computes its new value from the old one.
constexpr uint32_t modifies = 1 << 4;
/// It lies in a loop that only another thread may be able to end.
constexpr uint32_t mayWait = 1 << 5;
/// The source assigns one number, so it is no copy of a structure that may have gaps.
constexpr uint32_t assigns = 1 << 6;
/// It writes one value for the whole launch, and is all that a test of the same place decides.
constexpr uint32_t marks = 1 << 7;
/// Of a fence.
constexpr uint32_t staysInBlock = 1 << 8;
/// Of an index: the array is a structure's member, not a row of another array.
constexpr uint32_t isMember = 1 << 9;
/// Of a meeting.
constexpr uint32_t shuffles = 1 << 10;
/// Of an atomic.
constexpr uint32_t writes = 1 << 11;
/// The access is known to touch private memory alone.
constexpr uint32_t isPrivate = 1 << 12;
} // namespace trait

constexpr uint32_t none = UINT32_MAX;

struct Place {
  std::string file;
  std::string directory;
  std::string function;
  uint32_t line = 0;
  uint32_t column = 0;
  /// The place of the call, if the function was inlined.
  uint32_t caller = none;
};

/// A variable, or what an argument points to.
struct Object {
  enum class Kind : uint8_t {
    Argument,
    ArgumentBuffer,
    Variable,
    Literal,
    Shared,
    DynamicShared,
    Private
  };

  Kind kind = Kind::Private;
  std::string name;
  uint32_t place = none;
  uint64_t bytes = 0;
  /// An argument's index, an offset into shared memory, or an index into variablesSymbol.
  uint64_t position = 0;
  /// For an array, the bytes that a step of each index covers.
  std::vector<uint64_t> strides;
  bool isConstant = false;
};

struct Site {
  Event event = Event::Origin;
  uint32_t place = none;
  uint32_t traits = 0;
  /// Of an access; for NonFinite, the number of inputs.
  uint32_t bytes = 0;
  uint32_t alignment = 1;
  /// The pointer or array that the source names; for a Use, what the value is used as.
  std::string name;
  /// The size of what that pointer points to, if known.
  uint32_t elementBytes = 0;
  uint32_t object = none;
  /// For a store, the load of the same place that its value is computed from.
  uint32_t partner = none;
  /// Its positions when the left and when the right side of each branch goes first. Two sites that
  /// they order differently lie on opposite sides of one.
  std::array<uint32_t, 2> order{};
  /// Of a barrier: how many branches and loops decide whether it is reached.
  uint32_t depth = 0;
};

/// Code of a counted kernel that has no branch but at its end.
struct Stretch {
  struct Work {
    uint32_t place = none;
    uint32_t operations = 0;
    uint32_t flops = 0;
  };

  std::vector<Work> work;
  /// A site that the same lanes reach.
  uint32_t counter = none;
  /// The place of its branch.
  uint32_t branch = none;
  /// The stretch whose branch decides which lanes come here.
  uint32_t controller = none;
  /// Where the lanes are still together that its branch may part: itself, or the one before the
  /// loop that it ends.
  uint32_t entry = none;
};

struct Table {
  std::vector<Place> places;
  std::vector<Object> objects;
  std::vector<Site> sites;
  std::vector<Stretch> stretches;
};

std::string toText(const Table &table);
Table tableFromText(std::string_view text);

/// That text, with a zero at its end.
constexpr const char *tableSymbol = "crosslane.sites";
/// The addresses of the module's variables and literals.
constexpr const char *variablesSymbol = "crosslane.variables";

} // namespace crosslane::watch
