#pragma once

#include "cli/system/Files.h"

#include <cstdint>
#include <set>
#include <vector>

namespace crosslane::cli {

enum class Inclusion : uint8_t { Never, UnderCondition, Always };

/// The types of OpenCL device that a program names.
struct DeviceTypes {
  bool gpu = false;
  /// A type that a CPU has: its own, the default or all.
  bool cpu = false;

  DeviceTypes &operator|=(const DeviceTypes &other) {
    gpu |= other.gpu;
    cpu |= other.cpu;
    return *this;
  }
};

/// How a host program comes by its Metal shaders.
struct MetalUse {
  /// It includes a header of metal-cpp.
  bool includesHeaders = false;
  bool opensDefaultLibrary = false;
  /// One of its strings ends as the name of a shader's source does.
  bool namesShaderSource = false;
  /// Its strings that end as the names of libraries do.
  std::vector<std::string> libraries;

  MetalUse &operator|=(const MetalUse &other) {
    includesHeaders |= other.includesHeaders;
    opensDefaultLibrary |= other.opensDefaultLibrary;
    namesShaderSource |= other.namesShaderSource;
    libraries.insert(libraries.end(), other.libraries.begin(), other.libraries.end());
    return *this;
  }
};

/// What a host program shows of Tenstorrent's TT-Metalium.
struct MetaliumUse {
  bool includesHeaders = false;
  /// It calls a member that bfloat16 lost when it began to round. Its includes do not tell.
  bool usesOlderBfloat16 = false;

  MetaliumUse &operator|=(const MetaliumUse &other) {
    includesHeaders |= other.includesHeaders;
    usesOlderBfloat16 |= other.usesOlderBfloat16;
    return *this;
  }
};

/// What a source shows of MNCL, as a kernel's or as a host's.
struct MnclUse {
  bool includesDeviceHeader = false;
  bool includesHostHeaders = false;
  /// The functions that follow `NO_MANGLING void`.
  std::vector<std::string> entries;
  /// Its strings that end as the names of binaries do.
  std::set<std::string> binaries;

  MnclUse &operator|=(const MnclUse &host) {
    includesHostHeaders |= host.includesHostHeaders;
    binaries.insert(host.binaries.begin(), host.binaries.end());
    return *this;
  }
};

/// What a source and the user's own headers show of the language they are written in.
struct SourceTraits {
  Inclusion hipHeaders = Inclusion::Never;
  /// It includes a CUDA header, or uses a name of CUDA's runtime.
  bool namesCuda = false;
  /// It uses a name or a macro of HIP's, or includes a header of ROCm's.
  bool namesHip = false;
  /// It declares or launches a kernel, or declares device code.
  bool hasDeviceCode = false;
  bool usesOpenMp = false;
  bool usesMpi = false;
  /// It includes crosslane.hpp.
  bool usesLibrary = false;
  /// It names the template `texture` or `surface`.
  bool usesTextureReferences = false;
  /// It includes Thrust, CUB or libcu++, by any of their names.
  bool usesCccl = false;
  /// It includes a header of OpenCL's host API.
  bool usesOpenCl = false;
  DeviceTypes deviceTypes;
  /// Its strings that end as the names of OpenCL sources do.
  std::vector<std::string> kernelFiles;
  MetalUse metal;
  MetaliumUse metalium;
  MnclUse mncl;
};

/// Reads the text without preprocessing it, so it takes no compiler and sees every branch of an
/// `#if`. It follows includes into the includer's folder and `includeFolders`.
SourceTraits scanSource(const Path &source, const std::vector<Path> &includeFolders);

} // namespace crosslane::cli
