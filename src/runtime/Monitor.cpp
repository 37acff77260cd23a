#include "runtime/Monitor.h"

#include <atomic>

namespace crosslane {
namespace {

std::atomic<Monitor *> active = nullptr;

} // namespace

Monitor *activeMonitor() { return active.load(std::memory_order_acquire); }

void setMonitor(Monitor &monitor) { active = &monitor; }

} // namespace crosslane
