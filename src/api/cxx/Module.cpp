#include "api/cxx/Parts.h"
#include "device/mncore/vsm/Assembler.h"
#include "ir/MnclBinary.h"
#include "support/Files.h"
#include "support/SourceSize.h"

#include <fmt/ranges.h>

namespace crosslane::api {
namespace {

std::shared_ptr<KernelParts> kernelIn(std::shared_ptr<LoadedUnit> unit, const std::string &symbol,
                                      const std::string &name, Dialect dialect) {
  if (dialect == Dialect::Metal)
    unit = std::make_shared<LoadedUnit>(buildPipeline(unit->container, symbol));
  const auto found = std::ranges::find(unit->signature.kernels, symbol, &KernelSignature::name);
  if (found == unit->signature.kernels.end())
    throw ArgumentError(fmt::format("'{}' is not a kernel", name));
  auto parts = std::make_shared<KernelParts>(name, unit, *found);
  if (dialect == Dialect::Mncl)
    parts->program = mncore::assemble(readMnclBinary(unit->container).vsm, found->file);
  return parts;
}

/// Empty if there is no such kernel.
std::string symbolOf(const UnitSignature &unit, const std::string &name) {
  std::vector<std::string> symbols;
  for (const KernelSignature &kernel : unit.kernels)
    if (kernel.name == name || shownName(kernel) == name)
      symbols.push_back(kernel.name);
  if (symbols.size() > 1)
    throw ArgumentError(fmt::format("'{}' is overloaded; choose one of the symbols {}", name,
                                    fmt::join(symbols, ", ")));
  return symbols.empty() ? "" : symbols.front();
}

Module open(Source source) {
  const auto parts = std::make_shared<ModuleParts>(std::move(source));
  const Module module(parts);
  if (parts->source.dialect != Dialect::Mncl)
    parts->unit = std::make_shared<LoadedUnit>(parts->source.compile());
  else
    for (const std::string &entry : module.kernels())
      module[entry];
  return module;
}

} // namespace

LoadedUnit::LoadedUnit(std::string container)
    : container(std::move(container)), signature(readContainer(this->container).signature) {}

crosslane::Kernel &LoadedUnit::kernel(DeviceParts &device, const std::string &symbol) {
  const std::scoped_lock lock(mutex);
  std::shared_ptr<crosslane::Module> &module = modules[&device];
  if (!module)
    module = device.runtime.loadModule({container});
  return module->kernel(symbol);
}

Kernel Module::operator[](const std::string &name) const {
  const std::scoped_lock lock(parts->mutex);
  if (const auto known = parts->kernels.find(name); known != parts->kernels.end())
    return Kernel(known->second);
  const Source &source = parts->source;
  std::shared_ptr<LoadedUnit> unit = parts->unit;
  std::string symbol = unit ? symbolOf(unit->signature, name) : "";
  if (!unit && std::ranges::count(source.mnclEntries(), name) != 0) {
    unit = std::make_shared<LoadedUnit>(source.compile(symbol = name));
  } else if (symbol.empty() && name.ends_with('>')) {
    std::string container;
    std::tie(container, symbol) = source.instantiate(name);
    unit = std::make_shared<LoadedUnit>(std::move(container));
  } else if (symbol.empty()) {
    throw ArgumentError(fmt::format("{} has no kernel '{}'; it has [{}], and a template needs its "
                                    "arguments, as in '{}<float>'",
                                    source.path, name, fmt::join(kernels(), ", "), name));
  }
  std::shared_ptr<KernelParts> kernel = kernelIn(unit, symbol, name, source.dialect);
  return Kernel(parts->kernels[name] = std::move(kernel));
}

std::vector<std::string> Module::kernels() const {
  if (!parts->unit)
    return parts->source.mnclEntries();
  std::vector<std::string> names;
  const UnitSignature &unit = parts->unit->signature;
  for (const KernelSignature &kernel : unit.kernels)
    if (std::ranges::count(unit.initialisers, kernel.name) == 0)
      names.push_back(shownName(kernel));
  return names;
}

std::string Module::language() const { return std::string(parts->source.language()); }

Module compile(const std::string &source, const Options &options) {
  return open(Source({}, source, options));
}

Module compileFile(const std::filesystem::path &file, const Options &options) {
  if (const std::string objection = objectionToSize(file); !objection.empty())
    throw CompileError(objection);
  std::optional<std::string> text = tryReadFile(file);
  if (!text)
    throw CompileError(fmt::format("cannot read '{}'", file.native()));
  return open(Source(file, std::move(*text), options));
}

} // namespace crosslane::api
