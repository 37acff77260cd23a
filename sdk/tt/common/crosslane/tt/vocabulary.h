// The names that TT-Metalium's hosts and kernels share.
#pragma once

#include <cstdint>

namespace tt {

enum class DataFormat : std::uint8_t {
  Float32 = 0,
  Float16 = 1,
  Bfp8 = 2,
  Bfp4 = 3,
  Tf32 = 4,
  Float16_b = 5,
  Bfp8_b = 6,
  Bfp4_b = 7,
  Int32 = 8,
  UInt16 = 9,
  Lf8 = 10,
  Bfp2 = 11,
  Int8 = 14,
  Bfp2_b = 15,
  UInt32 = 24,
  Fp8_e4m3 = 26,
  UInt8 = 30,
  RawUInt8 = 0xf0,
  RawUInt16 = 0xf1,
  RawUInt32 = 0xf2,
  Invalid = 0xff
};

// clang-format off
enum CBIndex : std::uint8_t {
  c_0, c_1, c_2, c_3, c_4, c_5, c_6, c_7, c_8, c_9, c_10, c_11, c_12, c_13, c_14, c_15,
  c_16, c_17, c_18, c_19, c_20, c_21, c_22, c_23, c_24, c_25, c_26, c_27, c_28, c_29, c_30, c_31,
  c_32, c_33, c_34, c_35, c_36, c_37, c_38, c_39, c_40, c_41, c_42, c_43, c_44, c_45, c_46, c_47,
  c_48, c_49, c_50, c_51, c_52, c_53, c_54, c_55, c_56, c_57, c_58, c_59, c_60, c_61, c_62, c_63,
  SIZE
};

enum CB : std::uint8_t {
  c_in0, c_in1, c_in2, c_in3, c_in4, c_in5, c_in6, c_in7,
  dataflow0, dataflow1, dataflow2, dataflow3, dataflow4, dataflow5, dataflow6, dataflow7,
  c_out0, c_out1, c_out2, c_out3, c_out4, c_out5, c_out6, c_out7,
  c_intermed0, c_intermed1, c_intermed2, c_intermed3, c_intermed4, c_intermed5, c_intermed6,
  c_intermed7
};
// clang-format on

/// The bytes of a 32x32 tile; 0 for no format. A block format has an exponent for 16 values.
constexpr std::uint32_t tile_size(DataFormat format) {
  using enum DataFormat;
  switch (format) {
  case Float32:
  case Tf32:
  case Int32:
  case UInt32:
  case RawUInt32:
    return 4096;
  case Float16:
  case Float16_b:
  case UInt16:
  case RawUInt16:
    return 2048;
  case Int8:
  case UInt8:
  case Lf8:
  case Fp8_e4m3:
  case RawUInt8:
    return 1024;
  case Bfp8:
  case Bfp8_b:
    return 64 + 1024;
  case Bfp4:
  case Bfp4_b:
    return 64 + 512;
  case Bfp2:
  case Bfp2_b:
    return 64 + 256;
  default:
    return 0;
  }
}

namespace constants {
constexpr std::uint32_t TILE_HEIGHT = 32;
constexpr std::uint32_t TILE_WIDTH = 32;
constexpr std::uint32_t TILE_HW = TILE_HEIGHT * TILE_WIDTH;
constexpr std::uint32_t FACE_HEIGHT = 16;
constexpr std::uint32_t FACE_WIDTH = 16;
constexpr std::uint32_t FACE_HW = FACE_HEIGHT * FACE_WIDTH;
constexpr std::uint32_t BFLOAT8_B_TILE_HW = tile_size(DataFormat::Bfp8_b);
constexpr std::uint32_t BFLOAT4_B_TILE_HW = tile_size(DataFormat::Bfp4_b);
} // namespace constants

} // namespace tt

/// The usual values of a semaphore.
constexpr std::uint32_t INVALID = 0;
constexpr std::uint32_t VALID = 1;
