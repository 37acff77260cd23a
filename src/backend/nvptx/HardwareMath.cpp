#include "backend/nvptx/Passes.h"
#include "ir/Operations.h"

#include <llvm/IR/IntrinsicsNVPTX.h>

#include <numbers>

using namespace llvm;

namespace crosslane::ptx {
namespace {

/// Builds the body of one function.
class Body : public IRBuilder<> {
public:
  explicit Body(Function &function)
      : IRBuilder(BasicBlock::Create(function.getContext(), "", &function)), function(function) {}

  [[nodiscard]] Value *operand(unsigned index = 0) const { return function.getArg(index); }
  Value *number(double value) { return ConstantFP::get(getFloatTy(), value); }
  Value *call(Intrinsic::ID id, ArrayRef<Value *> operands) {
    return CreateIntrinsic(operands.front()->getType(), id, operands);
  }
  Value *times(Value *value, double factor) { return CreateFMul(value, number(factor)); }
  Value *exp2(Value *value) { return call(Intrinsic::nvvm_ex2_approx, value); }
  Value *log2(Value *value) { return call(Intrinsic::nvvm_lg2_approx_f, value); }
  Value *sin() { return call(Intrinsic::nvvm_sin_approx_f, operand()); }
  Value *cos() { return call(Intrinsic::nvvm_cos_approx_f, operand()); }

private:
  Function &function;
};

/// 2^n ex2(r), as the hardware's 2^x is only accurate enough near 0. Where n is clamped, r is not
/// small, and the product overflows or underflows by itself.
Value *exponential(Body &body) {
  constexpr double shifter = 0x1.8p23 + 127;
  constexpr float high = std::numbers::log2e_v<float>;
  Value *x = body.operand();
  Value *limited = body.CreateMinNum(body.CreateMaxNum(x, body.number(-87)), body.number(87));
  Value *shifted = body.CreateFMA(limited, body.number(high), body.number(shifter));
  Value *rest =
      body.CreateFMA(x, body.number(high), body.CreateFSub(body.number(shifter), shifted));
  rest = body.CreateFMA(x, body.number(static_cast<float>(std::numbers::log2e - high)), rest);
  Value *power = body.CreateShl(body.CreateBitCast(shifted, body.getInt32Ty()), 23);
  return body.CreateFMul(body.call(Intrinsic::nvvm_ex2_approx_ftz, rest),
                         body.CreateBitCast(power, body.getFloatTy()));
}

Value *sineAndCosine(Body &body) {
  body.CreateStore(body.sin(), body.operand(1));
  body.CreateStore(body.cos(), body.operand(2));
  return nullptr;
}

template <Intrinsic::ID id> Value *direct(Body &body) {
  return body.call(
      id, to_vector_of<Value *>(make_pointer_range(body.GetInsertBlock()->getParent()->args())));
}

constexpr float ln2 = std::numbers::ln2_v<float>;
constexpr float log2Of10 = std::numbers::ln10 / std::numbers::ln2;

const std::pair<StringLiteral, Value *(*)(Body &)> functions[] = {
    {"exp.f32", exponential},
    {"exp2.f32", direct<Intrinsic::nvvm_ex2_approx>},
    {"rsqrt.f32", direct<Intrinsic::nvvm_rsqrt_approx_f>},
    {"rsqrt.f64", direct<Intrinsic::nvvm_rsqrt_approx_d>},
    {"fast_rsqrt.f32", direct<Intrinsic::nvvm_rsqrt_approx_ftz_f>},
    {"fast_divide.f32", direct<Intrinsic::nvvm_div_approx_f>},
    {"fast_sin.f32", direct<Intrinsic::nvvm_sin_approx_f>},
    {"fast_cos.f32", direct<Intrinsic::nvvm_cos_approx_f>},
    {"fast_sincos.f32", sineAndCosine},
    {"fast_tan.f32",
     [](Body &body) { return body.call(Intrinsic::nvvm_div_approx_f, {body.sin(), body.cos()}); }},
    {"fast_log2.f32", direct<Intrinsic::nvvm_lg2_approx_f>},
    {"fast_log.f32", [](Body &body) { return body.times(body.log2(body.operand()), ln2); }},
    {"fast_log10.f32",
     [](Body &body) { return body.times(body.log2(body.operand()), 1 / log2Of10); }},
    {"fast_exp.f32", [](Body &body) { return body.exp2(body.times(body.operand(), 1 / ln2)); }},
    {"fast_exp10.f32", [](Body &body) { return body.exp2(body.times(body.operand(), log2Of10)); }},
};

/// The intrinsic for a function such as `add_rz.f32`, if that is its kind.
Intrinsic::ID roundedOperation(StringRef name) {
  const auto [operation, rest] = name.split('_');
  const auto [mode, type] = rest.split('.');
  if (!is_contained({"rn", "rz", "ru", "rd"}, mode))
    return Intrinsic::not_intrinsic;
  const StringRef direction = mode == "ru" ? "rp" : mode == "rd" ? "rm" : mode;
  return Intrinsic::lookupIntrinsicID(
      ("llvm.nvvm." + operation + "." + direction + (type == "f32" ? ".f" : ".d")).str());
}

} // namespace

void useHardwareMath(Program &program) {
  for (Function &function : program.module) {
    StringRef name = function.getName();
    if (!function.isDeclaration() || !name.consume_front(mathPrefix))
      continue;
    const auto *row = find_if(functions, [&](const auto &each) { return each.first == name; });
    const Intrinsic::ID rounded = roundedOperation(name);
    if (row == std::end(functions) && rounded == Intrinsic::not_intrinsic)
      continue;
    Body body(function);
    Value *result =
        rounded != Intrinsic::not_intrinsic
            ? body.call(rounded, to_vector_of<Value *>(make_pointer_range(function.args())))
            : row->second(body);
    result ? body.CreateRet(result) : body.CreateRetVoid();
  }
}

} // namespace crosslane::ptx
