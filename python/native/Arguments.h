#pragma once

#include <crosslane/crosslane.hpp>
#include <nanobind/nanobind.h>

/// Python's values as a launch takes them. Arrays stay alive for as long as their Argument's owner.
std::vector<crosslane::Argument> argumentsOf(const crosslane::Kernel &kernel,
                                             const nanobind::tuple &values);
