#include "device/tensix/core/Risc.h"

#include "device/tensix/check/Findings.h"
#include "device/tensix/check/LatePort.h"
#include "device/tensix/core/Printer.h"
#include "device/tensix/core/Profile.h"
#include "device/tensix/core/Program.h"
#include "device/tensix/core/Run.h"

#include <boost/context/detail/fcontext.hpp>
#include <set>

namespace crosslane::tensix {
namespace {

// The bare switch, since a failure abandons fibers that must not be unwound.
using boost::context::detail::jump_fcontext;
using boost::context::detail::make_fcontext;
using boost::context::detail::transfer_t;

constexpr uint32_t stalePollsOfSpin = 64;
constexpr uint32_t pollsPerTurn = 4096;
constexpr unsigned recentPollBits = 8;

/// A signal handler reads it, so it must not be allocated on first use.
[[gnu::tls_model("initial-exec")]] thread_local Risc *runningRisc = nullptr;

std::byte *areaOf(const Core &core, Processor processor) {
  return core.l1.data() + firstArea + (static_cast<size_t>(processor) * areaBytes);
}

findings::Finding findingOf(const Risc &risc, findings::Location place, const Mistake &mistake) {
  findings::Finding finding{.kind = mistake.kind,
                            .severity = mistake.severity,
                            .message = mistake.message,
                            .hint = mistake.hint,
                            .kernel = kernelNameOf(risc),
                            .locations = {std::move(place)}};
  finding.locations.insert(finding.locations.end(), mistake.notes.begin(), mistake.notes.end());
  return finding;
}

} // namespace

Risc::Risc(Core &core, Processor processor, const KernelCall &call)
    : core(core), processor(processor), call(call),
      program(*call.kernel->programs[static_cast<size_t>(processor)]),
      context(*new (areaOf(core, processor))
                  Context{nullptr, this, core.launch.chip->id, core.place.x, core.place.y,
                          static_cast<uint32_t>(processor)}),
      printer(Printer::create(*this)), profile(RiscProfile::create(*this)) {
  if (findingsLog())
    check = std::make_unique<RiscCheck>(*this);
  if (processor < Processor::Unpack)
    port = check ? std::make_unique<LatePort>(*this) : std::make_unique<NocPort>(*this);
  // The stacks start at different offsets, or they would all fall in the same sets of the cache.
  const size_t skew = (static_cast<size_t>(processor) + 1) * 704;
  fiber = make_fcontext(areaOf(core, processor) + areaBytes - skew, areaBytes - stackOffset - skew,
                        [](transfer_t from) {
                          Risc &risc = current();
                          risc.scheduler = from.fctx;
                          if (risc.profile)
                            risc.profile->begin();
                          risc.program.entry();
                          if (risc.profile)
                            risc.profile->end();
                          risc.giveWay(State::Exited);
                        });
}

Risc::~Risc() = default;

Risc *Risc::running() { return runningRisc; }

void Risc::resume() {
  runningRisc = this;
  state = State::Ready;
  fiber = jump_fcontext(fiber, nullptr).fctx;
  runningRisc = nullptr;
}

void Risc::giveWay(State why) {
  state = why;
  const transfer_t from = jump_fcontext(scheduler, nullptr);
  scheduler = from.fctx;
  if (from.data) [[unlikely]] {
    core.run.fail(*static_cast<findings::Finding *>(from.data));
    jump_fcontext(scheduler, nullptr);
  }
}

void Risc::failInWait(findings::Finding finding) { jump_fcontext(fiber, &finding); }

void Risc::block(const Wait &reason) {
  const auto since = profile ? Recorder::Instant::clock::now() : Recorder::Instant();
  wait = &reason;
  giveWay(State::Blocked);
  if (profile)
    profile->noteWait(since);
}

void Risc::notePoll(const void *address, uint64_t value) {
  constexpr uint64_t mixer = 0x9e3779b97f4a7c15;
  const uint64_t place = (reinterpret_cast<uintptr_t>(address) + 1) * mixer;
  recentPolls.resize(1 << recentPollBits);
  const bool isNews =
      std::exchange(recentPolls[place >> (64 - recentPollBits)], place ^ value) != (place ^ value);
  polled = address ? address : polled;
  core.hasProgressed |= isNews;
  stalePolls = isNews ? 0 : stalePolls + 1;
  if (stalePolls != 0 && stalePolls % stalePollsOfSpin == 0)
    giveWay(State::Spinning);
  else if (isNews && ++polls % pollsPerTurn == 0)
    giveWay(State::Ready);
}

std::span<const std::byte> Risc::readL1(uint32_t address, uint32_t bytes) {
  const std::span<const std::byte> memory = ownPlace(*this, address, bytes).bytes;
  if (check)
    check->touch(memory, 0);
  return memory;
}

std::span<std::byte> Risc::writeL1(uint32_t address, uint32_t bytes) {
  const std::span<std::byte> memory = ownPlace(*this, address, bytes).bytes;
  if (check)
    check->touch(memory, Writes);
  return memory;
}

Stamp Risc::releaseChecked() { return check->release(); }

void Risc::acquireChecked(const Stamp &stamp) { check->clock.join(*stamp); }

void Risc::reportChecked(const void *tag, const std::function<Mistake()> &describe) {
  findingsLog()->report({check::Problem::Misuse, tag, &site()},
                        [&] { return findingOf(*this, did("reached", site()), describe()); });
}

void Risc::warn(const Mistake &mistake) {
  if (check)
    return report([&] { return mistake; });
  static auto &warned = *new std::set<const Site *>;
  const std::scoped_lock lock(findingsLock());
  if (warned.insert(&site()).second)
    fmt::print(stderr, "crosslane: warning: {}\n",
               textOf(findingOf(*this, did("reached", site()), mistake)));
}

void Risc::fail(const Mistake &mistake) { failAt(did("reached", site()), mistake); }

void Risc::failAt(findings::Location place, const Mistake &mistake) {
  findings::Finding finding = findingOf(*this, std::move(place), mistake);
  finding.severity = findings::Severity::Error;
  core.run.fail(finding);
  giveWay(State::Failed);
  __builtin_unreachable();
}

findings::Location Risc::did(std::string_view deed, const Site &where) const {
  return {.label = fmt::format("{} by {}", deed, name()), .places = {placeOf(where)}};
}

std::string Risc::name() const {
  return fmt::format("{} of core {} on device {}", nameOf(processor), core.place,
                     core.launch.chip->id);
}

std::string kernelNameOf(const Risc &risc) {
  return std::filesystem::path(risc.program.path).filename();
}

} // namespace crosslane::tensix
