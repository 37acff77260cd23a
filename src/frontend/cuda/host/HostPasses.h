// Changes to the host pass's module, made before it is optimised.
#pragma once

#include "frontend/cuda/device/Pipeline.h"

namespace crosslane {

/// Units register at this priority, the first that is not the system's. So a static constructor
/// may launch any kernel, and a static destructor runs before its unit is unregistered.
constexpr int registrationPriority = 101;

/// The function in which Clang registers a unit's kernels and variables.
constexpr const char *registrationFunction = "__cuda_register_globals";

/// Embeds the container, and makes Clang's registration code agree with its signature.
void registerDeviceCode(GeneratedUnit &unit, const DeviceCode &device);

/// Gives the host's linker a symbol for each that a relocatable unit exports or imports. It then
/// takes the units that device code needs out of archives, and reports those that are missing.
void mirrorDeviceLinkage(GeneratedUnit &unit, const DeviceCode &device);

/// Makes host code reach the device's copy of each `__managed__` variable, not Clang's shadow.
///
///   before:  load @counter
///   after:   load __crosslaneManagedAddress(@counter)
///
/// Needs registerDeviceCode to have run.
void redirectManagedVariables(GeneratedUnit &unit);

/// Lets a debugger set breakpoints in kernels before any is loaded. It would otherwise move them to
/// the next line of host code, and refuse their conditions. Each device function gets a host
/// function that never runs, with its lines and the names of its variables; launch stubs lose their
/// lines. Does nothing to a unit without debug information.
void outlineDeviceLines(GeneratedUnit &unit, const DeviceCode &device);

} // namespace crosslane
