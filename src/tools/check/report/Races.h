// The first of two accesses that race.
#pragma once

#include "tools/check/order/Timeline.h"
#include "tools/check/report/Wording.h"

namespace crosslane::check {

struct EarlierAccess {
  /// Null for a transfer's, or if the record had no room for it.
  [[nodiscard]] const watch::Site *site() const {
    const Operation &operation = *agent.operation;
    return operation.isLaunch() && record.site() != Record::unknownSite
               ? &operation.table->sites[record.site()]
               : nullptr;
  }
  [[nodiscard]] bool has(uint32_t trait) const { return site() && (site()->traits & trait) != 0; }
  /// For a FindingKey.
  [[nodiscard]] const void *identity() const {
    return site() ? static_cast<const void *>(site()) : agent.operation->stack;
  }

  /// Adds a note whose label ends in the remark, and if wanted one of where its kernel was
  /// launched.
  void addTo(Finding &finding, std::string_view remark, bool showsLaunch) const;

  Agent agent;
  Record record;
};

/// "read", "written" or "updated atomically"
const char *deedOf(Record record);

} // namespace crosslane::check
