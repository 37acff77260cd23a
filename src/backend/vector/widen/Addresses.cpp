#include "backend/vector/widen/Addresses.h"

#include "backend/vector/analysis/ShapeRules.h"
#include "backend/vector/prepare/Buffers.h"

#include <llvm/Analysis/ValueTracking.h>
#include <llvm/Analysis/VectorUtils.h>
#include <llvm/IR/GetElementPtrTypeIterator.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/IR/PatternMatch.h>
#include <llvm/Support/SaveAndRestore.h>

#include <map>

using namespace llvm;

namespace crosslane {
namespace {

constexpr unsigned shortestRun = 4;
constexpr unsigned maxDepth = 32;
/// Keeps the tests' own arithmetic far from overflow.
constexpr int64_t maxIndexSpan = 1 << 24;

/// How a narrow index becomes a 64-bit one.
enum class Extension : uint8_t { None, Signed, Unsigned };

struct Form {
  Value *base;
  Offsets offsets;

  bool isUniform() const {
    return all_of(offsets, [](int64_t offset) { return offset == 0; });
  }
  int64_t lowest() const { return *min_element(offsets); }
  int64_t highest() const { return *max_element(offsets); }
  bool isCompact() const {
    return base->getType()->getIntegerBitWidth() >= 32 && lowest() > -maxIndexSpan &&
           highest() < maxIndexSpan;
  }
};

using MaybeForm = std::optional<Form>;

bool keepsDistances(const Instruction &instruction) {
  return isa<SExtInst, ZExtInst, AddrSpaceCastInst>(instruction) ||
         is_contained({Instruction::Add, Instruction::Sub}, instruction.getOpcode());
}

/// Finds the forms of values within one run of lanes. What it emits for a value that turns out to
/// have none is dead code.
class FormFinder {
public:
  FormFinder(const Gang &gang, unsigned first, unsigned count, Value *&holds,
             bool boundsRuleOutWraps)
      : gang(gang), builder(gang.builder), first(first), count(count), holds(holds),
        boundsRuleOutWraps(boundsRuleOutWraps) {}

  MaybeForm find(Value *value, Extension extension = Extension::None) {
    if (value->getType()->isIntegerTy(64))
      extension = Extension::None;
    const std::tuple key(value, extension, boundsRuleOutWraps);
    if (const auto known = forms.find(key); known != forms.end())
      return known->second;
    if (depth == maxDepth)
      return std::nullopt;
    ++depth;
    MaybeForm form =
        extension == Extension::None ? findPlain(value) : findExtended(value, extension);
    --depth;
    return forms[key] = std::move(form);
  }

private:
  void require(Value *condition) { holds = builder.CreateLogicalAnd(holds, condition); }

  Value *plus(Value *base, int64_t offset) const {
    if (base->getType()->isPointerTy())
      return builder.CreatePtrAdd(base, builder.getInt64(offset));
    return builder.CreateAdd(base, ConstantInt::getSigned(base->getType(), offset, true));
  }

  Form uniform(Value *base) const { return {base, Offsets(count)}; }

  static int64_t wrapped(uint64_t offset, const Value *base) {
    return SignExtend64(offset, base->getType()->isPointerTy() ? 64 : trackedBits(base->getType()));
  }

  /// The form whose base is given, and whose offsets are `left + right * scale`.
  static Form combine(Value *base, const Form &left, const Form &right, uint64_t scale) {
    Form form{base, left.offsets};
    for (const auto [offset, added] : zip(form.offsets, right.offsets))
      offset = wrapped(offset + added * scale, base);
    return form;
  }

  MaybeForm findPlain(Value *value) {
    if (!value->getType()->isPointerTy() && trackedBits(value->getType()) == 0)
      return std::nullopt;
    const Shape shape = gang.shapes[value];
    if (shape.isVarying())
      return findVarying(*cast<Instruction>(value));
    Form form = uniform(plus(gang.base(value), shape.offset(first)));
    for (const auto [lane, offset] : enumerate(form.offsets))
      offset =
          wrapped(static_cast<uint64_t>(shape.offset(first + lane)) - shape.offset(first), value);
    return form;
  }

  MaybeForm findExtended(Value *value, Extension extension) {
    const bool isSigned = extension == Extension::Signed;
    const Shape shape = gang.shapes[value];
    const bool isSafe = !shape.isVarying() && shape.cannotWrap(isSigned);
    // What cannot overflow in an active lane may as well be computed in 64 bits.
    if (auto *exact = dyn_cast<OverflowingBinaryOperator>(value);
        exact && !isSafe && (isSigned ? exact->hasNoSignedWrap() : exact->hasNoUnsignedWrap()))
      if (MaybeForm form = findArithmetic(*cast<Instruction>(value), extension))
        return form;
    MaybeForm form = find(value);
    if (!form ||
        !(isSafe || (boundsRuleOutWraps && form->isCompact()) || requireNoWrap(*form, isSigned)))
      return std::nullopt;
    form->base = builder.CreateIntCast(form->base, builder.getInt64Ty(), isSigned);
    return form;
  }

  bool requireNoWrap(const Form &form, bool isSigned) {
    if (form.isUniform())
      return true;
    if (!form.isCompact())
      return false;
    require(builder.CreateICmp(isSigned ? CmpInst::ICMP_SLT : CmpInst::ICMP_ULT,
                               plus(form.base, form.lowest()), plus(form.base, form.highest())));
    return true;
  }

  MaybeForm findVarying(Instruction &instruction) {
    if (auto *address = dyn_cast<GetElementPtrInst>(&instruction))
      return findAddress(*address);
    const SaveAndRestore inSum(boundsRuleOutWraps,
                               boundsRuleOutWraps && keepsDistances(instruction));
    if (auto *select = dyn_cast<SelectInst>(&instruction))
      return findChoice(*select);
    if (auto *extreme = dyn_cast<MinMaxIntrinsic>(&instruction))
      return findClamped(*extreme);
    if (isa<CastInst, FreezeInst>(instruction))
      return findCast(instruction);
    if (!instruction.isBinaryOp())
      return std::nullopt;
    if (MaybeForm form = findArithmetic(instruction, Extension::None))
      return form;
    if (is_contained({Instruction::Xor, Instruction::Or}, instruction.getOpcode()))
      return findFlipped(cast<BinaryOperator>(instruction));
    return findDivided(cast<BinaryOperator>(instruction));
  }

  MaybeForm findArithmetic(Instruction &instruction, Extension extension) {
    if (!instruction.isBinaryOp() || instruction.isIntDivRem())
      return std::nullopt;
    const MaybeForm left = find(instruction.getOperand(0), extension);
    const MaybeForm right = left ? find(instruction.getOperand(1), extension) : std::nullopt;
    if (!left || !right)
      return std::nullopt;
    const auto opcode = cast<BinaryOperator>(instruction).getOpcode();
    const auto *constant = dyn_cast<ConstantInt>(instruction.getOperand(1));
    const auto base = [&] { return builder.CreateBinOp(opcode, left->base, right->base); };
    if (opcode == Instruction::Add || opcode == Instruction::Sub)
      return combine(base(), *left, *right, opcode == Instruction::Add ? 1 : UINT64_MAX);
    if (constant && (opcode == Instruction::Mul || opcode == Instruction::Shl)) {
      const uint64_t factor = cast<ConstantInt>(right->base)->getZExtValue();
      return combine(base(), uniform(nullptr), *left,
                     opcode == Instruction::Mul ? factor : uint64_t{1} << (factor % 64));
    }
    // In a run with no active lane, a shift's count may be out of range.
    return left->isUniform() && right->isUniform()
               ? MaybeForm(uniform(builder.CreateFreeze(base())))
               : std::nullopt;
  }

  MaybeForm findCast(Instruction &cast) {
    Value *source = cast.getOperand(0);
    MaybeForm form;
    if (isa<SExtInst, ZExtInst>(cast))
      form = find(source, isa<SExtInst>(cast) || cast.hasNonNeg() ? Extension::Signed
                                                                  : Extension::Unsigned);
    else if (!isa<IntToPtrInst>(cast) || source->getType()->isIntegerTy(64))
      form = find(source);
    if (!form)
      return std::nullopt;
    const auto opcode = CastInst::getCastOpcode(form->base, false, cast.getType(), false);
    return combine(builder.CreateCast(opcode, form->base, cast.getType()), *form, *form, 0);
  }

  MaybeForm findAddress(GetElementPtrInst &address) {
    MaybeForm form = find(address.getPointerOperand());
    const DataLayout &layout = address.getDataLayout();
    for (auto step = gep_type_begin(address); form && step != gep_type_end(address); ++step) {
      if (StructType *structure = step.getStructTypeOrNull()) {
        const uint64_t field = cast<ConstantInt>(step.getOperand())->getZExtValue();
        form->base =
            plus(form->base,
                 static_cast<int64_t>(layout.getStructLayout(structure)->getElementOffset(field)));
        continue;
      }
      const MaybeForm index = find(step.getOperand(), Extension::Signed);
      if (!index)
        return std::nullopt;
      const uint64_t stride = step.getSequentialElementStride(layout);
      Value *bytes = builder.CreateMul(index->base, builder.getInt64(stride));
      form = combine(builder.CreatePtrAdd(form->base, bytes), *form, *index, stride);
    }
    return form;
  }

  /// Takes the bits that are set or flipped to lie above those in which lanes differ.
  MaybeForm findFlipped(BinaryOperator &operation) {
    MaybeForm index = find(operation.getOperand(0));
    MaybeForm bits = find(operation.getOperand(1));
    if (index && index->isUniform())
      std::swap(index, bits);
    if (!index || !bits || !bits->isUniform() || isa<Constant>(bits->base) || !index->isCompact())
      return std::nullopt;
    const uint64_t low = std::bit_ceil<uint64_t>(index->highest() - index->lowest() + 1) - 1;
    Value *differing =
        builder.CreateXor(plus(index->base, index->lowest()), plus(index->base, index->highest()));
    require(builder.CreateICmpULE(differing, ConstantInt::get(differing->getType(), low)));
    require(builder.CreateIsNull(builder.CreateAnd(bits->base, low)));
    index->base = builder.CreateBinOp(operation.getOpcode(), index->base, bits->base);
    return index;
  }

  /// The divisor of a division or remainder in any spelling; null if this is neither.
  Value *divisorOf(BinaryOperator &operation) {
    using namespace PatternMatch;
    Value *right = operation.getOperand(1);
    const MaybeForm form = find(right);
    if (!form || !form->isUniform())
      return nullptr;
    if (operation.isIntDivRem())
      return form->base;
    Value *one = ConstantInt::get(right->getType(), 1);
    if (match(&operation, m_Shr(m_Value(), m_Value())))
      return builder.CreateFreeze(builder.CreateShl(one, form->base));
    if (operation.getOpcode() != Instruction::And ||
        (isa<Constant>(right) && !match(right, m_LowBitMask())))
      return nullptr;
    Value *divisor = builder.CreateAdd(form->base, one);
    require(builder.CreateIsNull(builder.CreateAnd(divisor, form->base)));
    return divisor;
  }

  /// Takes all lanes to have one quotient, as when a flat index is split into row and column.
  MaybeForm findDivided(BinaryOperator &operation) {
    const MaybeForm dividend = find(operation.getOperand(0));
    Value *divisor = dividend && dividend->isCompact() ? divisorOf(operation) : nullptr;
    if (!divisor)
      return std::nullopt;
    const int64_t span = dividend->highest() - dividend->lowest();
    if (const auto *constant = dyn_cast<ConstantInt>(divisor);
        constant && constant->getSExtValue() <= span)
      return std::nullopt;
    Value *least = plus(dividend->base, dividend->lowest());
    Value *one = ConstantInt::get(divisor->getType(), 1);
    require(builder.CreateIsNotNeg(builder.CreateOr(least, plus(least, span))));
    require(builder.CreateICmpSGE(divisor, one));
    if (!isa<Constant>(divisor))
      divisor = builder.CreateBinaryIntrinsic(Intrinsic::smax, builder.CreateFreeze(divisor), one);
    Value *remainder = builder.CreateURem(least, divisor);
    require(builder.CreateICmpULT(plus(remainder, span), divisor));
    if (is_contained({Instruction::URem, Instruction::SRem, Instruction::And},
                     operation.getOpcode()))
      return Form{plus(remainder, -dividend->lowest()), dividend->offsets};
    return uniform(builder.CreateUDiv(least, divisor));
  }

  /// Takes no lane to be clamped.
  MaybeForm findClamped(MinMaxIntrinsic &extreme) {
    MaybeForm index = find(extreme.getLHS());
    MaybeForm bound = find(extreme.getRHS());
    if (!index || !bound)
      return std::nullopt;
    if (index->isUniform())
      std::swap(index, bound);
    const auto clamp = [&](Value *value) {
      return builder.CreateBinaryIntrinsic(extreme.getIntrinsicID(), value, bound->base);
    };
    if (!bound->isUniform() || !requireNoWrap(*index, extreme.isSigned()))
      return std::nullopt;
    if (index->isUniform())
      return uniform(clamp(index->base));
    const bool isMinimum = ICmpInst::isLT(extreme.getPredicate());
    Value *nearest = plus(index->base, isMinimum ? index->highest() : index->lowest());
    require(builder.CreateICmpEQ(clamp(nearest), nearest));
    return index;
  }

  /// Whether no active lane of the run has the condition equal to `value`.
  Value *noneHas(Value *condition, bool value) const {
    if (gang.isUniform(condition))
      return builder.CreateICmpNE(gang.base(condition), builder.getInt1(value));
    Value *lanes = gang.lanes(condition);
    Value *found = gang.restrict(gang.mask, value ? lanes : builder.CreateNot(lanes));
    return builder.CreateNot(
        gang.any(builder.CreateShuffleVector(found, createSequentialMask(first, count, 0))));
  }

  static bool testsEquality(const SelectInst &select) {
    const auto *test = dyn_cast<ICmpInst>(select.getCondition());
    return test && test->getPredicate() == CmpInst::ICMP_EQ;
  }

  /// Takes all lanes to choose alike: not a special case, and else the side on which they differ.
  MaybeForm findChoice(SelectInst &select) {
    const MaybeForm yes = find(select.getTrueValue());
    const MaybeForm no = find(select.getFalseValue());
    if (!yes || !no)
      return std::nullopt;
    Value *allYes = noneHas(select.getCondition(), false);
    Value *allNo = noneHas(select.getCondition(), true);
    if (yes->offsets == no->offsets) {
      require(builder.CreateOr(allYes, allNo));
      return Form{builder.CreateSelect(allYes, yes->base, no->base), yes->offsets};
    }
    const bool takesYes = !testsEquality(select) && (no->isUniform() || !yes->isUniform());
    require(takesYes ? allYes : allNo);
    return takesYes ? yes : no;
  }

  const Gang &gang;
  IRBuilderBase &builder;
  const unsigned first;
  const unsigned count;
  Value *&holds;
  /// Whether a wrap of the 32-bit value at hand would put an active lane out of bounds.
  bool boundsRuleOutWraps;
  std::map<std::tuple<Value *, Extension, bool>, MaybeForm> forms;
  unsigned depth = 0;
};

std::optional<AddressPlan> planWithRunsOf(const Gang &gang, Value *pointer, unsigned count) {
  const bool isBounded = gang.allOn() && isInSmallObject(gang.kernel, pointer);
  AddressPlan plan{.holds = gang.builder.getTrue()};
  for (unsigned first = 0; first < gang.width; first += count) {
    MaybeForm form = FormFinder(gang, first, count, plan.holds, isBounded).find(pointer);
    if (!form)
      return std::nullopt;
    plan.runs.push_back({first, form->base, std::move(form->offsets)});
  }
  // The test covers both sides of a choice, and the side not taken may be poison.
  if (!isa<Constant>(plan.holds))
    plan.holds = gang.builder.CreateFreeze(plan.holds);
  return plan;
}

} // namespace

std::optional<AddressPlan> planAddress(const Gang &gang, Value *pointer) {
  for (unsigned count = gang.width; count >= shortestRun; count /= 2)
    if (std::optional<AddressPlan> plan = planWithRunsOf(gang, pointer, count))
      return plan;
  return std::nullopt;
}

} // namespace crosslane
