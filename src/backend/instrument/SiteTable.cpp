#include "backend/instrument/SiteTable.h"

#include "backend/cpu/Access.h"
#include "backend/instrument/Marks.h"
#include "backend/instrument/Passes.h"
#include "ir/Operations.h"

using namespace llvm;

namespace crosslane {
namespace {

using Kind = watch::Object::Kind;

Kind kindOf(const GlobalVariable &variable) {
  if (isSharedVariable(&variable))
    return variable.isDeclaration() ? Kind::DynamicShared : Kind::Shared;
  return variable.isConstant() && !variable.isExternallyInitialized() ? Kind::Literal
                                                                      : Kind::Variable;
}

void defineConstant(Module &module, StringRef name, Constant *value) {
  GlobalVariable *global = module.getOrInsertGlobal(name, value->getType());
  global->setInitializer(value);
  global->setConstant(true);
}

} // namespace

uint32_t SiteTable::placeOf(const DILocation *location) {
  if (!location)
    return watch::none;
  if (const auto known = places.find(location); known != places.end())
    return known->second;
  const uint32_t caller = placeOf(location->getInlinedAt());
  table.places.push_back({location->getFilename().str(), location->getDirectory().str(),
                          location->getScope()->getSubprogram()->getName().str(),
                          location->getLine(), location->getColumn(), caller});
  return places[location] = table.places.size() - 1;
}

uint32_t SiteTable::add(watch::Site site, const Instruction &where) {
  site.place = placeOf(where.getDebugLoc());
  table.sites.push_back(std::move(site));
  return table.sites.size() - 1;
}

uint32_t SiteTable::add(watch::Object object) {
  table.objects.push_back(std::move(object));
  return table.objects.size() - 1;
}

uint32_t SiteTable::addVariable(Kind kind, Type *type, const DataLayout &layout,
                                const DIVariable *description) {
  watch::Object object{
      .kind = kind, .bytes = type->isSized() ? layout.getTypeAllocSize(type).getFixedValue() : 0};
  for (; type->isArrayTy(); type = type->getArrayElementType())
    object.strides.push_back(layout.getTypeAllocSize(type->getArrayElementType()));
  if (description && !description->getName().empty()) {
    object.name = description->getName();
    object.place = table.places.size();
    table.places.push_back({.file = description->getFilename().str(),
                            .directory = description->getDirectory().str(),
                            .line = description->getLine()});
  }
  return add(std::move(object));
}

void SiteTable::remember(GlobalVariable &variable) {
  SmallVector<DIGlobalVariableExpression *, 1> descriptions;
  variable.getDebugInfo(descriptions);
  const uint32_t index =
      addVariable(kindOf(variable), variable.getValueType(), variable.getDataLayout(),
                  descriptions.empty() ? nullptr : descriptions.front()->getVariable());
  watch::Object &object = table.objects[index];
  object.isConstant = variable.isConstant() || variable.getAddressSpace() == ConstantSpace;
  // An `extern` array has no description, but its symbol is its name.
  if (object.kind == Kind::DynamicShared && !variable.getName().starts_with("_Z") &&
      !variable.getName().contains('.'))
    object.name = variable.getName();
  mark::setNumber(variable, mark::object, index);
  (isSharedVariable(&variable) ? sharedObjects : globalObjects)[variable.getName()] = index;
}

uint32_t SiteTable::objectOf(GlobalVariable &variable) {
  if (!variable.hasMetadata(mark::object))
    remember(variable);
  return *mark::numberOf(variable, mark::object);
}

void SiteTable::define(Kernel &kernel) {
  Module &module = kernel.module;
  for (const auto &[symbol, index] : sharedObjects)
    table.objects[index].position = UINT64_MAX;
  for (const SharedVariable &variable : kernel.sharedVariables)
    if (const auto found = sharedObjects.find(variable.symbol); found != sharedObjects.end())
      table.objects[found->second].position = variable.offset;

  PointerType *pointer = PointerType::getUnqual(module.getContext());
  SmallVector<Constant *> addresses;
  for (const auto &[symbol, index] : globalObjects) {
    GlobalVariable *variable = module.getNamedGlobal(symbol);
    table.objects[index].position = addresses.size();
    addresses.push_back(variable ? ConstantExpr::getPointerCast(variable, pointer)
                                 : ConstantPointerNull::get(pointer));
  }
  addresses.push_back(ConstantPointerNull::get(pointer)); // An empty symbol would have no place.
  defineConstant(module, watch::variablesSymbol,
                 ConstantArray::get(ArrayType::get(pointer, addresses.size()), addresses));
  defineConstant(module, watch::tableSymbol,
                 ConstantDataArray::getString(module.getContext(), toText(table)));
}

void defineSiteTable(Kernel &kernel) {
  if (kernel.sites)
    kernel.sites->define(kernel);
}

} // namespace crosslane
