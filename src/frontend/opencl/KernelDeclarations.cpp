#include "frontend/opencl/KernelDeclarations.h"

#include "frontend/DataShapes.h"
#include "frontend/opencl/Prelude.h"

#include <clang/AST/ASTContext.h>
#include <clang/AST/Attr.h>
#include <clang/AST/DeclCXX.h>
#include <clang/Basic/CharInfo.h>

using namespace clang;

namespace crosslane {
namespace {

/// As clGetKernelArgInfo spells it: no qualifiers, and `uint` for `unsigned int`.
std::string spell(QualType qualified, const ASTContext &context) {
  QualType type = qualified.getLocalUnqualifiedType();
  if (const auto *argument = dyn_cast<SubstTemplateTypeParmType>(type.getTypePtr()))
    return spell(argument->getReplacementType(), context);
  if (const auto *alias = dyn_cast<TypedefType>(type.getTypePtr()); alias && !type->isImageType())
    return alias->getDecl()->getNameAsString();
  if (type->isPointerOrReferenceType())
    return spell(type->getPointeeType(), context) + (type->isPointerType() ? "*" : "&");
  if (const auto *vector = dyn_cast<ExtVectorType>(type.getTypePtr()))
    return spell(vector->getElementType(), context) + std::to_string(vector->getNumElements());

  const std::string text = type.getUnqualifiedType().getAsString(context.getPrintingPolicy());
  StringRef name = text;
  if (type->isImageType())
    return name.substr(name.rfind(' ') + 1).str();
  name.consume_front("signed ");
  const bool isUnsigned = name.consume_front("unsigned ");
  return (isUnsigned ? "u" : "") + name.str();
}

std::vector<std::string> imageQualifiers(QualType image, const ASTContext &context) {
  const std::string text = image.getCanonicalType().getAsString(context.getPrintingPolicy());
  if (StringRef(text).contains("read_write"))
    return {"global", "read", "write"};
  return {"global", StringRef(text).contains("write_only") ? "write" : "read"};
}

StringRef nameOf(LangAS space) {
  switch (space) {
  case LangAS::opencl_global:
    return "global";
  case LangAS::opencl_constant:
    return "constant";
  case LangAS::opencl_local:
    return "local";
  default:
    return "";
  }
}

std::vector<std::string> pointerQualifiers(QualType pointer) {
  const QualType pointee = pointer->getPointeeType();
  std::vector<std::string> qualifiers = {nameOf(pointee.getAddressSpace()).str()};
  if (pointee.isConstQualified() || pointee.getAddressSpace() == LangAS::opencl_constant)
    qualifiers.emplace_back("const");
  if (pointer.isRestrictQualified())
    qualifiers.emplace_back("restrict");
  if (pointee.isVolatileQualified())
    qualifiers.emplace_back("volatile");
  return qualifiers;
}

/// Why no launch can give the parameter a value, or nothing.
StringRef obstacleOf(QualType type) {
  if (type->isPipeType())
    return "is a pipe, and pipes are not supported";
  if (type->isQueueT() || type->isClkEventT())
    return "is for enqueueing from the device, which is not supported";
  if (type->isPointerOrReferenceType() && nameOf(type->getPointeeType().getAddressSpace()).empty())
    return "must point into the __global, __constant or __local address space";
  return "";
}

void addArgument(KernelDeclaration &kernel, const ParmVarDecl &parameter) {
  const QualType type = parameter.getType();
  ArgumentSignature argument{.name = parameter.getNameAsString(),
                             .typeName = spell(type, parameter.getASTContext()),
                             .data = shapeOfData(type, parameter.getASTContext())};
  if (type->isPointerOrReferenceType()) {
    const bool isLocal = type->getPointeeType().getAddressSpace() == LangAS::opencl_local;
    argument.kind = isLocal ? ArgumentKind::LocalPointer : ArgumentKind::Buffer;
    argument.qualifiers = pointerQualifiers(type);
  } else if (type->isImageType()) {
    argument.kind = ArgumentKind::Image;
    argument.qualifiers = imageQualifiers(type, parameter.getASTContext());
  } else if (type->isSamplerT()) {
    argument.kind = ArgumentKind::Sampler;
  }
  if (const StringRef obstacle = obstacleOf(type); !obstacle.empty())
    kernel.problems.push_back(
        {positionOf(parameter), "the kernel argument '" + argument.name + "' " + obstacle.str()});
  kernel.signature.arguments.push_back(std::move(argument));
}

/// Reads a kernel's attributes, whether Clang's own or the annotations that stand for them.
class AttributeReader {
public:
  AttributeReader(KernelDeclaration &kernel, const ASTContext &context)
      : kernel(kernel), context(context) {}

  void read(const Attr &attribute) {
    if (const auto *required = dyn_cast<ReqdWorkGroupSizeAttr>(&attribute))
      readShape(annotation::requiredSize,
                {required->getXDim(), required->getYDim(), required->getZDim()});
    else if (const auto *hint = dyn_cast<WorkGroupSizeHintAttr>(&attribute))
      readShape(annotation::sizeHint, {hint->getXDim(), hint->getYDim(), hint->getZDim()});
    else if (const auto *vector = dyn_cast<VecTypeHintAttr>(&attribute))
      record("vec_type_hint", spell(vector->getTypeHint(), context));
    else if (const auto *width = dyn_cast<OpenCLIntelReqdSubGroupSizeAttr>(&attribute))
      readSubGroupSize(width->getSubGroupSize());
    else if (const auto *annotated = dyn_cast<AnnotateAttr>(&attribute))
      readAnnotation(*annotated);
  }

private:
  void readAnnotation(const AnnotateAttr &annotated) {
    StringRef text = annotated.getAnnotation();
    if (text == annotation::requiredSize || text == annotation::sizeHint)
      readShape(text, ArrayRef(annotated.args_begin(), annotated.args_end()));
    else if (text.consume_front(annotation::vectorHint))
      record("vec_type_hint", text);
    else if (text.consume_front(annotation::mangledName))
      readName(text.trim('"'));
  }

  void readName(StringRef name) {
    if (!isValidAsciiIdentifier(name))
      kernel.problems.push_back({kernel.where, "'mangled_name' takes an identifier"});
    kernel.signature.name = name;
  }

  void readShape(StringRef name, ArrayRef<Expr *> extents) {
    std::array<uint32_t, 3> shape{};
    for (auto [extent, expression] : llvm::zip(shape, extents))
      if (const std::optional<llvm::APSInt> value = expression->getIntegerConstantExpr(context))
        extent = value->isNegative() ? 0 : value->getLimitedValue(UINT32_MAX);
    if (extents.size() != shape.size() || llvm::is_contained(shape, 0))
      kernel.problems.push_back(
          {kernel.where, "'" + name.str() + "' takes three positive integers"});
    if (name == annotation::requiredSize)
      kernel.signature.requiredBlock = shape;
    record(name, Twine(shape[0]) + "," + Twine(shape[1]) + "," + Twine(shape[2]));
  }

  void readSubGroupSize(unsigned size) {
    if (const unsigned ours = UnitSignature().warpSize; size != ours)
      kernel.problems.push_back({kernel.where, "sub-groups of " + std::to_string(size) +
                                                   " are not supported: they have " +
                                                   std::to_string(ours) + " work-items"});
    record("intel_reqd_sub_group_size", Twine(size));
  }

  /// A prototype and its definition may both have the attribute.
  void record(StringRef name, const Twine &arguments) {
    std::string &all = kernel.signature.attributes;
    if (const std::string text = (name + "(" + arguments + ")").str();
        !StringRef(all).contains(text))
      all += (all.empty() ? "" : " ") + text;
  }

  KernelDeclaration &kernel;
  const ASTContext &context;
};

} // namespace

bool isAnnotatedKernel(const FunctionDecl &function) {
  return llvm::any_of(function.specific_attrs<AnnotateAttr>(), [](const AnnotateAttr *mark) {
    return mark->getAnnotation() == annotation::kernel;
  });
}

bool isDeclaredKernel(const FunctionDecl &function) {
  return function.hasAttr<DeviceKernelAttr>() || isAnnotatedKernel(function);
}

std::optional<KernelDeclaration> describeKernel(GeneratedUnit &unit, std::string_view symbol) {
  const auto *declared = dyn_cast_or_null<FunctionDecl>(unit.declarationOf(symbol));
  const FunctionDecl *function = declared ? declared->getDefinition() : nullptr;
  if (!function || !isDeclaredKernel(*function) ||
      function->getTemplateSpecializationKind() == TSK_ImplicitInstantiation)
    return std::nullopt;

  KernelDeclaration kernel{.signature = {.name = function->getNameAsString()},
                           .where = positionOf(*function)};
  if (!function->getReturnType()->isVoidType() || isa<CXXMethodDecl>(function))
    kernel.problems.push_back(
        {kernel.where, "a kernel must return void, and be no member of a class"});
  for (const ParmVarDecl *parameter : function->parameters())
    addArgument(kernel, *parameter);
  AttributeReader reader(kernel, function->getASTContext());
  for (const Attr *attribute : function->attrs())
    reader.read(*attribute);
  kernel.signature.displayName = kernel.signature.name;
  kernel.signature.file = kernel.where.file;
  kernel.signature.line = kernel.where.line;
  return kernel;
}

} // namespace crosslane
