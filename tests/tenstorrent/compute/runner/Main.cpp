// Runs a compute kernel's file, with the macros that follow it defined.
#include "../LoneCore.h"

#include <cstdio>

int main(int argc, char **argv) try {
  crosslane::tensix::LoneCore core;
  core.source.path = argv[1];
  for (int i = 2; i < argc; ++i)
    core.source.defines[argv[i]] = "1";
  core.source.compute.hasFloat32Dst = core.source.defines.contains("FLOAT32_DST");
  for (const uint32_t index : {0, 1, 16})
    core.addBuffer(index, tt::DataFormat::Float16_b);
  core.addBuffer(2, tt::DataFormat::Bfp8_b);
  core.addBuffer(17, tt::DataFormat::Float32);
  core.run();
} catch (const std::exception &error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}
