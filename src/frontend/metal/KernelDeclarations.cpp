#include "frontend/metal/KernelDeclarations.h"

#include "frontend/DataShapes.h"
#include "frontend/metal/Inputs.h"
#include "frontend/metal/MetalDialect.h"
#include "ir/Operations.h"

#include <clang/AST/ASTContext.h>
#include <clang/AST/Attr.h>
#include <clang/AST/DeclTemplate.h>
#include <set>

using namespace clang;

namespace crosslane {
namespace {

struct Slots {
  ArgumentKind kind;
  llvm::StringLiteral attribute;
  uint32_t count;
};

constexpr Slots slotsOfKinds[] = {{ArgumentKind::Buffer, "buffer", 31},
                                  {ArgumentKind::LocalPointer, "threadgroup", 31},
                                  {ArgumentKind::Image, "texture", 128},
                                  {ArgumentKind::Sampler, "sampler", 16}};

/// The name of one of the library's classes; empty for any other type.
StringRef libraryName(QualType type) {
  const CXXRecordDecl *record = type->getAsCXXRecordDecl();
  const auto *owner = record ? dyn_cast<NamespaceDecl>(record->getDeclContext()) : nullptr;
  return owner && owner->getName() == "metal" ? record->getName() : "";
}

ArrayRef<TemplateArgument> argumentsOf(QualType type) {
  return cast<ClassTemplateSpecializationDecl>(type->getAsCXXRecordDecl())
      ->getTemplateArgs()
      .asArray();
}

/// The type of the elements and their number, if it is the library's template of that name.
std::pair<QualType, unsigned> unwrap(QualType type, StringRef name) {
  if (libraryName(type) != name)
    return {type, 1};
  return {argumentsOf(type)[0].getAsType(), argumentsOf(type)[1].getAsIntegral().getZExtValue()};
}

std::string spell(QualType type, const ASTContext &context) {
  type = type.getCanonicalType().getUnqualifiedType();
  if (libraryName(type) == "vec")
    return (argumentsOf(type)[2].getAsIntegral().isZero() ? "" : "packed_") +
           spell(unwrap(type, "vec").first, context) + std::to_string(unwrap(type, "vec").second);
  if (libraryName(type).starts_with("texture"))
    return (libraryName(type) + "<" + spell(argumentsOf(type)[0].getAsType(), context) + ">").str();
  if (type->isPointerOrReferenceType())
    return spell(type->getPointeeType(), context) + (type->isPointerType() ? "*" : "&");
  const std::string name = type.getAsString(context.getPrintingPolicy());
  return llvm::StringSwitch<std::string>(name)
      .Case("_Float16", "half")
      .Case("__bf16", "bfloat")
      .Case("signed char", "char")
      .StartsWith("unsigned ", "u" + StringRef(name).substr(strlen("unsigned ")).str())
      .Default(name);
}

ArgumentKind kindOf(QualType type) {
  if (type->isPointerOrReferenceType())
    return type->getPointeeType().getAddressSpace() == getLangASFromTargetAS(SharedSpace)
               ? ArgumentKind::LocalPointer
               : ArgumentKind::Buffer;
  return libraryName(type).starts_with("texture") ? ArgumentKind::Image
         : libraryName(type) == "sampler"         ? ArgumentKind::Sampler
                                                  : ArgumentKind::Value;
}

uint32_t sizeOf(QualType type, const ASTContext &context) {
  return type->isIncompleteType() ? 0 : context.getTypeSizeInChars(type).getQuantity();
}

/// Numbers the parts of an argument buffer: each takes the next id, unless it names its own.
class MemberLister {
public:
  explicit MemberLister(const ASTContext &context) : context(context) {}

  void add(QualType type, uint32_t offset) {
    const ConstantArrayType *array = context.getAsConstantArrayType(type);
    const auto [element, count] =
        array ? std::pair(array->getElementType(), static_cast<unsigned>(array->getZExtSize()))
              : unwrap(type, "array");
    const CXXRecordDecl *record = type->getAsCXXRecordDecl();
    if (element != type) {
      for (unsigned index = 0; index < count; ++index)
        add(element, offset + (index * sizeOf(element, context)));
    } else if (record && libraryName(type).empty()) {
      addFields(*record, offset);
    } else {
      members.push_back({nextId++, kindOf(type), offset, sizeOf(type, context)});
    }
  }

  std::vector<ArgumentMember> members;

private:
  void addFields(const CXXRecordDecl &record, uint32_t offset) {
    const uint32_t firstId = nextId;
    for (const FieldDecl *field : record.fields()) {
      if (const AnnotateAttr *id = findAttribute(*field, "id"))
        nextId = firstId + numberIn(*id, *field).value_or(nextId - firstId);
      add(field->getType(), offset + (context.getFieldOffset(field) / 8));
    }
  }

  const ASTContext &context;
  uint32_t nextId = 0;
};

bool holdsResources(QualType type, const ASTContext &context) {
  type = unwrap(context.getBaseElementType(type), "array").first;
  const CXXRecordDecl *record = type->getAsCXXRecordDecl();
  if (kindOf(type) != ArgumentKind::Value)
    return true;
  return record && record->hasDefinition() &&
         llvm::any_of(record->fields(), [&](const FieldDecl *field) {
           return findAttribute(*field, "id") || holdsResources(field->getType(), context);
         });
}

class KernelReader {
public:
  explicit KernelReader(const FunctionDecl &function)
      : function(function), context(function.getASTContext()) {}

  MetalKernel read() {
    kernel.where = positionOf(function);
    KernelSignature &signature = kernel.signature;
    signature.displayName = signature.name = hostName();
    signature.file = kernel.where.file;
    signature.line = kernel.where.line;
    signature.allowsPartialBlocks = true;
    if (const AnnotateAttr *limit = findAttribute(function, "max_total_threads_per_threadgroup"))
      signature.maxBlockThreads = numberIn(*limit, function).value_or(0);
    if (!function.getReturnType()->isVoidType())
      reject(function, "a kernel must return void");
    for (const ParmVarDecl *parameter : function.parameters())
      kernel.parameters.push_back(readParameter(*parameter));
    for (const auto &[parameter, slots, first, count] : unnumbered)
      number(parameter, slots, first, count);
    return std::move(kernel);
  }

private:
  /// A parameter that names no slot, and its arguments in the signature.
  struct Unnumbered {
    const ParmVarDecl &parameter;
    const Slots &slots;
    size_t first;
    unsigned count;
  };

  void reject(const Decl &where, const Twine &text) {
    kernel.problems.push_back({positionOf(where), text.str()});
  }

  void rejectExcess(const ParmVarDecl &parameter, const Slots &slots) {
    reject(parameter, "a kernel may have at most " + Twine(slots.count) + " " + slots.attribute +
                          " arguments");
  }

  std::string hostName() {
    const AnnotateAttr *attribute = findAttribute(function, "host_name");
    if (attribute && attribute->args_size() == 1)
      if (const auto *text =
              dyn_cast<StringLiteral>((*attribute->args_begin())->IgnoreParenCasts()))
        return text->getString().str();
    if (attribute)
      reject(function, "host_name needs a string literal");
    std::string name;
    llvm::raw_string_ostream stream(name);
    function.getNameForDiagnostic(stream, context.getPrintingPolicy(), /*Qualified=*/true);
    return name;
  }

  MetalParameter readParameter(const ParmVarDecl &parameter) {
    for (const AnnotateAttr *attribute : parameter.specific_attrs<AnnotateAttr>()) {
      StringRef name = attribute->getAnnotation();
      if (!name.consume_front(metalAttributePrefix) || name == "optional" ||
          name == "raster_order_group" ||
          llvm::is_contained(llvm::map_range(slotsOfKinds, std::mem_fn(&Slots::attribute)), name))
        continue;
      return readInput(parameter, name);
    }
    return readBound(parameter);
  }

  MetalParameter readInput(const ParmVarDecl &parameter, StringRef name) {
    const auto [element, components] = unwrap(parameter.getType(), "vec");
    const unsigned most = componentsOfInput(name);
    if (most == 0)
      reject(parameter, "the attribute '" + name + "' is not supported on a kernel's parameter");
    else if (!element->isUnsignedIntegerType() || components > most ||
             !llvm::is_contained({2U, 4U}, sizeOf(element, context)))
      reject(parameter, "'" + name + "' needs the type uint or ushort" +
                            (most > 1 ? ", or a vector of two or three of them" : ""));
    return {name.str(), components, sizeOf(element, context)};
  }

  MetalParameter readBound(const ParmVarDecl &parameter) {
    const auto [type, count] = unwrap(parameter.getType(), "array");
    ArgumentSignature argument{.name = parameter.getNameAsString(),
                               .typeName = spell(type, context),
                               .kind = kindOf(type),
                               .data = shapeOfData(type, context)};
    const Slots *slots =
        llvm::find_if(slotsOfKinds, [&](const Slots &row) { return row.kind == argument.kind; });
    if (slots == std::end(slotsOfKinds)) {
      reject(parameter,
             "a kernel's parameter must be a pointer or reference to device, constant or "
             "threadgroup memory, a texture, a sampler or a built-in input");
      return {};
    }
    if (count > slots->count) {
      rejectExcess(parameter, *slots);
      return {};
    }
    qualify(argument, parameter, type);
    std::vector<ArgumentSignature> &arguments = kernel.signature.arguments;
    const size_t first = arguments.size();
    arguments.insert(arguments.end(), count, argument);
    for (const Slots &other : slotsOfKinds)
      if (&other != slots && findAttribute(parameter, other.attribute))
        reject(parameter, "this parameter takes [[" + slots->attribute + "]], not [[" +
                              other.attribute + "]]");
    if (const AnnotateAttr *attribute = findAttribute(parameter, slots->attribute))
      bind(parameter, *slots, numberIn(*attribute, parameter), first, count);
    else
      unnumbered.push_back({parameter, *slots, first, count});
    return {.arguments = count};
  }

  void qualify(ArgumentSignature &argument, const ParmVarDecl &parameter, QualType type) {
    std::vector<std::string> &qualifiers = argument.qualifiers;
    if (type->isPointerOrReferenceType()) {
      const QualType pointee = type->getPointeeType();
      const LangAS space = pointee.getAddressSpace();
      if (space == LangAS::Default)
        reject(parameter, "a kernel cannot be given a thread's memory; say device or constant");
      qualifiers.emplace_back(argument.kind == ArgumentKind::LocalPointer     ? "local"
                              : space == getLangASFromTargetAS(ConstantSpace) ? "constant"
                                                                              : "global");
      if (pointee.isConstQualified())
        qualifiers.emplace_back("const");
      argument.elementBytes = sizeOf(pointee, context);
      if (pointee->isRecordType() && holdsResources(pointee, context)) {
        MemberLister lister(context);
        lister.add(pointee, 0);
        argument.members = std::move(lister.members);
      }
    } else if (argument.kind == ArgumentKind::Image) {
      enum : uint8_t { Sample, Read, Write, ReadWrite };
      const uint64_t access = argumentsOf(type)[1].getAsIntegral().getZExtValue();
      if (access != Write)
        qualifiers.emplace_back("read");
      if (access == Write || access == ReadWrite)
        qualifiers.emplace_back("write");
    }
  }

  void bind(const ParmVarDecl &parameter, const Slots &slots, std::optional<uint32_t> slot,
            size_t first, unsigned count) {
    if (!slot || *slot + count > slots.count)
      return reject(parameter, "a " + slots.attribute + "'s index must be from 0 to " +
                                   Twine(slots.count - 1));
    for (unsigned index = 0; index < count; ++index) {
      kernel.signature.arguments[first + index].binding = *slot + index;
      if (!taken.emplace(slots.kind, *slot + index).second && !findAttribute(parameter, "optional"))
        reject(parameter, slots.attribute + " " + Twine(*slot + index) + " is already in use");
    }
  }

  /// Gives arguments that name no slot the first ones that are free.
  void number(const ParmVarDecl &parameter, const Slots &slots, size_t first, unsigned count) {
    const auto arguments = MutableArrayRef(kernel.signature.arguments).slice(first, count);
    uint32_t slot = 0;
    for (ArgumentSignature &argument : arguments) {
      while (!taken.emplace(argument.kind, slot).second)
        ++slot;
      argument.binding = slot;
    }
    if (slot >= slots.count)
      rejectExcess(parameter, slots);
  }

  const FunctionDecl &function;
  const ASTContext &context;
  MetalKernel kernel;
  std::set<std::pair<ArgumentKind, uint32_t>> taken;
  std::vector<Unnumbered> unnumbered;
};

} // namespace

std::optional<MetalKernel> describeMetalKernel(const Decl *declaration) {
  const auto *function = dyn_cast_if_present<FunctionDecl>(declaration);
  if (!function || !findAttribute(*function, "kernel") ||
      function->getTemplateSpecializationKind() == TSK_ImplicitInstantiation)
    return std::nullopt;
  return KernelReader(*function).read();
}

ConstantSignature describeFunctionConstant(const VarDecl &variable) {
  const ASTContext &context = variable.getASTContext();
  return {variable.getNameAsString(), spell(variable.getType(), context),
          *numberIn(*findAttribute(variable, "function_constant"), variable),
          sizeOf(variable.getType(), context)};
}

} // namespace crosslane
