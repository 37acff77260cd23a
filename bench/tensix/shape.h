// How the host and the kernels cut up C = A B. A block of C fills half of DST, and stays there
// while a column of A's tiles and a row of B's arrive for each step along the inner dimension.
#pragma once

#include <cstdint>

constexpr uint32_t side = 1024;
constexpr uint32_t sideTiles = side / 32;
constexpr uint32_t blockRows = 2;
constexpr uint32_t blockColumns = 4;

constexpr uint32_t bufferA = 0;
constexpr uint32_t bufferB = 1;
constexpr uint32_t bufferC = 16;

constexpr uint32_t topOf(uint32_t block) { return block / (sideTiles / blockColumns) * blockRows; }
constexpr uint32_t leftOf(uint32_t block) { return block * blockColumns % sideTiles; }
