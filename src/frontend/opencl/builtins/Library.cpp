#include "frontend/opencl/builtins/Library.h"

#include "support/Prefix.h"

#include <llvm/ADT/StringSet.h>
#include <llvm/Linker/Linker.h>

using namespace llvm;

namespace crosslane {
namespace {

/// The library takes an opaque type as a pointer, and an image with any access if it names none.
bool acceptsOpaque(const ParameterType &ours, const ParameterType &passed) {
  StringRef access = passed.element;
  return ours.element.starts_with("ocl_") && access.consume_front(ours.element) &&
         is_contained({"", "_ro", "_wo", "_rw"}, access);
}

bool accepts(ArrayRef<ParameterType> parameters, ArrayRef<ParameterType> passed) {
  const bool takesSize = !parameters.empty() && parameters.back().element == "ElementBytes";
  return std::ranges::equal(parameters.drop_back(takesSize ? 1 : 0), passed,
                            [&](const ParameterType &ours, const ParameterType &theirs) {
                              const bool takesAnyPointer = takesSize && ours.element == "void";
                              return ours == theirs || acceptsOpaque(ours, theirs) ||
                                     (takesAnyPointer && theirs.isPointer && theirs.isArithmetic());
                            });
}

void internalise(Module &program, const StringSet<> &symbols) {
  for (const StringRef symbol : symbols.keys()) {
    auto *object = cast<GlobalObject>(program.getNamedValue(symbol));
    object->setLinkage(GlobalValue::InternalLinkage);
    object->setComdat(nullptr);
    if (auto *function = dyn_cast<Function>(object))
      markAsBuiltin(*function);
  }
}

} // namespace

Expected<BuiltinLibrary> BuiltinLibrary::open(Module &program, const BuiltinModes &modes) {
  auto file = MemoryBuffer::getFile(openClLibraryPath().string());
  if (!file)
    return createFileError(openClLibraryPath().string(), file.getError());
  auto modules = getBitcodeModuleList(**file);
  if (!modules)
    return createFileError(openClLibraryPath().string(), modules.takeError());
  BuiltinLibrary library(program, modes);
  library.file = std::move(*file);
  for (const BitcodeModule &bitcode : *modules)
    library.parts.push_back({bitcode});
  return library;
}

Module *BuiltinLibrary::read(Part &part) {
  if (!part.module)
    if (Error error =
            part.bitcode.getLazyModule(program->getContext(), false, false).moveInto(part.module))
      damage = toString(std::move(error));
  return part.module.get();
}

Function *BuiltinLibrary::search(StringRef text, function_ref<bool(StringRef)> test) {
  for (Part &part : parts)
    if (part.bitcode.getStrtab().contains(text) && read(part) != nullptr)
      for (Function &function : *part.module)
        if (const StringRef symbol = function.getName();
            symbol.contains(text) && !function.isDeclaration() &&
            !function.isDiscardableIfUnused() && test(symbol))
          return &function;
  return nullptr;
}

Function *BuiltinLibrary::find(const Prototype &prototype) {
  const std::pair<bool, const char *> variants[] = {
      {modes.relaxedMath, "relaxed_"}, {modes.finiteMath, "finite_"}, {true, ""}};
  for (const auto &[allowed, prefix] : variants) {
    const std::string name = prefix + prototype.name;
    const auto serves = [&](StringRef symbol) {
      const std::optional<Prototype> ours = demanglePrototype(symbol);
      return ours && ours->name == name && accepts(ours->parameters, prototype.parameters);
    };
    if (allowed)
      if (Function *definition = search(std::to_string(name.size()) + name, serves))
        return definition;
  }
  return nullptr;
}

Function *BuiltinLibrary::findSymbol(StringRef symbol) {
  return search(symbol, [&](StringRef ours) { return ours == symbol; });
}

Value *BuiltinLibrary::call(IRBuilderBase &builder, Function &definition,
                            ArrayRef<Value *> arguments) {
  SmallVector<Value *> passed;
  for (const auto &[argument, parameter] : zip_equal(arguments, definition.args()))
    passed.push_back(argument->getType()->isPointerTy()
                         ? builder.CreateAddrSpaceCast(argument, parameter.getType())
                         : argument);
  return builder.CreateCall(
      program->getOrInsertFunction(definition.getName(), definition.getFunctionType()), passed);
}

Error BuiltinLibrary::link() && {
  if (!damage.empty())
    return createFileError(openClLibraryPath().string(), createStringError(damage));
  Linker linker(*program);
  for (Part &part : parts) {
    if (!part.module)
      continue;
    // The library's flags and identity are not the program's.
    for (NamedMDNode &node : part.module->named_metadata())
      node.clearOperands();
    part.module->setTargetTriple(program->getTargetTriple());
    part.module->setDataLayout(program->getDataLayout());
    if (linker.linkInModule(std::move(part.module), Linker::LinkOnlyNeeded, internalise))
      return createStringError("cannot link " + openClLibraryPath().string());
  }
  return Error::success();
}

void markAsBuiltin(Function &definition) {
  definition.setLinkage(GlobalValue::InternalLinkage);
  definition.setSubprogram(nullptr);
  definition.setAttributes(definition.getAttributes().removeFnAttributes(definition.getContext()));
  definition.addFnAttr(Attribute::AlwaysInline);
  definition.setConvergent();
  definition.setDoesNotThrow();
}

} // namespace crosslane
