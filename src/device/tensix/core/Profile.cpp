#include "device/tensix/core/Profile.h"

#include "device/tensix/core/Core.h"
#include "device/tensix/core/Program.h"

#include <fmt/ranges.h>

namespace crosslane::tensix {

using spans::Activity;

std::unique_ptr<RiscProfile> RiscProfile::create(const Risc &risc) {
  Recorder *recorder = Recorder::active();
  return recorder ? std::make_unique<RiscProfile>(risc, *recorder) : nullptr;
}

RiscProfile::RiscProfile(const Risc &risc, Recorder &recorder)
    : risc(risc), recorder(recorder),
      track(recorder.topic(Activity::Track,
                           fmt::format("device {} core {} {}", risc.core.launch.chip->id,
                                       risc.core.place, nameOf(risc.processor)))) {}

RiscProfile::~RiscProfile() {
  std::vector<std::string> rows;
  rows.reserve(flows.size());
  for (const auto &[route, bytes] : flows)
    rows.push_back(fmt::format("[{},{}]", fmt::join(route, ","), bytes));
  if (!rows.empty())
    recorder.note(fmt::format(R"({{"flows":[{}],"chip":{},"floorplan":["{}"]}})",
                              fmt::join(rows, ","), risc.core.launch.chip->id,
                              fmt::join(risc.core.model.floorplan(), R"(",")")));
}

void RiscProfile::end() {
  const std::string name = fmt::format("{} on {}", kernelNameOf(risc), nameOf(risc.processor));
  recorder.add({recorder.topic(Activity::Kernel, name, risc.program.path)}, track, started,
               Clock::now());
}

uint32_t RiscProfile::topicOfSite() {
  const Site &site = risc.site();
  uint32_t &topic = topics[&site];
  if (topic == 0) {
    std::string_view call = site.callee;
    call.remove_prefix(std::min(call.size(), std::string_view("crosslane_tt_").size()));
    topic = recorder.topic(Activity::Wait, call,
                           (std::filesystem::path(site.directory) / site.file).native(), site.line);
  }
  return topic;
}

void RiscProfile::noteWait(Recorder::Instant since) {
  recorder.add({topicOfSite()}, track, since, Clock::now());
}

void RiscProfile::noteTransfer(const Transfer &transfer) {
  const Model &model = risc.core.model;
  const auto placeOf = [&](const Place &place) {
    if (!place.bytes.data())
      return model.physicalOf(risc.core.place);
    return place.endpoint.kind == Endpoint::Kind::Dram ? model.placeOfDramBank(place.endpoint.bank)
                                                       : model.physicalOf(place.endpoint.core);
  };
  if (unawaitedBytes == 0)
    firstTransfer = Clock::now();
  const Coordinate from = placeOf(transfer.source);
  for (const Place &target : transfer.targets) {
    const Coordinate to = placeOf(target);
    flows[{transfer.noc, from.x, from.y, to.x, to.y}] += target.bytes.size();
    unawaitedBytes += target.bytes.size();
  }
}

void RiscProfile::noteBarrier() {
  if (unawaitedBytes != 0)
    recorder.add({topicOfSite(), std::exchange(unawaitedBytes, 0)}, track, firstTransfer,
                 Clock::now());
}

} // namespace crosslane::tensix
