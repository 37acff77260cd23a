// Floating-point arithmetic. An approximate instruction gives a result at least as close as a
// GPU's.
#include "ir/ptx/Instructions.h"

using namespace llvm;

namespace crosslane::ptx {
namespace {

using Reals = ArrayRef<Value *>;

/// Applies an operation to each element, with the modifiers that all share.
void elementwise(Site &site, unsigned arity, function_ref<Value *(Reals)> operation) {
  const DataType type = site.takeType();
  const bool flushes = site.take("ftz");
  const StringRef bound = site.takeOneOf("sat relu");
  site.takeOneOf("rn approx full");
  const auto flushed = [&](Value *real) {
    return flushes ? site.flushSubnormal(real, type) : real;
  };
  // A product of 16-bit numbers is then exact, and so is rounded but once.
  const bool widens = type.bits == 16 && arity == 3;
  SmallVector<Value *> results;
  for (unsigned element = 0; element < type.elements; ++element) {
    SmallVector<Value *> operands;
    for (unsigned index = 1; index <= arity; ++index) {
      Value *real =
          flushed(site.toReal(site.field(site.read(index, type), element, type.bits), type));
      operands.push_back(widens ? site.CreateFPExt(real, site.getDoubleTy()) : real);
    }
    results.push_back(site.fromReal(site.clampReal(flushed(operation(operands)), bound), type));
  }
  site.write(0, site.join(results));
}

Value *nearest(Site &site, StringRef name, Reals x) {
  if (name == "add")
    return site.CreateFAdd(x[0], x[1]);
  if (name == "sub")
    return site.CreateFSub(x[0], x[1]);
  if (name == "mul")
    return site.CreateFMul(x[0], x[1]);
  if (name == "div")
    return site.CreateFDiv(x[0], x[1]);
  if (name == "rcp")
    return site.CreateFDiv(ConstantFP::get(x[0]->getType(), 1), x[0]);
  return site.CreateIntrinsic(x[0]->getType(), name == "sqrt" ? Intrinsic::sqrt : Intrinsic::fma,
                              x);
}

template <unsigned arity> void rounded(Site &site) {
  const StringRef name = arity == 3 ? "fma" : site.statement.name;
  const StringRef mode = site.takeOneOf("rz rm rp");
  elementwise(site, arity, [&](Reals x) {
    if (mode.empty())
      return nearest(site, name, x);
    return site.callMath(name + "_" + (mode == "rz" ? "rz" : mode == "rm" ? "rd" : "ru"), x);
  });
}

void approximate(Site &site) {
  StringRef name = site.statement.name;
  if (name == "ex2" || name == "lg2")
    name = name == "ex2" ? "exp2" : "log2";
  elementwise(site, 1, [&](Reals x) { return site.callMath(name, x); });
}

void extremum(Site &site) {
  const bool isMinimum = site.statement.name == "min";
  const Intrinsic::ID keepingNaN = isMinimum ? Intrinsic::minimum : Intrinsic::maximum;
  const Intrinsic::ID droppingNaN = isMinimum ? Intrinsic::minimumnum : Intrinsic::maximumnum;
  const Intrinsic::ID id = site.take("NaN") ? keepingNaN : droppingNaN;
  if (site.count() > 3)
    site.refuse("three sources");
  elementwise(site, 2, [&](Reals x) { return site.CreateBinaryIntrinsic(id, x[0], x[1]); });
}

void classify(Site &site) {
  constexpr std::pair<StringLiteral, FPClassTest> classes[] = {
      {"finite", fcFinite},  {"infinite", fcInf},           {"number", fcFinite | fcInf},
      {"notanumber", fcNan}, {"normal", fcNormal | fcZero}, {"subnormal", fcSubnormal}};
  const DataType type = site.takeType();
  for (const auto &[name, test] : classes)
    if (site.take(name))
      return site.write(0, site.createIsFPClass(site.toReal(site.read(1, type), type), test));
  site.refuse("no class");
}

constexpr InstructionRow rows[] = {
    {"rcp sqrt", rounded<1>, PTX_REALS},
    {"add sub mul div", rounded<2>, PTX_REALS},
    {"fma mad", rounded<3>, PTX_REALS},
    {"rsqrt sin cos lg2 ex2 tanh", approximate, PTX_REALS},
    {"min max", extremum, PTX_REALS},
    {"testp", classify, "f32 f64"},
    {"neg",
     [](Site &site) { elementwise(site, 1, [&](Reals x) { return site.CreateFNeg(x[0]); }); },
     PTX_REALS},
    {"abs",
     [](Site &site) {
       elementwise(site, 1,
                   [&](Reals x) { return site.CreateUnaryIntrinsic(Intrinsic::fabs, x[0]); });
     },
     PTX_REALS},
    {"copysign",
     [](Site &site) {
       elementwise(site, 2, [&](Reals x) { return site.CreateCopySign(x[1], x[0]); });
     },
     PTX_REALS},
};

} // namespace

InstructionTable realInstructions() { return rows; }

} // namespace crosslane::ptx
