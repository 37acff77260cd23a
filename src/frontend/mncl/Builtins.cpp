// The functions that mncl/device/mncore2.h declares.
#include "backend/mncore/Floats.h"
#include "compiler/MnclInferences.h"
#include "device/mncore/Shape.h"
#include "frontend/mncl/Evaluator.h"

#include <fmt/core.h>
#include <llvm/Demangle/Demangle.h>

using namespace llvm;

namespace crosslane::mncl {
namespace {

struct Call {
  [[nodiscard]] Lanes operator[](unsigned index) const {
    return evaluator.valueOf(site.getArgOperand(index));
  }

  [[nodiscard]] FarPointer far(unsigned index, Space space) const {
    return evaluator.farPointer((*this)[index], space);
  }

  [[nodiscard]] uint64_t known(unsigned index, const char *meaning) const {
    const Lanes value = (*this)[index];
    if (!value.isConstant())
      throw Rejection{
          fmt::format("the {} of {} must be known when compiling", meaning, name.str())};
    return value.at(0);
  }

  Evaluator &evaluator;
  FarMemory &memory;
  const CallBase &site;
  StringRef name;
  /// The one that its name ends in.
  unsigned digit = 0;
};

template <Space space> Lanes allocate(const Call &call) {
  std::string name = sourceName(call.site, "allocation");
  const uint64_t length = SaturatingMultiply<uint64_t>(call.known(0, "size"), inferred::mallocUnit);
  const FarPointer start = call.memory.allocate(space, length, name);
  return call.evaluator.pointerTo({std::move(name), start});
}

template <Space from, Space to, uint32_t unit> Lanes move(const Call &call) {
  call.memory.move(call.far(0, from), call.far(1, to),
                   SaturatingMultiply<uint64_t>(call.known(2, "length"), unit), call.digit);
  return {};
}

template <Space from, Space to> Lanes deal(const Call &call) {
  call.memory.deal(call.far(0, from), call.far(1, to));
  return {};
}

Lanes receive(const Call &call) {
  call.evaluator.store(call[1], call.memory.receive(call.far(0, Space::L1bm)), registerBytes);
  return {};
}

Lanes send(const Call &call) {
  call.memory.send(call.evaluator.load(call[0], registerBytes, registerBytes),
                   call.far(1, Space::L1bm));
  return {};
}

uint64_t bytesPerPe(const Call &call, unsigned eachIndex, unsigned totalIndex) {
  const uint64_t each = call.known(eachIndex, "size for each PE");
  const uint64_t total = call.known(totalIndex, "total size");
  if (each > peBytes)
    throw Rejection{
        fmt::format("the kernel is too big for a PE: this moves {} bytes for each, and a "
                    "PE has {}",
                    each, peBytes)};
  if (each % registerBytes != 0)
    throw Rejection{fmt::format("{} moves a multiple of {} bytes for each PE, not {}",
                                call.name.str(), registerBytes, each)};
  if (total != each * mncore::peCount)
    throw Rejection{fmt::format("the total size of {} must be NUM_PE * {} = {} bytes, not {}",
                                call.name.str(), each, each * mncore::peCount, total)};
  return each;
}

Lanes scatter(const Call &call) {
  const uint64_t each = bytesPerPe(call, 3, 1);
  call.evaluator.store(call[2], call.memory.scatter(call.far(0, Space::Dram), each), registerBytes);
  return {};
}

Lanes gather(const Call &call) {
  const uint64_t each = bytesPerPe(call, 1, 3);
  call.memory.gather(call.evaluator.load(call[0], each, registerBytes), call.far(2, Space::Dram));
  return {};
}

Lanes writeMatrix(const Call &call) {
  call.memory.writeMatrix(call[0], call.far(1, Space::Matrix), call.digit);
  return {};
}

Lanes readMatrix(const Call &call) {
  return call.memory.readMatrix(call.far(0, Space::Matrix), call.digit);
}

Lanes multiplyByMatrix(const Call &call) {
  const std::optional<Lanes> addend =
      call.site.arg_size() > 2 ? std::optional(call[2]) : std::nullopt;
  return call.memory.multiplyByMatrix(call.far(0, Space::Matrix), call[1],
                                      addend ? &*addend : nullptr);
}

Lanes print(const Call &call, unsigned formatIndex, std::optional<uint32_t> pe) {
  evaluatePrint(call.evaluator, call.site, formatIndex, pe);
  return call.evaluator.number(sizeof(int), 0);
}

Lanes printOnOnePe(const Call &call) {
  const auto pe = static_cast<int32_t>(call.known(0, "PE"));
  if (pe < 0 || pe >= int{mncore::peCount})
    throw Rejection{
        fmt::format("there is no PE {}; they count from 0 to {}", pe, mncore::peCount - 1)};
  return print(call, 1, pe);
}

enum class Reach : uint8_t { OnePe, AllPes };

struct Row {
  StringLiteral name;
  Lanes (*evaluate)(const Call &);
  Reach reach;
  unsigned argumentCount;
  /// If the name is followed by a digit, how many there are to choose from.
  unsigned digitCount = 0;
};

constexpr Row rows[] = {
    {"__builtin_l2bm_malloc", allocate<Space::L2bm>, Reach::OnePe, 1},
    {"__builtin_l1bm_malloc", allocate<Space::L1bm>, Reach::OnePe, 1},
    {"__builtin_dram_punicast_l2bm_", move<Space::Dram, Space::L2bm, inferred::downloadUnit>,
     Reach::AllPes, 3, 2},
    {"__builtin_dram_punicast_upload_", move<Space::L2bm, Space::Dram, inferred::uploadUnit>,
     Reach::AllPes, 3, 2},
    {"__builtin_l2bm_distribute", deal<Space::L2bm, Space::L1bm>, Reach::AllPes, 2},
    {"__builtin_l2bm_gather", deal<Space::L1bm, Space::L2bm>, Reach::AllPes, 2},
    {"__builtin_l1bm_distribute", receive, Reach::AllPes, 2},
    {"__builtin_l1bm_gather", send, Reach::AllPes, 2},
    {"__builtin_scatter", scatter, Reach::AllPes, 4},
    {"__builtin_gather", gather, Reach::AllPes, 4},
    {"__builtin_frelu0x8", [](const Call &call) { return relu(call[0], call[1]); }, Reach::OnePe,
     2},
    {"__crosslane_block_floats", [](const Call &call) { return toBlockFloats(call[0]); },
     Reach::AllPes, 1},
    {"__builtin_fmwrite", writeMatrix, Reach::AllPes, 2, 8},
    {"__builtin_fmread", readMatrix, Reach::AllPes, 1, 8},
    {"__builtin_fmfma_raw", multiplyByMatrix, Reach::AllPes, 3},
    {"__builtin_fmmul_raw", multiplyByMatrix, Reach::AllPes, 2},
    {"printf", [](const Call &call) { return print(call, 0, 0); }, Reach::OnePe, 1},
    {"crosslane_printf_all", [](const Call &call) { return print(call, 0, std::nullopt); },
     Reach::OnePe, 1},
    {"crosslane_printf_pe", printOnOnePe, Reach::OnePe, 2},
    {"crosslane_pe_index", [](const Call &call) { return peIndex(call.evaluator.graph); },
     Reach::OnePe, 0},
};

} // namespace

Lanes evaluateBuiltin(Evaluator &evaluator, const CallBase &call, StringRef name) {
  for (const Row &row : rows) {
    const unsigned digit = row.digitCount == 0 ? 0 : name.back() - '0';
    if (name.drop_back(row.digitCount == 0 ? 0 : 1) != row.name ||
        digit >= std::max(row.digitCount, 1U) ||
        call.getFunctionType()->getNumParams() != row.argumentCount)
      continue;
    if (row.reach == Reach::AllPes)
      evaluator.requireAllPes(name);
    return row.evaluate({evaluator, evaluator.farMemory, call, name, digit});
  }
  throw Rejection{fmt::format(
      "'{}' is not defined in this source, and is no builtin that Crosslane has", demangle(name))};
}

} // namespace crosslane::mncl
