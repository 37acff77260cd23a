#include "frontend/opencl/builtins/LinkBuiltins.h"

#include "frontend/opencl/builtins/Families.h"

#include <llvm/ADT/StringExtras.h>

using namespace llvm;

namespace crosslane {
namespace {

Value *callDefinition(Builtin &builtin, Function *definition) {
  if (definition == nullptr)
    return nullptr;
  IRBuilderBase &builder = builtin.builder;
  SmallVector<Value *> arguments = builtin.arguments;
  if (definition->arg_size() > arguments.size() && !builtin.prototype.parameters.empty()) {
    const auto *pointer =
        find_if(builtin.prototype.parameters, std::mem_fn(&ParameterType::isPointer));
    arguments.push_back(builder.getInt64(pointer->bytes()));
  }
  if (definition->arg_size() != arguments.size())
    return nullptr;
  Value *result = builtin.library.call(builder, *definition, arguments);
  return result->getType()->isPointerTy() ? builder.CreateAddrSpaceCast(result, builtin.resultType)
                                          : result;
}

Value *defineFromLibrary(Builtin &builtin) {
  return callDefinition(builtin, builtin.library.find(builtin.prototype));
}

/// The library comes late: searching it costs the most.
constexpr Value *(*families[])(Builtin &) = {
    defineConversion, defineVectorAccess, defineRelation,
    defineSelection,  defineFromLibrary,  defineByComponent,
};

/// Built-ins are in no namespace or class.
bool isMangledGlobal(StringRef symbol) {
  return symbol.consume_front("_Z") && !symbol.empty() && isDigit(symbol.front());
}

Value *emitBody(Builtin &builtin, StringRef symbol) {
  if (!isMangledGlobal(symbol))
    return callDefinition(builtin, builtin.library.findSymbol(symbol));
  std::optional<Prototype> prototype = demanglePrototype(symbol);
  if (!prototype || prototype->parameters.size() != builtin.arguments.size())
    return nullptr;
  builtin.prototype = std::move(*prototype);
  for (const auto define : families)
    if (Value *result = define(builtin))
      return result;
  return nullptr;
}

void defineIfBuiltin(Function &function, BuiltinLibrary &library) {
  // The library's definition may have the same symbol.
  const std::string symbol = function.getName().str();
  function.setName("builtin." + symbol);
  IRBuilder<> builder(BasicBlock::Create(function.getContext(), "", &function));
  Builtin builtin{.resultType = function.getReturnType(),
                  .arguments = SmallVector<Value *>(make_pointer_range(function.args())),
                  .builder = builder,
                  .library = library};
  Value *result = emitBody(builtin, symbol);
  if (result != nullptr && result->getType() == builtin.resultType) {
    builder.CreateRet(result->getType()->isVoidTy() ? nullptr : result);
    markAsBuiltin(function);
  } else {
    function.deleteBody();
    function.setName(symbol);
  }
}

} // namespace

Error linkBuiltins(Module &module, const BuiltinModes &modes) {
  Expected<BuiltinLibrary> library = BuiltinLibrary::open(module, modes);
  if (!library)
    return library.takeError();
  SmallVector<Function *> called;
  for (Function &function : module)
    if (function.isDeclaration() && !function.isIntrinsic() && !function.use_empty())
      called.push_back(&function);
  for (Function *function : called)
    defineIfBuiltin(*function, *library);
  return std::move(*library).link();
}

} // namespace crosslane
