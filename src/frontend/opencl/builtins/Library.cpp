#include "frontend/opencl/builtins/Library.h"

#include "support/Prefix.h"

#include <llvm/ADT/StringSet.h>
#include <llvm/Bitcode/BitcodeReader.h>
#include <llvm/Linker/Linker.h>
#include <llvm/Support/MemoryBuffer.h>

using namespace llvm;

namespace crosslane {
namespace {

std::string libraryPath() { return resourceDirectory() / "opencl-builtins.bc"; }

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
  auto buffer = MemoryBuffer::getFile(libraryPath());
  if (!buffer)
    return createFileError(libraryPath(), buffer.getError());
  auto library = getOwningLazyBitcodeModule(std::move(*buffer), program.getContext());
  if (!library)
    return createFileError(libraryPath(), library.takeError());
  return BuiltinLibrary(program, std::move(*library), modes);
}

Function *BuiltinLibrary::findNamed(const std::string &name,
                                    ArrayRef<ParameterType> parameters) const {
  // Demangling every name would take longer than all the rest.
  const std::string mangledName = std::to_string(name.size()) + name;
  for (Function &function : *library) {
    if (function.arg_size() < parameters.size() || !function.getName().contains(mangledName) ||
        function.isDeclaration() || function.isDiscardableIfUnused())
      continue;
    const std::optional<Prototype> candidate = demanglePrototype(function.getName());
    if (candidate && candidate->name == name && accepts(candidate->parameters, parameters))
      return &function;
  }
  return nullptr;
}

Function *BuiltinLibrary::find(const Prototype &prototype) const {
  const std::pair<bool, const char *> variants[] = {
      {modes.relaxedMath, "relaxed_"}, {modes.finiteMath, "finite_"}, {true, ""}};
  for (const auto &[allowed, prefix] : variants)
    if (allowed)
      if (Function *definition = findNamed(prefix + prototype.name, prototype.parameters))
        return definition;
  return nullptr;
}

Function *BuiltinLibrary::findSymbol(StringRef symbol) const {
  Function *function = library->getFunction(symbol);
  return function != nullptr && !function->isDeclaration() ? function : nullptr;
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
  if (Error error = library->materializeMetadata())
    return error;
  // The library's flags and identity are not the program's.
  for (NamedMDNode &node : library->named_metadata())
    node.clearOperands();
  library->setTargetTriple(program->getTargetTriple());
  library->setDataLayout(program->getDataLayout());
  if (Linker::linkModules(*program, std::move(library), Linker::LinkOnlyNeeded, internalise))
    return createStringError("cannot link " + libraryPath());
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
