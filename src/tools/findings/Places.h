#pragma once

#include "compiler/WatchAbi.h"
#include "tools/findings/Finding.h"

namespace crosslane::findings {

/// One of the table's places, then the calls that led to it.
inline std::vector<SourcePlace> placesOf(const watch::Table &table, uint32_t place) {
  std::vector<SourcePlace> places;
  for (; place != watch::none; place = table.places[place].caller) {
    const watch::Place &found = table.places[place];
    places.push_back({found.file, found.directory, found.line, found.column, found.function});
  }
  return places;
}

} // namespace crosslane::findings
