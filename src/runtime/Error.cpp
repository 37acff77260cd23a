#include "runtime/Error.h"

#include <cstdio>

namespace crosslane {

void reportError(const std::string &message) {
  std::fprintf(stderr, "crosslane: error: %s\n", message.c_str());
}

void failLoudly(Fault fault, const std::string &message) {
  reportError(message);
  throw Error(fault, message);
}

} // namespace crosslane
