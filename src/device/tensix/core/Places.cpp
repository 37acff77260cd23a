#include "device/tensix/core/Places.h"

#include "device/tensix/core/Run.h"

namespace crosslane::tensix {
namespace {

using Kind = Endpoint::Kind;

constexpr uint64_t offsetMask = (uint64_t{1} << 36) - 1;
constexpr const char *coordinatesHint =
    "a NoC address takes the coordinates that worker_core_from_logical_core gives, not logical "
    "ones; for DRAM use an address generator";

Coordinate coordinateAt(uint64_t address, unsigned shift) {
  return {static_cast<uint32_t>(address >> shift) & 63,
          static_cast<uint32_t>(address >> (shift + 6)) & 63};
}

Place placeIn(Risc &risc, const Endpoint &endpoint, uint64_t address, uint32_t bytes) {
  const Chip &chip = *risc.core.launch.chip;
  const bool isDram = endpoint.kind == Kind::Dram;
  const std::span<std::byte> memory =
      isDram ? std::span(chip.dram(endpoint.bank).data(),
                         chip.model.banksPerChannel * chip.model.dramBankBytes)
             : chip.l1(endpoint.core);
  if (address + bytes > memory.size())
    risc.fail(
        {findings::kind::outOfBounds,
         fmt::format("{} bytes at {:#x} are outside {}, which has {:#x}", bytes, address,
                     isDram ? "the DRAM channel" : fmt::format("the L1 of core {}", endpoint.core),
                     memory.size()),
         address - Core::noAddress < memory.size()
             ? "the address is that of a circular buffer that this core does not have"
             : "check the order of the call's arguments, and where the address comes from"});
  return {endpoint, address, memory.subspan(address, bytes),
          isDram ? nullptr : risc.core.run.coreAt(chip, endpoint.core)};
}

/// Grayskull's DRAM banks, in order. Programs from its time read there by number.
constexpr Coordinate grayskullBanks[] = {{1, 0}, {1, 6}, {4, 0},  {4, 6},
                                         {7, 0}, {7, 6}, {10, 0}, {10, 6}};

Place grayskullPlace(Risc &risc, uint32_t bank, uint64_t address, uint32_t bytes) {
  const Model &model = risc.core.model;
  const Coordinate where = grayskullBanks[bank];
  risc.warn({findings::kind::apiMisuse,
             fmt::format("a NoC read comes from {}, where {} has {}; it is given DRAM bank {}, "
                         "which only Grayskull has there",
                         where, model.name, model.endpointAt(where).what, bank),
             coordinatesHint, findings::Severity::Warning});
  return placeIn(risc, model.endpointAt(model.placeOfDramBank(bank)),
                 model.offsetOfDramBank(bank) + address, bytes);
}

} // namespace

Place ownPlace(Risc &risc, uint32_t address, uint32_t bytes) {
  Core &core = risc.core;
  if (uint64_t{address} + bytes > core.l1.size())
    return placeIn(risc, {Kind::Worker, core.place}, address, bytes);
  return {{Kind::Worker, core.place}, address, core.l1.subspan(address, bytes), &core};
}

Place remotePlace(Risc &risc, uint64_t address, uint32_t bytes, bool writes) {
  const Coordinate where = coordinateAt(address, 36);
  const Endpoint endpoint = risc.core.model.endpointAt(where);
  if (address >> 48 != 0)
    risc.fail({findings::kind::apiMisuse, fmt::format("{:#x} is no address of one core", address),
               "a multicast address needs one of the multicast calls"});
  if (endpoint.kind != Kind::Other)
    return placeIn(risc, endpoint, address & offsetMask, bytes);
  if (const auto *bank = std::ranges::find(grayskullBanks, where);
      !writes && bank != std::end(grayskullBanks))
    return grayskullPlace(risc, bank - grayskullBanks, address & offsetMask, bytes);
  risc.fail(
      {findings::kind::apiMisuse,
       fmt::format("a NoC {} {}, where {} has {}", writes ? "write goes to" : "read comes from",
                   where, risc.core.model.name, endpoint.what),
       coordinatesHint});
}

std::vector<Place> multicastPlaces(Risc &risc, const Multicast &multicast) {
  const Coordinate start = coordinateAt(multicast.address, 48);
  const Coordinate end = coordinateAt(multicast.address, 36);
  const auto [low, high] = multicast.noc == 0 ? std::pair(start, end) : std::pair(end, start);
  const auto subject = [&] {
    return fmt::format("a multicast from {} to {} on NoC {}", start, end, multicast.noc);
  };
  if (low.x > high.x || low.y > high.y)
    risc.fail({findings::kind::apiMisuse, subject() + " has its corners the wrong way round",
               "NoC 0 starts at the smallest coordinates, and NoC 1 at the largest"});
  std::vector<Place> places;
  for (uint32_t y = low.y; y <= high.y; ++y)
    for (uint32_t x = low.x; x <= high.x; ++x)
      if (const Endpoint endpoint = risc.core.model.endpointAt({x, y});
          endpoint.kind == Kind::Worker &&
          (multicast.includesSender || endpoint.core != risc.core.place))
        places.push_back(placeIn(risc, endpoint, multicast.address & offsetMask, multicast.bytes));
  if (places.size() != multicast.destinations)
    risc.fail({findings::kind::apiMisuse,
               fmt::format("{} reaches {} cores, but num_dests is {}", subject(), places.size(),
                           multicast.destinations),
               "count the workers in the rectangle, whose corners are not logical coordinates; the "
               "sender counts only in the _loopback_src calls"});
  return places;
}

std::string describe(const Place &place, const Core &from) {
  if (place.endpoint.kind == Kind::Dram) {
    const uint64_t bankBytes = from.model.dramBankBytes;
    return fmt::format("DRAM bank {} at {:#x}", place.endpoint.bank + (place.address / bankBytes),
                       place.address % bankBytes);
  }
  const std::string memory =
      place.core ? place.core->describe(place.address) : fmt::format("L1 at {:#x}", place.address);
  return place.core == &from ? memory : fmt::format("{} of core {}", memory, place.endpoint.core);
}

} // namespace crosslane::tensix
