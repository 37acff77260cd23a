#pragma once

#include <vector>

namespace crosslane::libraries::random {

constexpr unsigned sobolDimensions = 3667;

/// Joe and Kuo's direction numbers: for each dimension, one for each bit of the word.
template <typename Word> std::vector<Word> &sobolDirections();

} // namespace crosslane::libraries::random
