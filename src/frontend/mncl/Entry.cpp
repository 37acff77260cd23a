#include "frontend/mncl/Entry.h"

#include "frontend/mncl/Evaluator.h"

#include <fmt/format.h>
#include <llvm/BinaryFormat/Dwarf.h>
#include <llvm/IR/DebugInfoMetadata.h>

using namespace llvm;

namespace crosslane::mncl {
namespace {

/// NO_MANGLING puts a function there.
constexpr StringLiteral entrySection = "crosslane.entry";

std::string nameOf(const Function &function) {
  const DISubprogram *described = function.getSubprogram();
  return (described ? described->getName() : function.getName()).str();
}

std::string spell(const DIType *type) {
  if (!type)
    return "void";
  const auto *derived = dyn_cast<DIDerivedType>(type);
  if (!derived || !type->getName().empty())
    return type->getName().str();
  const std::string base = spell(derived->getBaseType());
  if (derived->getTag() == dwarf::DW_TAG_const_type)
    return base.ends_with('*') ? base : "const " + base;
  return derived->getTag() == dwarf::DW_TAG_pointer_type ? base + " *" : base;
}

DataShape shapeOfData(const DIType *type) {
  DataShape shape;
  for (bool isPointee = false; const auto *derived = dyn_cast_or_null<DIDerivedType>(type);
       type = derived->getBaseType()) {
    shape.isConst |= isPointee && derived->getTag() == dwarf::DW_TAG_const_type;
    isPointee |= derived->getTag() == dwarf::DW_TAG_pointer_type;
  }
  if (const auto *number = dyn_cast_or_null<DIBasicType>(type)) {
    shape.bytes = number->getSizeInBits() / 8;
    const char kind = number->getEncoding() == dwarf::DW_ATE_float                 ? 'f'
                      : number->getSignedness() == DIBasicType::Signedness::Signed ? 'i'
                                                                                   : 'u';
    // The board's half is not IEEE's, so the host passes its bits.
    shape.number = fmt::format("{}{}", kind == 'f' && shape.bytes == 2 ? 'u' : kind, shape.bytes);
  }
  return shape;
}

} // namespace

const Function &findEntry(const Module &module, const std::string &name) {
  std::vector<std::string> names;
  const Function *marked = nullptr;
  for (const Function &function : module) {
    if (!function.isDeclaration() && !name.empty() && nameOf(function) == name)
      return function;
    if (!function.isDeclaration() && function.getSection() == entrySection) {
      names.push_back("'" + nameOf(function) + "'");
      marked = &function;
    }
  }
  if (name.empty() && names.size() == 1)
    return *marked;
  const std::string &file = module.getSourceFileName();
  if (!name.empty())
    throw Rejection{fmt::format("'{}' has no entry '{}'{}{}", file, name,
                                names.empty() ? "" : "; it has ", fmt::join(names, ", "))};
  if (names.empty())
    throw Rejection{fmt::format("'{}' has no entry; mark a function with NO_MANGLING", file)};
  throw Rejection{fmt::format("'{}' has the entries {}; choose one with `mnclc -e`", file,
                              fmt::join(names, ", "))};
}

KernelSignature describeEntry(const Function &entry) {
  const DISubprogram *described = entry.getSubprogram();
  KernelSignature kernel{.name = nameOf(entry), .displayName = nameOf(entry)};
  DITypeRefArray types;
  if (described) {
    kernel.file = described->getFilename();
    kernel.line = described->getLine();
    types = described->getType()->getTypeArray();
  }
  for (const Argument &argument : entry.args()) {
    const unsigned index = argument.getArgNo();
    const bool isBuffer = argument.getType()->isPointerTy();
    const std::string type = index + 1 < types.size() ? spell(types[index + 1]) : "";
    kernel.arguments.push_back(
        {.name = sourceName(argument, fmt::format("argument{}", index)),
         .typeName = isBuffer ? "DRAM " + type : type,
         .kind = isBuffer ? ArgumentKind::Buffer : ArgumentKind::Value,
         .size = static_cast<uint32_t>(entry.getDataLayout().getTypeStoreSize(argument.getType())),
         .data = shapeOfData(index + 1 < types.size() ? types[index + 1] : nullptr)});
  }
  return kernel;
}

} // namespace crosslane::mncl
