#include "device/tensix/core/NocPort.h"

#include "device/tensix/core/Profile.h"

#include <cstring>

namespace crosslane::tensix {
namespace {

using Kind = Transfer::Kind;

constexpr uint32_t longestPoll = 64;

NocPort &portOf(Risc &risc, uint32_t noc) {
  if (noc > 1)
    risc.fail({findings::kind::apiMisuse, fmt::format("there is no NoC {}", noc),
               "check the order of the call's arguments"});
  return *risc.port;
}

Place wordAt(Risc &risc, uint64_t address, Kind kind) {
  const Place target = remotePlace(risc, address, sizeof(uint32_t), true);
  if (target.endpoint.kind == Endpoint::Kind::Dram && kind == Kind::Increment)
    risc.fail({findings::kind::apiMisuse,
               fmt::format("an atomic goes to {}, but needs L1", describe(target, risc.core)),
               "a NoC address takes the coordinates that worker_core_from_logical_core gives, not "
               "logical ones"});
  if (target.address % sizeof(uint32_t) != 0)
    risc.fail({findings::kind::misaligned,
               fmt::format("the word at {:#x} is not aligned", target.address)});
  return target;
}

} // namespace

extern "C" {

uint64_t crosslane_tt_bank_address(bool isDram, uint32_t bank) {
  Risc &risc = Risc::current();
  const Model &model = risc.core.model;
  const uint32_t banks = isDram ? model.dramBanks : model.workers();
  if (bank >= banks)
    risc.fail({findings::kind::outOfBounds,
               fmt::format("there is no {} bank {}; {} has {}", isDram ? "DRAM" : "L1", bank,
                           model.name, banks)});
  return isDram ? nocAddress(model.placeOfDramBank(bank), model.offsetOfDramBank(bank))
                : nocAddress(risc.core.onNoc(model.coreOfL1Bank(bank)), 0);
}

NocState *crosslane_tt_noc_state(uint32_t noc) { return &portOf(Risc::current(), noc).states[noc]; }

void crosslane_tt_noc_read(uint64_t from, uint32_t to, uint32_t bytes, uint32_t noc) {
  Risc &risc = Risc::current();
  NocPort &port = portOf(risc, noc);
  const Place target = ownPlace(risc, to, bytes);
  const Place source = remotePlace(risc, from, bytes, false);
  port.polled = bytes >= sizeof(uint32_t) && bytes <= longestPoll ? source.bytes.data() : nullptr;
  port.start({Kind::Read, noc, source, {&target, 1}});
}

void crosslane_tt_noc_write(uint32_t from, uint64_t to, uint32_t bytes, uint32_t noc,
                            bool isPosted) {
  Risc &risc = Risc::current();
  const Place target = remotePlace(risc, to, bytes, true);
  portOf(risc, noc).start(
      {Kind::Write, noc, ownPlace(risc, from, bytes), {&target, 1}, 0, isPosted});
}

void crosslane_tt_noc_multicast(uint32_t from, uint64_t to, uint32_t bytes, uint32_t noc,
                                uint32_t destinations, bool includesSender) {
  Risc &risc = Risc::current();
  portOf(risc, noc).start({Kind::Write, noc, ownPlace(risc, from, bytes),
                           multicastPlaces(risc, {to, bytes, noc, destinations, includesSender})});
}

void crosslane_tt_noc_write_word(uint32_t value, uint64_t to, uint32_t byteMask, uint32_t noc,
                                 bool isPosted) {
  Risc &risc = Risc::current();
  const Place word = wordAt(risc, to, Kind::Write);
  if (byteMask == 0xf)
    return portOf(risc, noc).start({Kind::Write, noc, {}, {&word, 1}, value, isPosted});
  for (unsigned index = 0; index < sizeof value; ++index)
    if (((byteMask >> index) & 1) != 0) {
      const Place byte = remotePlace(risc, to + index, 1, true);
      portOf(risc, noc).start({Kind::Write, noc, {}, {&byte, 1}, value >> (8 * index), isPosted});
    }
}

void crosslane_tt_noc_increment(uint32_t amount, uint64_t to, uint32_t noc, bool isPosted) {
  Risc &risc = Risc::current();
  const Place word = wordAt(risc, to, Kind::Increment);
  portOf(risc, noc).start({Kind::Increment, noc, {}, {&word, 1}, amount, isPosted});
}

void crosslane_tt_noc_barrier(uint32_t completions, uint32_t noc, uint32_t transaction) {
  Risc &risc = Risc::current();
  NocPort &port = portOf(risc, noc);
  port.await(completions, noc, transaction);
  if (risc.profile)
    risc.profile->noteBarrier();
  if (const std::byte *polled = std::exchange(port.polled, nullptr)) {
    uint32_t value = 0;
    std::memcpy(&value, polled, sizeof value);
    risc.notePoll(polled, value);
  }
}
}

} // namespace crosslane::tensix
