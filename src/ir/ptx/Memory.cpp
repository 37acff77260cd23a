// Loads, stores, atomics, fences, and the asynchronous copies and barriers that live in memory.
#include "ir/ptx/Instructions.h"

#include <llvm/Transforms/Utils/BasicBlockUtils.h>

using namespace llvm;

namespace crosslane::ptx {
namespace {

using enum AtomicOrdering;

SyncScope::ID takeScope(Site &site, StringRef otherwise) {
  StringRef scope = site.takeOneOf("cta cluster gpu gl sys");
  if (scope.empty())
    scope = otherwise;
  return site.getContext().getOrInsertSyncScopeID(scope == "cta"   ? "block"
                                                  : scope == "sys" ? ""
                                                                   : "device");
}

/// One that is not among the choices is left over, and so refused.
AtomicOrdering takeOrdering(Site &site, StringRef choices, AtomicOrdering otherwise) {
  constexpr std::pair<StringLiteral, AtomicOrdering> orderings[] = {
      {"relaxed", Monotonic},      {"acquire", Acquire},           {"release", Release},
      {"acq_rel", AcquireRelease}, {"sc", SequentiallyConsistent}, {"weak", NotAtomic}};
  const StringRef chosen = site.takeOneOf(choices);
  for (const auto &[name, ordering] : orderings)
    if (name == chosen)
      return ordering;
  return otherwise;
}

void takeCacheHints(Site &site) {
  site.takeOneOf("ca cg cs lu cv wb wt");
  site.takeAllLike("L1::");
  site.takeAllLike("L2::");
  site.take("nc");
}

/// A load or a store. One that other threads race with moves its whole vector at once, since
/// programs keep a flag and its value so.
struct Transfer {
  Transfer(Site &site, size_t registers, size_t address, StringRef orderings)
      : elements(site.elementsOf(registers)), type(site.takeType()),
        pointer(site.address(address, site.takeSpace())),
        ordering(takeOrdering(site, orderings, NotAtomic)), scope(takeScope(site, "sys")),
        // The others pass by a GPU's first cache, so older programs talk through them.
        isVolatile(!site.takeOneOf("volatile mmio cv cg wt").empty()) {
    takeCacheHints(site);
    site.takeOneOf("v2 v4 v8");
    const unsigned bits = type.totalBits() * elements.size();
    if (isVolatile && bits == 128)
      ordering = Monotonic;
    pieceBits = ordering != NotAtomic || (isVolatile && bits <= 64) ? bits : type.totalBits();
    if (type.totalBits() < 8 || !isPowerOf2_32(bits) || pieceBits > 128)
      site.refuse("that type");
    alignment = Align(bits / 8);
  }

  template <typename Access> Access *mark(Access *access, uint64_t offset) const {
    access->setAlignment(commonAlignment(alignment, offset));
    access->setVolatile(isVolatile);
    if (ordering != NotAtomic)
      access->setAtomic(ordering, scope);
    return access;
  }

  [[nodiscard]] unsigned perPiece() const { return pieceBits / type.totalBits(); }

  ArrayRef<Operand> elements;
  DataType type;
  Value *pointer;
  AtomicOrdering ordering;
  SyncScope::ID scope;
  bool isVolatile;
  unsigned pieceBits = 0;
  Align alignment;
};

void load(Site &site) {
  const Transfer transfer(site, 0, 1, "weak relaxed acquire sc");
  const unsigned bits = transfer.type.totalBits();
  Value *piece = nullptr;
  for (const auto &[index, target] : enumerate(transfer.elements)) {
    const uint64_t offset = index * bits / 8;
    if (index % transfer.perPiece() == 0)
      piece =
          transfer.mark(site.CreateLoad(site.getIntNTy(transfer.pieceBits),
                                        site.CreatePtrAdd(transfer.pointer, site.getInt64(offset))),
                        offset);
    site.write(target, site.field(piece, index % transfer.perPiece(), bits),
               transfer.type.isSigned());
  }
}

void store(Site &site) {
  const Transfer transfer(site, 1, 0, "weak relaxed release sc");
  SmallVector<Value *> values;
  for (const Operand &source : transfer.elements)
    values.push_back(site.read(source, transfer.type));
  for (size_t first = 0; first < values.size(); first += transfer.perPiece()) {
    const uint64_t offset = first * transfer.type.totalBits() / 8;
    transfer.mark(site.CreateStore(site.join(ArrayRef(values).slice(first, transfer.perPiece())),
                                   site.CreatePtrAdd(transfer.pointer, site.getInt64(offset))),
                  offset);
  }
}

AtomicRMWInst::BinOp takeUpdate(Site &site, DataType type) {
  using enum AtomicRMWInst::BinOp;
  const std::pair<StringLiteral, AtomicRMWInst::BinOp> updates[] = {
      {"exch", Xchg},
      {"add", type.isReal() ? FAdd : Add},
      {"min", type.isReal()     ? FMin
              : type.isSigned() ? Min
                                : UMin},
      {"max", type.isReal()     ? FMax
              : type.isSigned() ? Max
                                : UMax},
      {"and", And},
      {"or", Or},
      {"xor", Xor},
      {"inc", UIncWrap},
      {"dec", UDecWrap}};
  for (const auto &[name, update] : updates)
    if (site.take(name))
      return update;
  site.refuse("no operation");
}

void update(Site &site) {
  const size_t first = site.statement.name == "atom" ? 1 : 0;
  const DataType type = site.takeType();
  Value *pointer = site.address(first, site.takeSpace());
  const AtomicOrdering ordering =
      takeOrdering(site, "relaxed acquire release acq_rel sc", Monotonic);
  const SyncScope::ID scope = takeScope(site, "gpu");
  takeCacheHints(site);
  site.take("noftz");
  if (type.kind == DataType::Brain)
    site.refuse("that type");
  Value *operand = site.read(first + 1, type);
  SmallVector<Value *> old;
  if (site.take("cas")) {
    old.push_back(site.CreateExtractValue(
        site.CreateAtomicCmpXchg(pointer, operand, site.read(first + 2, type), {}, ordering,
                                 AtomicCmpXchgInst::getStrongestFailureOrdering(ordering), scope),
        0));
  } else {
    const AtomicRMWInst::BinOp operation = takeUpdate(site, type);
    Type *integer = site.getIntNTy(type.bits);
    Type *real =
        type.bits == 16 ? site.getHalfTy() : site.toReal(UndefValue::get(integer), type)->getType();
    for (unsigned index = 0; index < type.elements; ++index)
      old.push_back(site.CreateBitCast(
          site.CreateAtomicRMW(operation, site.CreateConstGEP1_32(integer, pointer, index),
                               site.CreateBitCast(site.field(operand, index, type.bits),
                                                  type.isReal() ? real : integer),
                               {}, ordering, scope),
          integer));
  }
  if (first != 0)
    site.write(0, site.join(old));
}

void fence(Site &site) {
  const bool isOld = site.statement.name == "membar";
  site.CreateFence(takeOrdering(site, "acquire release acq_rel sc",
                                isOld ? SequentiallyConsistent : AcquireRelease),
                   takeScope(site, "sys"));
}

// A barrier object's word: the arrivals that are awaited, from bit 0; those of a whole phase, from
// bit 32; and the phase's parity, in the top bit.
constexpr uint64_t expectedShift = 32;
constexpr uint64_t countMask = (1U << 20) - 1;

Value *addToBarrier(Site &site, Value *barrier, Value *term) {
  return site.CreateAtomicRMW(AtomicRMWInst::Add, barrier, term, {}, AcquireRelease,
                              site.getContext().getOrInsertSyncScopeID("block"));
}

/// Gives the word as it was.
Value *arrive(Site &site, Value *barrier, Value *count, bool drops) {
  Value *dropped = drops ? site.CreateShl(count, expectedShift) : site.getInt64(0);
  Value *old = addToBarrier(site, barrier, site.CreateNeg(site.CreateAdd(count, dropped)));
  Value *expected =
      site.CreateAnd(site.CreateLShr(site.CreateSub(old, dropped), expectedShift), countMask);
  Instruction *next = &*site.GetInsertPoint();
  site.SetInsertPoint(SplitBlockAndInsertIfThen(
      site.CreateICmpEQ(site.CreateAnd(old, countMask), count), next->getIterator(), false));
  addToBarrier(site, barrier, site.CreateOr(expected, uint64_t{1} << 63));
  site.SetInsertPoint(next);
  return old;
}

void useBarrier(Site &site) {
  site.takeType();
  const AddressSpace space = site.takeSpace();
  const SyncScope::ID scope = takeScope(site, "cta");
  site.takeOneOf("relaxed acquire release acq_rel");
  const auto count = [&](size_t index) {
    return site.CreateZExt(site.read(index), site.getInt64Ty());
  };
  constexpr DataType state{DataType::Bits, 64};
  if (site.take("init")) {
    site.CreateStore(site.CreateOr(site.CreateShl(count(1), expectedShift), count(1)),
                     site.address(0, space));
  } else if (site.take("inval")) {
    site.CreateStore(site.getInt64(0), site.address(0, space));
  } else if (site.take("pending_count")) {
    site.write(0, site.CreateAnd(site.read(1, state), countMask));
  } else if (!site.takeOneOf("test_wait try_wait").empty()) {
    LoadInst *now = site.CreateAlignedLoad(site.getInt64Ty(), site.address(1, space), Align(8));
    now->setAtomic(Acquire, scope);
    Value *awaited = site.take("parity") ? site.field(site.read(2), 0, 1)
                                         : site.CreateIsNeg(site.read(2, state));
    site.write(0, site.CreateICmpNE(site.CreateIsNeg(now), awaited));
  } else if (const StringRef kind = site.takeOneOf("arrive arrive_drop"); !kind.empty()) {
    site.take("noComplete");
    Value *old = arrive(site, site.address(1, space),
                        site.count() > 2 ? count(2) : site.getInt64(1), kind == "arrive_drop");
    site.write(0, old);
  }
}

/// Each copy is made at once, so there is never one to wait for.
void copyAsynchronously(Site &site) {
  if (!site.take("async") || site.take("bulk"))
    site.refuse("bulk copies");
  if (!site.takeOneOf("commit_group wait_group wait_all").empty())
    return;
  const AddressSpace space = site.takeSpace();
  if (site.take("mbarrier") && site.take("arrive")) {
    site.takeType();
    if (site.take("noinc"))
      arrive(site, site.address(0, space), site.getInt64(1), /*drops=*/false);
    return;
  }
  Value *to = site.address(0, space);
  Value *from = site.address(1, site.takeSpace());
  const size_t operands = site.count() - (site.take("L2::cache_hint") ? 1 : 0);
  takeCacheHints(site);
  const auto *size = dyn_cast<ConstantInt>(site.read(2));
  if (!size || !is_contained({4, 8, 16}, size->getZExtValue()))
    site.refuse("a size other than 4, 8 or 16");
  const uint64_t bytes = size->getZExtValue();
  if (operands > 3) {
    // The rest is filled with zeros.
    Value *given = site.read(3);
    if (const auto *flag = dyn_cast<SExtInst>(given); flag && flag->getSrcTy()->isIntegerTy(1))
      given = site.CreateAnd(site.CreateNot(given), bytes);
    Instruction *whole = nullptr;
    Instruction *part = nullptr;
    SplitBlockAndInsertIfThenElse(site.CreateICmpEQ(given, site.getInt32(bytes)),
                                  site.GetInsertPoint(), &whole, &part);
    site.SetInsertPoint(part);
    site.CreateMemSet(to, site.getInt8(0), bytes, Align(bytes));
    site.CreateMemCpy(to, Align(), from, Align(), site.CreateZExt(given, site.getInt64Ty()));
    site.SetInsertPoint(whole);
  }
  site.CreateMemCpy(to, Align(bytes), from, Align(bytes), bytes);
}

/// These only tune a GPU's caches.
void hint(Site &site) {
  site.takeAllLike("");
  if (site.statement.name == "createpolicy")
    site.write(0, site.getInt64(0));
}

constexpr InstructionRow rows[] = {
    {"ld ldu", load, PTX_NUMBERS "b128"},
    {"st", store, PTX_NUMBERS "b128"},
    {"atom red", update, PTX_INTEGERS PTX_REALS},
    {"membar fence", fence},
    {"mbarrier", useBarrier, "b64"},
    {"cp", copyAsynchronously, "b64"},
    {"prefetch prefetchu applypriority discard createpolicy", hint, "b64"},
};

} // namespace

InstructionTable memoryInstructions() { return rows; }

} // namespace crosslane::ptx
