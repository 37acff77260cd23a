#pragma once

#include "differential/generator/Setup.h"

#include <functional>
#include <span>

namespace crosslane::differential {

/// A program that defines `kernel`, and how to run it.
struct Trial {
  Setup setup;
  std::string source;
};

enum class Stage : uint8_t {
  FrontEnd,
  ReferenceCompile,
  ReferenceRun,
  VectorCompile,
  VectorRun,
  Comparison,
};

const char *nameOf(Stage stage);

/// Compiles trials of one warp size into one container, since headers take most of the front end's
/// time. Throws std::runtime_error.
std::string compileTogether(std::span<const Trial> trials);

/// Runs the batch's kernel of that position on both engines, and throws std::runtime_error
/// unless they leave the same bits. Returns how many different values the threads put in `result`.
size_t compareEngines(std::string_view batch, size_t position, const Setup &setup,
                      const std::function<void(Stage)> &enter);

} // namespace crosslane::differential
