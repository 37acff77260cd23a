#pragma once

#include "device/tensix/check/Clock.h"

#include <functional>
#include <map>
#include <span>

namespace crosslane::tensix {

class Risc;
struct Site;

struct Access {
  enum class Deed : uint8_t {
    Read,
    Write,
    /// The two ends of a NoC read, and those of a write or an atomic.
    Fetch,
    Fill,
    Send,
    Deliver
  };

  [[nodiscard]] bool writes() const {
    return deed == Deed::Write || deed == Deed::Fill || deed == Deed::Deliver;
  }

  Deed deed = Deed::Read;
  /// It waits for a word, or sets one that another may be waiting for.
  bool signals = false;
  Epoch epoch;
  const Risc *risc = nullptr;
  const Site *site = nullptr;
  /// Of a write: what a RISC that waits for it then knows. Null if none may wait for it.
  Stamp released;
  /// It reads a value only to print it.
  bool peeks = false;
};

/// For each stretch of memory, the last write and some reads since.
class History {
public:
  using OnRace = std::function<void(const Access &earlier, const std::byte *place)>;

  /// `known` is what comes before the access.
  void add(std::span<const std::byte> bytes, const Access &access, const Clock &known,
           const OnRace &onRace);

  /// The `released` of the byte's last write.
  [[nodiscard]] Stamp releasedAt(const std::byte *place) const;

private:
  struct Stretch {
    const std::byte *end;
    /// It has no RISC if there was none.
    Access write;
    std::vector<Access> reads;
  };
  using Stretches = std::map<const std::byte *, Stretch>;

  /// The first stretch from the place on. None then straddles it.
  Stretches::iterator cutAt(const std::byte *place);

  Stretches stretches;
};

} // namespace crosslane::tensix
