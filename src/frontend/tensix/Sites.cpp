#include "compiler/TensixAbi.h"
#include "frontend/tensix/Passes.h"

using namespace llvm;

namespace crosslane::tensix {

void markSites(Unit &unit) {
  Module &module = unit.module;
  IRBuilder<> builder(module.getContext());
  StringMap<Constant *> texts;
  const auto text = [&](StringRef characters) {
    Constant *&known = texts[characters];
    return known ? known : known = builder.CreateGlobalString(characters, "", 0, &module);
  };
  SmallVector<CallInst *> calls;
  SmallVector<Constant *> sites;
  for (Function &function : module)
    for (Instruction &instruction : instructions(function)) {
      auto *call = dyn_cast<CallInst>(&instruction);
      if (!call || !call->getCalledOperand()->getName().starts_with(callPrefix))
        continue;
      const DILocation *place = call->getDebugLoc();
      calls.push_back(call);
      sites.push_back(
          ConstantStruct::getAnon({text(place ? place->getFilename() : unit.job.path),
                                   text(place ? place->getDirectory() : ""),
                                   text(place ? place->getScope()->getSubprogram()->getName() : ""),
                                   text(call->getCalledOperand()->getName()),
                                   builder.getInt32(place ? place->getLine() : 0),
                                   builder.getInt32(place ? place->getColumn() : 0)}));
    }

  const auto define = [&](const char *name, Constant *value) {
    auto *variable = new GlobalVariable(module, value->getType(), true,
                                        GlobalValue::ExternalLinkage, value, name);
    variable->setDSOLocal(true);
    return variable;
  };
  auto *type =
      ArrayType::get(sites.empty() ? builder.getPtrTy() : sites.front()->getType(), sites.size());
  GlobalVariable *table = define(sitesSymbol, ConstantArray::get(type, sites));
  define(siteCountSymbol, builder.getInt32(sites.size()));
  static_assert(offsetof(Context, site) == 0);
  for (const auto [index, call] : enumerate(calls)) {
    builder.SetInsertPoint(call);
    builder.CreateStore(builder.CreateConstInBoundsGEP2_64(type, table, 0, index),
                        builder.CreateIntToPtr(alignedBase(builder, areaBytes), builder.getPtrTy()),
                        /*isVolatile=*/true);
  }
}

} // namespace crosslane::tensix
