// crosslane run host.cc -- add.cu
#include <crosslane/crosslane.hpp>
#include <iostream>
#include <numeric>

int main(int, char **argv) {
  crosslane::Buffer<float> x(32768), y(32768, 0.5f), z(32768);
  std::iota(x.begin(), x.end(), 0.0f);
  const crosslane::Module module = crosslane::compileFile(argv[1] ? argv[1] : "add.cu");
  const crosslane::Kernel add = module["add"];
  (module.language() == "mncl" ? add : add[{128, 256}])(x, y, z);
  std::cout << x[32767] << " + " << y[32767] << " = " << z[32767] << '\n';
}
