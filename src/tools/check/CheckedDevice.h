#pragma once

#include "runtime/Device.h"

namespace crosslane::check {

struct Vocabulary;

/// Wraps a CPU device, and reports what is wrong with the work that it is given.
/// `mapsBuffers` is as in CheckedMemory. Throws InvalidSetting.
std::unique_ptr<Device> createCheckedDevice(std::unique_ptr<Device> inner, bool mapsBuffers);

/// The device is one that createCheckedDevice made.
void setVocabulary(Device &device, const Vocabulary &words);

} // namespace crosslane::check
