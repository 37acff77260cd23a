#pragma once

#include "compiler/TensixAbi.h"
#include "device/tensix/Kernel.h"
#include "device/tensix/check/Stamp.h"
#include "tools/findings/Finding.h"

#include <functional>

namespace crosslane::tensix {

class Core;
class NocPort;
class Printer;
class RiscCheck;
class RiscProfile;
struct KernelCall;
struct Program;

/// What a kernel did wrong. `kind` is one of findings::kind.
struct Mistake {
  const char *kind;
  std::string message;
  std::string hint;
  findings::Severity severity = findings::Severity::Error;
  /// Other places; see Risc::did.
  std::vector<findings::Location> notes;
};

/// One RISC-V core, running one kernel as a fiber. The five of a Tensix never run at the same time,
/// so what they share needs no lock. A fiber may move to another thread whenever it waits.
class Risc {
public:
  Risc(Core &core, Processor processor, const KernelCall &call);
  Risc(const Risc &) = delete;
  Risc &operator=(const Risc &) = delete;
  ~Risc();

  /// The one whose kernel has called the runtime.
  [[gnu::always_inline]] static Risc &current() {
    const auto frame = reinterpret_cast<uintptr_t>(__builtin_frame_address(0));
    return *static_cast<Risc *>(reinterpret_cast<Context *>(frame & -areaBytes)->risc);
  }

  /// The user's line of the call in progress. It lives as long as the process.
  [[nodiscard]] const Site &site() const { return *context.site; }

  /// Lets others run until `isOver()` holds. For a deadlock's report, `describe()` gives the words
  /// after "waits", such as "for MATH to commit DST". A wait that only follows from another RISC's
  /// `isSecondary`, and is listed last.
  void waitUntil(const auto &isOver, const auto &describe, bool isSecondary = false) {
    if (!isOver())
      block({std::cref(isOver), std::cref(describe), isSecondary});
  }

  /// Each fails unless the bytes are in L1, and tells the checker of the access.
  std::span<const std::byte> readL1(uint32_t address, uint32_t bytes);
  std::span<std::byte> writeL1(uint32_t address, uint32_t bytes);

  [[nodiscard]] bool isChecked() const { return check != nullptr; }
  /// For the checker: what this RISC did before `release` comes before what one does after
  /// `acquire`.
  [[nodiscard]] Stamp release() { return check ? releaseChecked() : nullptr; }
  void acquire(const Stamp &stamp) {
    if (stamp)
      acquireChecked(stamp);
  }

  /// Makes a finding at the current site, if the process is checked. `describe` gives the Mistake,
  /// and is called once for each site; repeats are counted.
  void report(const auto &describe) {
    // Each caller's lambda has its own type, and so its own tag.
    static char tag;
    if (check)
      reportChecked(&tag, std::cref(describe));
  }
  /// As `report`, but an unchecked run prints it too.
  void warn(const Mistake &mistake);
  /// Ends the launch, checked or not. The fiber is not unwound.
  [[noreturn]] void fail(const Mistake &mistake);
  /// "DEED by NCRISC of core (0,0) on device 0", at the site.
  [[nodiscard]] findings::Location did(std::string_view deed, const Site &where) const;
  /// "NCRISC of core (0,0) on device 0"
  [[nodiscard]] std::string name() const;

  // For the scheduler.
  struct Wait {
    std::function<bool()> isOver;
    std::function<std::string()> describe;
    bool isSecondary = false;
  };
  enum class State : uint8_t {
    Ready,
    Blocked,
    /// It keeps reading words that do not change.
    Spinning,
    Exited,
    Failed
  };

  /// Runs it until it gives way.
  void resume();
  void giveWay(State why);
  void notePoll(const void *address, uint64_t value);
  /// As `fail`, with the place given.
  [[noreturn]] void failAt(findings::Location place, const Mistake &mistake);
  /// Ends the launch from its stack, so that a debugger stops where it waits.
  void failInWait(findings::Finding finding);
  /// Whose kernel this thread is in, or null.
  static Risc *running();

  Core &core;
  const Processor processor;
  const KernelCall &call;
  const Program &program;
  Context &context;
  State state = State::Ready;
  /// While it is blocked.
  const Wait *wait = nullptr;
  /// The last word that it polled.
  const void *polled = nullptr;
  std::unique_ptr<RiscCheck> check;
  /// Null on a TRISC.
  std::unique_ptr<NocPort> port;
  /// Null unless its DPRINT is shown.
  std::unique_ptr<Printer> printer;
  /// Null unless the process is profiled.
  std::unique_ptr<RiscProfile> profile;

private:
  void block(const Wait &reason);
  Stamp releaseChecked();
  void acquireChecked(const Stamp &stamp);
  void reportChecked(const void *tag, const std::function<Mistake()> &describe);

  void *fiber;
  void *scheduler = nullptr;
  /// A hash of each recent poll, and how many in a row have been no news.
  std::vector<uint64_t> recentPolls;
  uint32_t stalePolls = 0;
  uint32_t polls = 0;
};

/// The name of its kernel's file.
std::string kernelNameOf(const Risc &risc);

} // namespace crosslane::tensix
