#include "ir/LibraryIntrinsics.h"

using namespace llvm;

namespace crosslane {
namespace {

constexpr std::pair<Intrinsic::ID, StringLiteral> rows[] = {
    {Intrinsic::acos, "acos"},
    {Intrinsic::asin, "asin"},
    {Intrinsic::atan, "atan"},
    {Intrinsic::atan2, "atan2"},
    {Intrinsic::cos, "cos"},
    {Intrinsic::cosh, "cosh"},
    {Intrinsic::exp, "exp"},
    {Intrinsic::exp10, "exp10"},
    {Intrinsic::exp2, "exp2"},
    {Intrinsic::frexp, "frexp"},
    {Intrinsic::ldexp, "ldexp"},
    {Intrinsic::llrint, "llrint"},
    {Intrinsic::llround, "llround"},
    {Intrinsic::log, "log"},
    {Intrinsic::log10, "log10"},
    {Intrinsic::log2, "log2"},
    {Intrinsic::lrint, "lrint"},
    {Intrinsic::lround, "lround"},
    {Intrinsic::modf, "modf"},
    {Intrinsic::nearbyint, "nearbyint"},
    {Intrinsic::pow, "pow"},
    {Intrinsic::powi, "pow"},
    {Intrinsic::roundeven, "roundeven"},
    {Intrinsic::sin, "sin"},
    {Intrinsic::sincos, "sincos"},
    {Intrinsic::sinh, "sinh"},
    {Intrinsic::tan, "tan"},
    {Intrinsic::tanh, "tanh"},
};

} // namespace

StringRef libraryFunctionOf(Intrinsic::ID intrinsic) {
  for (const auto &[id, function] : rows)
    if (id == intrinsic)
      return function;
  return {};
}

} // namespace crosslane
