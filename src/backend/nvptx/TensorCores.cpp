// Metal's 8x8 products, as the upper half of the hardware's 16x8 by 8x8 one. There a lane has two
// neighbours of a row too, but its number is row * 4 + column / 2.
#include "backend/nvptx/Passes.h"
#include "ir/Operations.h"

#include <llvm/IR/InlineAsm.h>
#include <llvm/IR/IntrinsicsNVPTX.h>

using namespace llvm;

namespace crosslane::ptx {
namespace {

constexpr uint32_t firstCapability = 80;

/// The functions of simdgroup_matrices.h, and PTX's name for their elements.
constexpr std::pair<StringLiteral, StringLiteral> products[] = {
    {"_ZN5metal21__multiply_add_halvesEjjDv2_f", "f16"},
    {"_ZN5metal22__multiply_add_bfloatsEjjDv2_f", "bf16"}};

/// For each bit of a lane's number, from the lowest, its place in the other layout's.
using Places = std::array<unsigned, 5>;
constexpr Places inMetal = {0, 3, 1, 2, 4};
constexpr Places inHardware = {0, 2, 3, 1, 4};

Value *sameElements(IRBuilderBase &builder, const Places &places) {
  Value *lane = builder.CreateIntrinsic(Intrinsic::nvvm_read_ptx_sreg_laneid, {});
  Value *other = builder.getInt32(0);
  for (const auto [bit, place] : enumerate(places))
    other = builder.CreateOr(
        other, builder.CreateShl(builder.CreateAnd(builder.CreateLShr(lane, bit), 1), place));
  return other;
}

Value *shuffle(IRBuilderBase &builder, Value *value, Value *source) {
  return builder.CreateIntrinsic(
      value->getType()->isFloatTy() ? Intrinsic::nvvm_shfl_sync_idx_f32
                                    : Intrinsic::nvvm_shfl_sync_idx_i32,
      {builder.getInt32(UINT32_MAX), value, source, builder.getInt32(warpSize - 1)});
}

Value *perform(IRBuilderBase &builder, Type *result, const Twine &text, StringRef constraints,
               ArrayRef<Value *> operands) {
  const auto types = to_vector(map_range(operands, std::mem_fn(&Value::getType)));
  CallInst *call = builder.CreateCall(
      InlineAsm::get(FunctionType::get(result, types, false), text.str(), constraints, true),
      operands);
  call->setConvergent();
  return call;
}

void defineProduct(Function &function, StringRef element) {
  function.deleteBody();
  function.addFnAttr(Attribute::AlwaysInline);
  IRBuilder<> builder(BasicBlock::Create(function.getContext(), "", &function));
  Type *real = builder.getFloatTy();
  Value *given = sameElements(builder, inMetal);
  Value *left = shuffle(builder, function.getArg(0), given);
  Value *right =
      perform(builder, builder.getInt32Ty(), "movmatrix.sync.aligned.m8n8.trans.b16 $0, $1;",
              "=r,r", {shuffle(builder, function.getArg(1), given)});
  Value *product =
      perform(builder, StructType::get(real, real, real, real),
              "mma.sync.aligned.m16n8k8.row.col.f32." + element + "." + element +
                  ".f32 {$0, $1, $2, $3}, {$4, $5}, {$6}, {$7, $7, $7, $7};",
              "=f,=f,=f,=f,r,r,r,f", {left, builder.getInt32(0), right, ConstantFP::get(real, 0)});
  Value *made = sameElements(builder, inHardware);
  Value *pair = PoisonValue::get(function.getReturnType());
  for (const unsigned index : {0, 1})
    pair = builder.CreateInsertElement(
        pair, shuffle(builder, builder.CreateExtractValue(product, index), made), index);
  builder.CreateRet(builder.CreateFAdd(function.getArg(2), pair));
}

} // namespace

void useTensorCores(Program &program) {
  for (const auto &[name, element] : products)
    if (Function *function = program.module.getFunction(name);
        function && program.job.capability >= firstCapability)
      defineProduct(*function, element);
}

} // namespace crosslane::ptx
