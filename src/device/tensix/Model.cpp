#include "device/tensix/Model.h"

#include "runtime/Error.h"

#include <algorithm>

namespace crosslane::tensix {
namespace {

struct Floorplan {
  /// A row of the NoC on each line. A digit is a DRAM channel; kindNames has the other letters.
  std::span<const std::string_view> rows;
  std::span<const uint8_t> workerColumns;
  std::span<const uint8_t> workerRows;
  std::span<const Coordinate> dramBanks;
  /// The virtual coordinates of the first worker, where they are not the physical ones.
  std::optional<Coordinate> virtualOrigin;
};

constexpr std::pair<char, std::string_view> kindNames[] = {
    {'E', "an Ethernet core"},
    {'P', "a PCIe port"},
    {'A', "a management processor"},
    {'.', "a router with no memory"},
    {'d', "a worker that the dispatcher keeps"},
    {'h', "a harvested worker"}};

// clang-format off
constexpr std::string_view wormholeRows[] = {
    "0EEEE2EEEE",
    "0WWWW2WWWW",
    ".WWWW3WWWW",
    "PWWWW4WWWW",
    ".WWWW4WWWW",
    "1WWWW5WWWW",
    "1EEEE5EEEE",
    "1WWWW5WWWW",
    ".WWWW4WWWW",
    ".WWWW3WWWW",
    "Adddd3dddd",
    "0hhhh2hhhh"};
constexpr std::string_view blackholeRows[] = {
    "0.P.....A4.P.....",
    "0EEEEEEE.4EEEEEEE",
    "1WWWWWWWA5WWWWWWd",
    "1WWWWWWWA5WWWWWWd",
    "2WWWWWWW.6WWWWWWd",
    "3WWWWWWWA7WWWWWWd",
    "3WWWWWWW.7WWWWWWd",
    "3WWWWWWWA7WWWWWWd",
    "2WWWWWWW.6WWWWWWd",
    "2WWWWWWWA6WWWWWWd",
    "1WWWWWWW.5WWWWWWd",
    "0WWWWWWW.4WWWWWWd"};
// clang-format on
constexpr uint8_t wormholeX[] = {1, 2, 3, 4, 6, 7, 8, 9};
constexpr uint8_t wormholeY[] = {1, 2, 3, 4, 5, 7, 8, 9};
constexpr Coordinate wormholeBanks[] = {{0, 11}, {0, 1}, {0, 5}, {0, 7}, {5, 1}, {5, 11},
                                        {5, 2},  {5, 9}, {5, 8}, {5, 3}, {5, 5}, {5, 7}};
constexpr uint8_t blackholeX[] = {1, 2, 3, 4, 5, 6, 7, 10, 11, 12, 13, 14, 15};
constexpr uint8_t blackholeY[] = {2, 3, 4, 5, 6, 7, 8, 9, 10, 11};
constexpr Coordinate blackholeBanks[] = {{0, 11}, {0, 2}, {0, 9}, {0, 5},
                                         {9, 11}, {9, 3}, {9, 8}, {9, 6}};

const Floorplan &floorplanOf(const Model &model) {
  static constexpr Floorplan wormhole{wormholeRows, wormholeX, wormholeY, wormholeBanks,
                                      Coordinate{18, 18}};
  static constexpr Floorplan blackhole{blackholeRows, blackholeX, blackholeY, blackholeBanks, {}};
  return &model == &Model::wormhole ? wormhole : blackhole;
}

uint32_t indexIn(std::span<const uint8_t> list, uint32_t value) {
  return std::ranges::find(list, value) - list.begin();
}

} // namespace

const Model Model::wormhole{.name = "Wormhole",
                            .grid = {8, 8},
                            .torus = {10, 12},
                            .l1Bytes = 1'499'136,
                            .dramBanks = 12,
                            .banksPerChannel = 2,
                            .dramBankBytes = 1 << 30,
                            .dramAlignment = 32,
                            .circularBuffers = 32,
                            .largestPacket = 8 << 10};

const Model Model::blackhole{.name = "Blackhole",
                             .grid = {13, 10},
                             .torus = {17, 12},
                             .l1Bytes = 1'572'864,
                             .dramBanks = 8,
                             .banksPerChannel = 1,
                             .dramBankBytes = 4'278'190'080,
                             .dramAlignment = 64,
                             .circularBuffers = 64,
                             .largestPacket = 16 << 10};

const Model &Model::chosen() {
  const char *setting = std::getenv("ARCH_NAME");
  const std::string_view name = setting ? setting : "";
  if (name.empty() || name == "wormhole_b0" || name == "wormhole")
    return wormhole;
  if (name != "blackhole")
    throw Error(Fault::InvalidSetting,
                fmt::format("ARCH_NAME is '{}', but must be wormhole_b0 or blackhole", name));
  return blackhole;
}

std::span<const std::string_view> Model::floorplan() const { return floorplanOf(*this).rows; }

Coordinate Model::physicalOf(Coordinate logical) const {
  const Floorplan &plan = floorplanOf(*this);
  return {plan.workerColumns[logical.x], plan.workerRows[logical.y]};
}

Coordinate Model::virtualOf(Coordinate logical) const {
  const std::optional<Coordinate> origin = floorplanOf(*this).virtualOrigin;
  return origin ? Coordinate{origin->x + logical.x, origin->y + logical.y} : physicalOf(logical);
}

Endpoint Model::endpointAt(Coordinate place) const {
  const Floorplan &plan = floorplanOf(*this);
  if (const std::optional<Coordinate> origin = plan.virtualOrigin;
      origin && place.x - origin->x < grid.x && place.y - origin->y < grid.y)
    return {Endpoint::Kind::Worker, {place.x - origin->x, place.y - origin->y}};
  if (place.x >= torus.x || place.y >= torus.y)
    return {.what = "nothing"};
  const char letter = plan.rows[place.y][place.x];
  if (letter == 'W')
    return {Endpoint::Kind::Worker,
            {indexIn(plan.workerColumns, place.x), indexIn(plan.workerRows, place.y)}};
  if (letter >= '0' && letter <= '9')
    return {.kind = Endpoint::Kind::Dram, .bank = (letter - '0') * banksPerChannel, .what = "DRAM"};
  return {
      .what =
          std::ranges::find(kindNames, letter, &std::pair<char, std::string_view>::first)->second};
}

Coordinate Model::placeOfDramBank(uint32_t bank) const {
  return floorplanOf(*this).dramBanks[bank];
}

} // namespace crosslane::tensix
