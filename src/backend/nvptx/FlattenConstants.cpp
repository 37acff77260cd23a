#include "backend/nvptx/Passes.h"
#include "ir/Operations.h"

#include <llvm/IR/DebugInfo.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/Transforms/Utils/ValueMapper.h>

using namespace llvm;

namespace crosslane::ptx {
namespace {

/// Puts a generic pointer wherever a type has one to constant memory.
class GenericPointers final : public ValueMapTypeRemapper {
public:
  Type *remapType(Type *type) override {
    if (type->isPointerTy() && type->getPointerAddressSpace() == ConstantSpace)
      return PointerType::getUnqual(type->getContext());
    SmallVector<Type *> parts;
    for (Type *part : type->subtypes())
      parts.push_back(remapType(part));
    if (equal(parts, type->subtypes()))
      return type;
    if (auto *function = dyn_cast<FunctionType>(type))
      return FunctionType::get(parts.front(), ArrayRef(parts).drop_front(), function->isVarArg());
    if (auto *structure = dyn_cast<StructType>(type))
      return StructType::get(type->getContext(), parts, structure->isPacked());
    if (auto *vector = dyn_cast<VectorType>(type))
      return VectorType::get(parts.front(), vector);
    return ArrayType::get(parts.front(), type->getArrayNumElements());
  }
};

class Flattener {
public:
  explicit Flattener(Module &module) : module(module) {}

  void run(const std::vector<UnitSignature> &units) {
    for (const UnitSignature &unit : units)
      for (const GlobalSignature &global : unit.globals)
        if (GlobalVariable *variable = module.getNamedGlobal(global.name);
            variable && variable->isExternallyInitialized())
          staying.insert(variable);
    for (GlobalVariable *variable : to_vector(make_pointer_range(module.globals())))
      remake(*variable);
    for (Function *function : to_vector(make_pointer_range(module.functions())))
      remake(*function);
    for (const auto &[old, made] : replaced)
      if (auto *variable = dyn_cast<GlobalVariable>(old); variable && variable->hasInitializer())
        cast<GlobalVariable>(made)->setInitializer(mapper.mapConstant(*variable->getInitializer()));
    for (Function &function : module)
      rewrite(function);
    for (const auto &[old, made] : replaced) {
      old->replaceAllUsesWith(PoisonValue::get(old->getType()));
      old->eraseFromParent();
    }
    for (Function &function : make_early_inc_range(module))
      if (const std::optional<Function *> renamed =
              Intrinsic::remangleIntrinsicFunction(&function)) {
        function.replaceAllUsesWith(*renamed);
        function.eraseFromParent();
      }
  }

private:
  /// Constant folding has no cast from a space to itself, so casts are mapped before it sees them.
  class Casts final : public ValueMaterializer {
  public:
    explicit Casts(Flattener &owner) : owner(owner) {}

    Value *materialize(Value *value) override {
      auto *cast = dyn_cast<ConstantExpr>(value);
      if (!cast || cast->getOpcode() != Instruction::AddrSpaceCast)
        return nullptr;
      ValueMapper inner(owner.values, RF_IgnoreMissingLocals, &owner.types, this);
      return ConstantExpr::getPointerCast(inner.mapConstant(*cast->getOperand(0)),
                                          owner.types.remapType(cast->getType()));
    }

  private:
    Flattener &owner;
  };

  void remake(GlobalVariable &old) {
    const unsigned space = old.getAddressSpace();
    const bool moves = space == GenericSpace || (space == ConstantSpace && !staying.contains(&old));
    auto *made = new GlobalVariable(module, types.remapType(old.getValueType()), old.isConstant(),
                                    old.getLinkage(), nullptr, "", nullptr,
                                    GlobalValue::NotThreadLocal, moves ? GlobalSpace : space);
    made->copyAttributesFrom(&old);
    made->takeName(&old);
    // Programs read their arrays through wider types.
    made->setAlignment(
        std::max(old.getAlign().valueOrOne(),
                 Align(space == SharedSpace && !old.getValueType()->isAggregateType() ? 1 : 16)));
    values[&old] = ConstantExpr::getPointerCast(made, types.remapType(old.getType()));
    replaced.emplace_back(&old, made);
  }

  void remake(Function &old) {
    auto *type = cast<FunctionType>(types.remapType(old.getFunctionType()));
    if (type == old.getFunctionType())
      return;
    Function *made = Function::Create(type, old.getLinkage(), "", module);
    made->copyAttributesFrom(&old);
    // An intrinsic is only known for one when its name is set.
    const std::string name = old.getName().str();
    old.setName("");
    made->setName(name);
    made->splice(made->begin(), &old);
    for (auto [before, after] : zip(old.args(), made->args())) {
      values[&before] = &after;
      if (old.getCallingConv() == CallingConv::PTX_Kernel && before.getType() != after.getType() &&
          after.getType()->isPointerTy()) {
        after.addAttr(Attribute::NoAlias);
        after.addAttr(Attribute::ReadOnly);
      }
    }
    values[&old] = made;
    replaced.emplace_back(&old, made);
  }

  void rewrite(Function &function) {
    for (Instruction &instruction : instructions(function))
      mapper.remapInstruction(instruction);
    for (Instruction &cast : make_early_inc_range(instructions(function)))
      if (isa<AddrSpaceCastInst>(cast) && cast.getType() == cast.getOperand(0)->getType()) {
        cast.replaceAllUsesWith(cast.getOperand(0));
        cast.eraseFromParent();
      }
  }

  Module &module;
  SmallPtrSet<GlobalValue *, 8> staying;
  GenericPointers types;
  ValueToValueMapTy values;
  Casts casts{*this};
  ValueMapper mapper{values, RF_IgnoreMissingLocals | RF_ReuseAndMutateDistinctMDs, &types, &casts};
  SmallVector<std::pair<GlobalObject *, GlobalObject *>> replaced;
};

} // namespace

void flattenConstants(Program &program) {
  StripDebugInfo(program.module);
  for (Function &function : program.module)
    if (function.getIntrinsicID() == Intrinsic::invariant_start)
      for (User *call : make_early_inc_range(function.users()))
        if (call->use_empty())
          cast<Instruction>(call)->eraseFromParent();
  Flattener(program.module).run(program.units);
}

} // namespace crosslane::ptx
