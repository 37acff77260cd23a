#include "Engine.h"

namespace crosslane::tensix {

Tile tileOf(const Matrix &matrix) {
  Tile tile;
  for (int i = 0; i < 1024; ++i)
    tile[i] = bitsOf(matrix[reference::rowMajorIndex(i)]);
  return tile;
}

Matrix valuesOf(const Tile &tile) {
  Matrix matrix;
  for (int i = 0; i < 1024; ++i)
    matrix[reference::rowMajorIndex(i)] = floatOf(tile[i]);
  return matrix;
}

testing::AssertionResult agree(const Matrix &got, const Matrix &wanted, double relative,
                               double absolute) {
  for (size_t i = 0; i < got.size(); ++i)
    if (got[i] != wanted[i] &&
        !(std::abs(got[i] - wanted[i]) <= relative * std::abs(wanted[i]) + absolute))
      return testing::AssertionFailure() << "row " << i / 32 << ", column " << i % 32 << " is "
                                         << got[i] << ", not " << wanted[i];
  return testing::AssertionSuccess();
}

void Engine::give(uint32_t buffer, const std::vector<Matrix> &tiles, DataFormat id) {
  const Format &format = *Format::find(id);
  std::byte *stored = addBuffer(buffer, id).data();
  for (const Matrix &matrix : tiles) {
    Tile tile = tileOf(matrix);
    if (format.isInteger())
      for (uint32_t &bits : tile)
        bits = static_cast<int32_t>(floatOf(bits));
    format.encode(tile, stored, true);
    stored += format.tileBytes();
  }
}

void Engine::run(const std::string &body, DataFormat output, const std::string &functions) {
  addBuffer(16, output);
  source.path = "kernel.cpp";
  source.text =
      "#include \"compute_kernel_api/reduce.h\"\n"
      "#define ROUND(...) acquire_dst(); __VA_ARGS__; pack_tile(0, 16); release_dst();\n" +
      functions + "\nvoid kernel_main() {\n" + body + "\n}\n";
  LoneCore::run();
}

Matrix Engine::result(uint32_t index) const {
  const Format &format = *Format::find(source.formats.at(16));
  Tile tile;
  format.decode(&bytesOf(16)[index * format.tileBytes()], tile);
  if (format.isInteger())
    for (uint32_t &bits : tile)
      bits = bitsOf(static_cast<float>(static_cast<int32_t>(bits)));
  return valuesOf(tile);
}

} // namespace crosslane::tensix
