#include "cli/building/Architectures.h"

#include "cli/system/Failure.h"
#include "compiler/SourceJobs.h"

#include <algorithm>
#include <charconv>
#include <optional>
#include <set>

namespace crosslane::cli {
namespace {

constexpr std::string_view nvidiaPrefixes[] = {"sm_", "compute_", "lto_"};
constexpr std::string_view wildcards[] = {"native", "all", "all-major", "amdgcnspirv"};

std::optional<uint32_t> nvidiaCapability(std::string_view name) {
  for (const auto prefix : nvidiaPrefixes) {
    if (!name.starts_with(prefix))
      continue;
    uint32_t number = 0;
    const auto [suffix, error] = std::from_chars(name.begin() + prefix.size(), name.end(), number);
    const std::string_view variant(suffix, name.end());
    if (number >= 10 && number < 1000 && (variant.empty() || variant == "a" || variant == "f"))
      return number * 10;
  }
  return std::nullopt;
}

/// gfx90a:xnack- is generation 9, gfx1100 is 11, and gfx10-3-generic is 10.
std::optional<uint32_t> amdGeneration(std::string_view name) {
  if (!name.starts_with("gfx"))
    return std::nullopt;
  const auto model = name.substr(3, name.find_first_of(":-") - 3);
  const auto digits = model.size() > 2 ? model.substr(0, model.size() - 2) : model;
  uint32_t generation = 0;
  const auto [end, error] = std::from_chars(digits.begin(), digits.end(), generation);
  return end == digits.end() && generation >= 6 ? std::optional(generation) : std::nullopt;
}

} // namespace

uint32_t chooseCudaArch(const Words &architectures) {
  const uint32_t ours = SourceJob().cudaArch;
  std::set<uint32_t> named;
  for (const auto &name : architectures) {
    if (const auto capability = nvidiaCapability(name))
      named.insert(*capability);
    else if (amdGeneration(name) || std::ranges::count(wildcards, name) != 0)
      named.insert(ours);
    else
      fail("unknown GPU architecture '{}'; names are like sm_80, compute_80 and gfx90a", name);
  }
  if (named.empty())
    return ours;
  const auto tooNew = named.upper_bound(ours);
  return tooNew == named.begin() ? *tooNew : *std::prev(tooNew);
}

uint32_t impliedWarpSize(const Words &architectures) {
  constexpr uint32_t firstRdnaGeneration = 10;
  for (const auto &name : architectures)
    if (const auto generation = amdGeneration(name))
      return *generation < firstRdnaGeneration ? 64 : 32;
  return 32;
}

} // namespace crosslane::cli
