#include "backend/instrument/Instrumenter.h"
#include "backend/instrument/Marks.h"
#include "backend/instrument/Passes.h"

using namespace llvm;

namespace crosslane {
namespace {

using watch::Event;

constexpr StringLiteral visibleMark = "crosslane.visible";

bool isPrivate(const Value *pointer) { return all_of(objectsOf(pointer), IsaPred<AllocaInst>); }

bool needsNoWatching(const Value *pointer) {
  const auto *variable = dyn_cast<AllocaInst>(pointer);
  return isInArgumentBuffer(pointer) || (variable && variable->hasMetadata(mark::unwatched));
}

} // namespace

bool isWatchedAccess(const Instruction &instruction) {
  return instruction.hasMetadata(visibleMark);
}

bool Instrumenter::watchAccess(Instruction &instruction) {
  if (auto *variable = dyn_cast<AllocaInst>(&instruction)) {
    watchVariable(*variable);
    return true;
  }
  if (auto *fence = dyn_cast<FenceInst>(&instruction)) {
    watchFence(*fence);
    return true;
  }
  const SmallVector<Access, 2> accesses = accessesOf(instruction);
  if (accesses.empty())
    return false;
  const Access &access = accesses.front();
  if (needsNoWatching(access.pointer))
    return true;
  use({access.pointer, accesses.back().pointer}, "is part of an address", instruction);
  auto *load = dyn_cast<LoadInst>(&instruction);
  if (auto *bulk = dyn_cast<MemIntrinsic>(&instruction))
    watchBulk(*bulk, accesses);
  else if (auto *store = dyn_cast<StoreInst>(&instruction); store && access.bytes <= 8)
    watchStore(*store, access);
  else if (load && !load->isAtomic() && (!load->isVolatile() || isPrivate(access.pointer)))
    watchLoad(*load, access);
  else
    watchAtomic(instruction, access);
  return true;
}

watch::Site Instrumenter::describe(Event event, const Instruction &instruction,
                                   const Access &access) {
  return {.event = event,
          .traits = roles.traitsOf(instruction),
          .bytes = static_cast<uint32_t>(access.bytes),
          .alignment = static_cast<uint32_t>(alignments->of(access).value()),
          .name = mark::nameOf(instruction),
          .elementBytes = elementBytesOf(access.pointer, instruction.getDataLayout())};
}

CallInst *Instrumenter::emitAccess(Op op, uint32_t site, Instruction &instruction,
                                   ArrayRef<Value *> rest) {
  const SmallVector<Access, 2> accesses = accessesOf(instruction);
  SmallVector<Value *> operands{accesses[0].pointer, provenance.of(accesses[0].pointer)};
  append_range(operands, rest);
  CallInst *event = emit(op, site, operands);
  if (isPrivate(accesses.front().pointer) && isPrivate(accesses.back().pointer))
    sites.table.sites[site].traits |= watch::trait::isPrivate;
  else
    mark::setFlag(*event, visibleMark);
  return event;
}

void Instrumenter::watchLoad(LoadInst &load, const Access &access) {
  const uint32_t site = loadSites[&load] = addSite(describe(Event::Load, load, access), load);
  CallInst *event = emitAccess(Op::WatchRead, site, load);
  taints.set(&load, {taintFrom(event)});
  if (load.getType()->isPointerTy())
    provenance.set(&load, provenanceFrom(event));
  replace(load, valueFrom(event, load.getType()));
}

void Instrumenter::watchStore(StoreInst &store, const Access &access) {
  watch::Site site = describe(Event::Store, store, access);
  site.partner = loadSites.lookup_or(roles.updatedBy(store), watch::none);
  Value *value = store.getValueOperand();
  emitAccess(Op::Watch, addSite(std::move(site), store), store,
             {value, taints.exact(taints.of(value).front()),
              value->getType()->isPointerTy() ? provenance.of(value) : builder.getInt64(0)});
  replace(store, nullptr);
}

/// The instruction stays, so that the engines see a wait and the hardware does the arithmetic.
void Instrumenter::watchAtomic(Instruction &atomic, const Access &access) {
  const unsigned position = isa<StoreInst>(atomic) ? 1 : 0;
  use(to_vector(drop_begin(atomic.operand_values())), "goes into an atomic operation", atomic);
  watch::Site site = describe(Event::Redirect, atomic, access);
  site.traits |= access.writes ? watch::trait::writes : 0;
  CallInst *redirection = emitAccess(Op::WatchRead, addSite(site, atomic), atomic);
  Value *target = valueFrom(redirection, builder.getPtrTy());

  moveAfter(atomic);
  Value *wrote = isa<AtomicCmpXchgInst>(atomic) ? builder.CreateExtractValue(&atomic, 1)
                                                : builder.getInt1(access.writes);
  site.event = Event::Atomic;
  const uint32_t index = loadSites[&atomic] = addSite(std::move(site), atomic);
  CallInst *event =
      emit(Op::WatchRead, index, {access.pointer, provenance.of(access.pointer), wrote});
  if (!isa<AtomicCmpXchgInst, StoreInst>(atomic))
    taints.set(&atomic, {taintFrom(event)});
  atomic.setOperand(position, target);
}

void Instrumenter::watchBulk(MemIntrinsic &bulk, ArrayRef<Access> accesses) {
  Value *bytes = bulk.getLength();
  use(bytes, "is a length", bulk);
  if (auto *fill = dyn_cast<MemSetInst>(&bulk)) {
    Value *value = fill->getValue();
    emitAccess(Op::Watch, addSite(describe(Event::Fill, bulk, accesses[0]), bulk), bulk,
               {bytes, value, taints.exact(taints.of(value).front())});
  } else {
    watch::Site reading = describe(Event::Origin, bulk, accesses[1]);
    reading.name.clear();
    watch::Site writing = describe(Event::Copy, bulk, accesses[0]);
    writing.partner = addSite(std::move(reading), bulk);
    emitAccess(Op::Watch, addSite(std::move(writing), bulk), bulk,
               {bytes, accesses[1].pointer, provenance.of(accesses[1].pointer)});
  }
  replace(bulk, nullptr);
}

void Instrumenter::watchFence(FenceInst &fence) {
  const SyncScope::ID scope = fence.getSyncScopeID();
  if (scope == SyncScope::SingleThread)
    return;
  const bool staysInBlock = scope == fence.getContext().getOrInsertSyncScopeID("block");
  emit(Op::Watch,
       addSite({.event = Event::Fence, .traits = staysInBlock ? watch::trait::staysInBlock : 0},
               fence));
}

void Instrumenter::watchVariable(AllocaInst &variable) {
  if (variable.hasMetadata(mark::unwatched))
    return;
  const DataLayout &layout = variable.getDataLayout();
  moveAfter(variable);
  Value *bytes =
      builder.CreateMul(builder.CreateZExt(variable.getArraySize(), builder.getInt64Ty()),
                        builder.getInt64(layout.getTypeAllocSize(variable.getAllocatedType())));
  const uint32_t object = mark::numberOf(variable, mark::object).value_or(watch::none);
  emit(Op::Watch, addSite({.event = Event::Reserve, .object = object}, variable),
       {&variable, bytes});
}

} // namespace crosslane
