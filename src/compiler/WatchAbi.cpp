#include "compiler/WatchAbi.h"

#include <nlohmann/json.hpp>

namespace crosslane::watch {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Place, file, directory, function, line, column, caller)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Object, kind, name, place, bytes, position, strides, isConstant)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Site, event, place, traits, bytes, alignment, name, elementBytes,
                                   object, partner, order, depth)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Stretch::Work, place, operations, flops)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Stretch, work, counter, branch, controller, entry)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Table, places, objects, sites, stretches)

std::string toText(const Table &table) {
  return nlohmann::json(table).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
}

Table tableFromText(std::string_view text) { return nlohmann::json::parse(text); }

} // namespace crosslane::watch
