#pragma once

#include "compiler/CpuJobs.h"
#include "support/Cache.h"

#include <functional>

namespace crosslane::cpu {

/// Gives the objects of one module: from the cache if it can, and else from the compiler.
class Builder {
public:
  /// The containers must outlive the builder.
  Builder(std::vector<std::string_view> containers, bool useCache);

  /// Throws InvalidImage with the compiler's message.
  [[nodiscard]] std::string globals() const;
  /// Throws CompileFailed with the compiler's message.
  [[nodiscard]] std::string kernel(const std::string &name, const CpuVariant &variant) const;

private:
  std::string cached(CacheKey key, const std::function<std::string()> &compile) const;

  std::vector<std::string_view> containers;
  /// Of the containers.
  CacheKey contentKey;
  std::optional<Cache> cache;
};

} // namespace crosslane::cpu
