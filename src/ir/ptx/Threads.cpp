// What threads do together, and what a thread knows of itself.
#include "ir/ptx/Instructions.h"

#include <llvm/IR/Module.h>

using namespace llvm;

namespace crosslane::ptx {
namespace {

constexpr unsigned warpSize = 32;

/// The old forms have no mask, and act on the lanes that reach them together.
Value *takeMembers(Site &site) {
  return site.take("sync") ? site.CreateZExt(site.read(site.count() - 1), site.getInt64Ty())
                           : site.call(Op::WarpActive);
}

Value *ballot(Site &site, Value *members, Value *vote) {
  return site.field(site.call(Op::WarpBallot, {members, site.CreateZExt(vote, site.getInt32Ty())}),
                    0, warpSize);
}

void writeWithFlag(Site &site, Value *value, Value *flag) {
  const Operand &target = site.operand(0);
  if (target.kind != Operand::Kind::Pair)
    return site.write(target, value);
  site.write(target.parts[0], value);
  site.write(target.parts[1], flag);
}

void shuffle(Site &site) {
  site.takeType();
  const StringRef mode = site.takeOneOf("up down bfly idx");
  Value *self = site.lane();
  Value *operand = site.CreateAnd(site.read(2), warpSize - 1);
  Value *segment = site.CreateAnd(site.CreateLShr(site.read(3), 8), warpSize - 1);
  const auto inSegment = [&](Value *lane) {
    return site.CreateOr(site.CreateAnd(self, segment),
                         site.CreateAnd(lane, site.CreateXor(segment, warpSize - 1)));
  };
  Value *bound = inSegment(site.read(3));
  Value *source = mode == "up"     ? site.CreateSub(self, operand)
                  : mode == "down" ? site.CreateAdd(self, operand)
                  : mode == "bfly" ? site.CreateXor(self, operand)
                                   : inSegment(operand);
  Value *isValid =
      mode == "up" ? site.CreateICmpSGE(source, bound) : site.CreateICmpSLE(source, bound);
  writeWithFlag(
      site, site.shuffle(site.read(1), site.CreateSelect(isValid, source, self), takeMembers(site)),
      isValid);
}

void vote(Site &site) {
  site.takeType();
  const StringRef mode = site.takeOneOf("ballot any all uni");
  Value *members = takeMembers(site);
  Value *own = site.read(1, predicate);
  const auto none = [&](Value *which) { return site.CreateIsNull(ballot(site, members, which)); };
  if (mode == "ballot" || mode == "any")
    return site.write(0, mode == "any" ? site.CreateNot(none(own)) : ballot(site, members, own));
  Value *all = none(site.CreateNot(own));
  site.write(0, mode == "all" ? all : site.CreateOr(all, none(own)));
}

/// Folds in the value of each lane that takes part.
Value *foldLanes(Site &site, Value *members, Value *own, Value *start,
                 function_ref<Value *(Value *sofar, Value *value, unsigned lane)> step) {
  Value *live = ballot(site, members, site.getTrue());
  for (unsigned lane = 0; lane < warpSize; ++lane)
    start = site.CreateSelect(site.field(live, lane, 1),
                              step(start, site.shuffle(own, site.getInt32(lane), members), lane),
                              start);
  return start;
}

void match(Site &site) {
  Value *own = site.read(1, site.takeType());
  Value *members = takeMembers(site);
  Value *peers = foldLanes(
      site, members, own, site.getInt32(0), [&](Value *sofar, Value *value, unsigned lane) {
        return site.CreateOr(
            sofar,
            site.CreateShl(site.CreateZExt(site.CreateICmpEQ(value, own), sofar->getType()), lane));
      });
  if (site.takeOneOf("any all") == "any")
    return site.write(0, peers);
  Value *agree = site.CreateICmpEQ(peers, ballot(site, members, site.getTrue()));
  writeWithFlag(site, site.CreateSelect(agree, peers, site.getInt32(0)), agree);
}

void reduce(Site &site) {
  const DataType type = site.takeType();
  const StringRef mode = site.takeOneOf("add min max and or xor");
  Value *own = site.read(1);
  Value *start = mode == "add" || mode == "xor" ? site.getInt32(0) : own;
  site.write(0, foldLanes(site, takeMembers(site), own, start,
                          [&](Value *sofar, Value *value, unsigned /*lane*/) {
                            return mode == "add"   ? site.CreateAdd(sofar, value)
                                   : mode == "min" ? site.minimum(sofar, value, type.isSigned())
                                   : mode == "max" ? site.maximum(sofar, value, type.isSigned())
                                   : mode == "and" ? site.CreateAnd(sofar, value)
                                   : mode == "or"  ? site.CreateOr(sofar, value)
                                                   : site.CreateXor(sofar, value);
                          }));
}

/// Any of the numbered barriers will do, as long as the whole block meets there.
void barrier(Site &site) {
  if (site.take("warp")) {
    site.call(Op::WarpSync, takeMembers(site));
    return;
  }
  site.take("cta");
  site.take("aligned");
  const StringRef kind = site.takeOneOf("sync red");
  if (kind.empty() || site.count() != (kind == "sync" ? 1 : 3))
    site.refuse("a part of the block");
  if (kind == "sync") {
    site.call(Op::Barrier);
    return;
  }
  site.takeType();
  const StringRef mode = site.takeOneOf("popc and or");
  Value *own = site.read(2, predicate);
  Value *votes =
      site.call(Op::BarrierCount,
                site.CreateZExt(mode == "and" ? site.CreateNot(own) : own, site.getInt32Ty()));
  site.write(0, mode == "popc"  ? votes
                : mode == "and" ? site.CreateIsNull(votes)
                                : site.CreateIsNotNull(votes));
}

constexpr InstructionRow rows[] = {
    {"shfl", shuffle, PTX_WORDS "f32"},
    {"vote", vote, PTX_WORDS "pred"},
    {"match", match, PTX_LONG_WORDS},
    {"redux", reduce, PTX_WORDS},
    {"bar barrier", barrier, PTX_WORDS "pred"},
    {"activemask",
     [](Site &site) {
       site.write(0, site.field(site.call(Op::WarpActive), 0, site.takeType().bits));
     },
     PTX_WORDS},
    {"nanosleep", [](Site &site) { site.call(Op::Sleep, site.read(0, site.takeType())); },
     PTX_WORDS},
    {"trap brkpt", [](Site &site) { site.call(Op::Trap); }},
    {"exit",
     [](Site &site) {
       site.CreateCall(site.module().getOrInsertFunction(exitFunction, site.getVoidTy()));
     }},
    // A kernel starts only when the one before it has ended.
    {"griddepcontrol", [](Site &site) { site.takeOneOf("wait launch_dependents"); }},
};

Value *coordinate(Site &site, Op op, unsigned dimension) {
  return site.call(op, site.getInt32(dimension));
}

Value *warpIndex(Site &site) {
  Value *linear = coordinate(site, Op::ThreadIndex, 2);
  for (const unsigned dimension : {1, 0})
    linear = site.CreateAdd(site.CreateMul(linear, coordinate(site, Op::BlockSize, dimension)),
                            coordinate(site, Op::ThreadIndex, dimension));
  return site.CreateUDiv(linear, site.getInt32(warpSize));
}

template <uint32_t bits, bool inverts> Value *laneMask(Site &site) {
  Value *mask = site.CreateShl(site.getInt32(bits), site.lane());
  return inverts ? site.CreateNot(mask) : mask;
}

Value *nanoseconds(Site &site) { return site.call(Op::Clock); }
Value *upperNanoseconds(Site &site) { return site.field(nanoseconds(site), 1, 32); }

constexpr std::pair<StringLiteral, Value *(*)(Site &)> specialRegisters[] = {
    {"WARP_SZ", [](Site &site) -> Value * { return site.getInt32(warpSize); }},
    {"%laneid", [](Site &site) { return site.lane(); }},
    {"%warpid", warpIndex},
    {"%lanemask_eq", laneMask<1, false>},
    {"%lanemask_ge", laneMask<~0U, false>},
    {"%lanemask_gt", laneMask<~1U, false>},
    {"%lanemask_lt", laneMask<~0U, true>},
    {"%lanemask_le", laneMask<~1U, true>},
    {"%clock", nanoseconds},
    {"%clock64", nanoseconds},
    {"%globaltimer", nanoseconds},
    {"%globaltimer_lo", nanoseconds},
    {"%clock_hi", upperNanoseconds},
    {"%globaltimer_hi", upperNanoseconds},
    // As on a GPU, blocks that run at once may have the same one.
    {"%smid",
     [](Site &site) {
       return site.CreateURem(coordinate(site, Op::BlockIndex, 0), site.call(Op::CoreCount));
     }},
    {"%nsmid", [](Site &site) { return site.call(Op::CoreCount); }},
    {"%dynamic_smem_size", [](Site &site) { return site.call(Op::DynamicSharedBytes); }},
};

constexpr std::pair<StringLiteral, Op> coordinates[] = {{"%tid", Op::ThreadIndex},
                                                        {"%ntid", Op::BlockSize},
                                                        {"%ctaid", Op::BlockIndex},
                                                        {"%nctaid", Op::GridSize}};

} // namespace

InstructionTable threadInstructions() { return rows; }

Value *readSpecialRegister(Site &site, const Operand &name) {
  for (const auto &[each, read] : specialRegisters)
    if (each == name.name)
      return read(site);
  for (const auto &[each, op] : coordinates)
    if (each == name.name && is_contained({"x", "y", "z"}, name.selector))
      return coordinate(site, op, name.selector.front() - 'x');
  return nullptr;
}

} // namespace crosslane::ptx
