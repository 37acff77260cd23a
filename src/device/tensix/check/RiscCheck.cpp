#include "device/tensix/check/RiscCheck.h"

#include "device/tensix/check/Findings.h"
#include "device/tensix/core/Run.h"

namespace crosslane::tensix {
namespace {

using enum Access::Deed;

std::string_view wordsFor(Access::Deed deed) {
  constexpr std::string_view words[] = {"read",
                                        "written",
                                        "the source of a NoC read",
                                        "filled by a NoC read",
                                        "the source of a NoC write",
                                        "the target of a NoC write"};
  return words[static_cast<size_t>(deed)];
}

/// The message, and the cure.
std::pair<std::string, std::string> explain(const std::string &memory, const Access &access,
                                            const Access &earlier) {
  const bool isOwnCore = &access.risc->core == &earlier.risc->core;
  if (earlier.deed == Fill && isOwnCore)
    return {memory + " is used before the read that fills it has ended",
            "call noc_async_read_barrier() before using the data or pushing it"};
  if (earlier.deed == Send && isOwnCore)
    return {memory + " is changed before the write from it has left",
            "call noc_async_writes_flushed() or noc_async_write_barrier() before changing or "
            "popping it"};
  if (access.risc == earlier.risc)
    return {"data race on " + memory, "wait for the earlier transfer with its barrier"};
  if (isOwnCore)
    return {"data race on " + memory,
            "hand it over: cb_push_back after the write and cb_wait_front before the read, then "
            "cb_pop_front before cb_reserve_back lets it be written again"};
  return {"data race on " + memory, "let one core signal a semaphore that the other waits for"};
}

} // namespace

RiscCheck::RiscCheck(Risc &risc) : risc(risc), actor(static_cast<uint32_t>(risc.processor)) {
  clock.core = risc.core.model.indexOf(risc.core.place);
  clock.own[actor] = 1;
}

Stamp RiscCheck::release() {
  Stamp now = std::make_shared<const Clock>(clock);
  ++clock.own[actor];
  return now;
}

void RiscCheck::touch(std::span<const std::byte> bytes, uint32_t traits) {
  const bool writes = (traits & Writes) != 0;
  const bool signals = (traits & Signals) != 0;
  if (signals && !writes)
    risc.acquire(risc.core.run.history.releasedAt(bytes.data()));
  Access access{
      writes ? Write : Read, signals, {clock.core, actor, clock.own[actor]}, &risc, &risc.site()};
  access.peeks = (traits & Peeks) != 0;
  if (signals && writes)
    access.released = release();
  add(ownPlace(risc, bytes.data() - risc.core.l1.data(), bytes.size()), access, clock);
}

void RiscCheck::add(const Place &place, const Access &access, const Clock &known) {
  const auto onRace = [&](const Access &earlier, const std::byte *first) {
    Place part = place;
    part.address += first - place.bytes.data();
    reportRace(part, access, earlier);
  };
  risc.core.run.history.add(place.bytes, access, known, std::cref(onRace));
}

void RiscCheck::reportRace(const Place &place, const Access &access, const Access &earlier) const {
  const auto [first, second] = std::minmax(access.site, earlier.site);
  findingsLog()->report({check::Problem::Race, first, second}, [&] {
    const std::string memory = describe(place, risc.core);
    const auto [message, hint] = explain(memory, access, earlier);
    return findings::Finding{
        .kind = findings::kind::race,
        .severity =
            access.peeks || earlier.peeks ? findings::Severity::Warning : findings::Severity::Error,
        .message = message,
        .hint = hint,
        .kernel = kernelNameOf(risc),
        .locations = {access.risc->did(wordsFor(access.deed), *access.site),
                      earlier.risc->did(wordsFor(earlier.deed), *earlier.site)}};
  });
}

} // namespace crosslane::tensix
