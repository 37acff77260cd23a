#pragma once

#include "compiler/CpuJobs.h"
#include "compiler/PtxJobs.h"
#include "ir/Signature.h"
#include "support/Cache.h"

#include <functional>

namespace crosslane {

/// Throws InvalidImage.
std::vector<UnitSignature> readSignatures(const std::vector<std::string> &containers);

/// Gives the code of one module: from the cache if it can, and else from the compiler.
class Builder {
public:
  /// The containers must outlive the builder.
  Builder(std::vector<std::string_view> containers, bool useCache);

  /// Throws InvalidImage with the compiler's message.
  [[nodiscard]] std::string globals() const;
  /// These throw CompileFailed with the compiler's message.
  [[nodiscard]] std::string kernel(const std::string &name, const CpuVariant &variant) const;
  [[nodiscard]] std::string ptx(uint32_t capability, const PtxVariant &variant) const;

private:
  std::string cached(CacheKey key, const std::function<std::string()> &compile) const;

  std::vector<std::string_view> containers;
  /// Of the containers.
  CacheKey contentKey;
  std::optional<Cache> cache;
};

} // namespace crosslane
