#include "frontend/cuda/Dialect.h"

namespace crosslane {

void NvccDialect::beforeBody(clang::FunctionDecl &) { (void)emitOnDemand; }

void NvccDialect::onError(const clang::Diagnostic &, std::string &) {}

} // namespace crosslane
