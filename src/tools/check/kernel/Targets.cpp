#include "tools/check/kernel/Targets.h"

#include "device/cpu/running/Runner.h"
#include "support/HostMemory.h"

namespace crosslane::check {

using Kind = watch::Object::Kind;

void Targets::beginBlock() {
  const cpu::Grid &grid = *block.launch.grid;
  const size_t sharedBytes =
      grid.code.full.descriptor.dynamicSharedOffset + grid.launch.dynamicSharedBytes;
  if (const auto base = reinterpret_cast<uintptr_t>(block.context->shared); base != shared.base) {
    shared.base = base;
    shared.bytes = sharedBytes;
    shared.history = std::make_unique<AccessHistory>(sharedBytes);
    placeObjects();
  }
  shared.initialisation.reset(sharedBytes, Initialisation::unset);
  privateVariables.resize(std::max<size_t>(privateVariables.size(), block.threads));
  for (PrivateVariables &variables : privateVariables)
    variables.dropFrom(0);
  forgetLast();
}

void Targets::placeObjects() {
  objects.clear();
  heldRegions.clear();
  for (const watch::Object &object : block.table.objects) {
    objects.push_back(targetOf(object));
    objects.back().object = &object;
  }
}

Target Targets::inShared(uint64_t offset, size_t bytes) {
  // The optimiser has dropped a variable that has no place.
  if (offset > shared.bytes)
    return {};
  return {&shared, nullptr, Space::Shared, shared.base + offset, bytes, shared.base + offset};
}

Target Targets::held(Region &region) {
  heldRegions.push_back(region.shared_from_this());
  return Target::of(region);
}

Target Targets::targetOf(const watch::Object &object) {
  const cpu::Grid &grid = *block.launch.grid;
  const auto plainly = [&](const void *start, size_t bytes) -> Target {
    const auto address = reinterpret_cast<uintptr_t>(start);
    return {&plain, nullptr, Space::Constant, address, bytes, address};
  };
  switch (object.kind) {
  case Kind::Argument:
    return targetOfArgument(object);
  case Kind::ArgumentBuffer:
    return plainly(grid.launch.arguments.data(), grid.launch.arguments.size());
  case Kind::Literal:
    return plainly(grid.code.full.variables[object.position], object.bytes);
  case Kind::Variable: {
    const auto address = reinterpret_cast<uintptr_t>(grid.code.full.variables[object.position]);
    if (address == 0)
      return {};
    Region *region = block.launch.memory.findRegion(address);
    return held(region ? *region
                       : block.checker.regions.adopt(address, object.bytes, Space::Global));
  }
  case Kind::Shared:
    return inShared(object.position, object.bytes);
  case Kind::DynamicShared:
    return inShared(object.position, grid.launch.dynamicSharedBytes);
  case Kind::Private:
    break;
  }
  return {};
}

Target Targets::targetOfArgument(const watch::Object &object) {
  const LaunchCheck &check = block.launch;
  const Launch &launch = check.grid->launch;
  const ArgumentSignature &argument = check.signature.arguments[object.position];
  uintptr_t value = 0;
  std::memcpy(&value, &launch.arguments[argument.offset], sizeof value);
  const size_t bytes = check.bufferBytes.empty() ? 0 : check.bufferBytes[object.position];
  if (argument.kind == ArgumentKind::LocalPointer)
    return inShared(check.grid->code.full.descriptor.dynamicSharedOffset + value,
                    bytes != 0 ? bytes : launch.dynamicSharedBytes - value);

  Region *region = check.memory.findRegion(value);
  if (bytes != 0 && !(region && Target::of(*region).holds(value, bytes)))
    region = &block.checker.regions.adopt(value, bytes, Space::Global);
  Target target = region ? held(*region) : Target{};
  target.first = value;
  if (bytes != 0) {
    target.start = value;
    target.bytes = bytes;
  }
  const auto isIn = [&](uint64_t arguments) {
    return object.position < 64 && ((arguments >> object.position) & 1) != 0;
  };
  target.mayRead = !isIn(launch.writeOnlyBuffers);
  target.mayWrite = !isIn(launch.readOnlyBuffers);
  return target;
}

const Target *Targets::variableAt(uintptr_t address, uint32_t thread) {
  if (const PrivateVariable *variable = privateVariables[thread].holding(address))
    return &variable->target;
  // An argument is a part of the dynamic shared memory, and comes later in the table.
  for (const Target &target : std::views::reverse(objects))
    if (target.memory && !target.region && target.holds(address, 1))
      return &target;
  return nullptr;
}

const Target &Targets::search(uintptr_t origin, uintptr_t address, uint32_t thread) {
  const Target *variable = variableAt(origin, thread);
  if (variable && variable->holds(address, 1))
    return *variable;
  // A pointer just past one variable is also the start of the next.
  const Target *ended = variableAt(origin - 1, thread);
  if (ended && ended->holds(address, 1))
    return *ended;
  if (variable)
    return *variable;

  // Programs also keep pointers that lie outside their object, such as `array - 1`.
  Region *region = block.launch.memory.findRegion(origin);
  if (const Target *reached = region ? nullptr : variableAt(address, thread))
    return *reached;
  if (!region && ended)
    return *ended;
  if (!region || (!region->arena && origin == region->base))
    if (Region *own = block.launch.memory.findRegion(address))
      region = own;
  if (!region)
    region = block.checker.regions.nearest(address);
  last = region ? Target::of(*region) : outsideRegions(address);
  return last;
}

Target Targets::outsideRegions(uintptr_t address) {
  const Target unchecked{&plain, nullptr, Space::Host, 0, SIZE_MAX};
  const cpu::Runner &runner = *cpu::Runner::active();
  const auto *pointer = reinterpret_cast<const void *>(address);
  if (runner.isShared(pointer))
    return {.space = Space::Shared};
  if (runner.isPrivate(pointer))
    return {.space = Space::Private};
  CheckedMemory &memory = block.launch.memory;
  if (memory.isModuleData(address))
    return unchecked;
  const uintptr_t page = address / cpu::pageBytes;
  if (page == 0 || (page != lastHostPage && !isAccessible(pointer, 1, Touch::Read)))
    return {.space = Space::Global};
  lastHostPage = page;
  return memory.mapsBuffers ? unchecked : Target{};
}

} // namespace crosslane::check
