// Kernels that read and write images.

#include "Fixture.h"

#include <array>
#include <cmath>
#include <cstring>
#include <random>

namespace crosslane::test {
namespace {

using testing::ElementsAre;
using testing::FloatNear;
using testing::Pointwise;
using Colour = std::array<float, 4>;

class Sampling : public OpenClTest {
protected:
  cl_mem image(cl_image_format format, const cl_image_desc &shape, const void *texels) {
    return own(created(clCreateImage, context, texels ? CL_MEM_COPY_HOST_PTR : 0, &format, &shape,
                       const_cast<void *>(texels)),
               clReleaseMemObject);
  }

  cl_mem oneTexel(cl_image_format format, const void *texel) {
    return image(format, {CL_MEM_OBJECT_IMAGE2D, 1, 1}, texel);
  }

  std::array<cl_uint, 4> texelOf(cl_mem image) {
    const size_t origin[3] = {}, region[3] = {1, 1, 1};
    std::array<cl_uint, 4> words{};
    succeed(clEnqueueReadImage(queue, image, CL_TRUE, origin, region, 0, 0, words.data(), 0,
                               nullptr, nullptr));
    return words;
  }
};

struct Encoded {
  cl_image_format format;
  std::array<cl_uint, 4> words;
  Colour colour;
};

const Encoded encodedColours[] = {
    {{CL_RGBA, CL_FLOAT}, {0x3f800000, 0xc0000000, 0, 0x3e800000}, {1, -2, 0, 0.25}},
    {{CL_RA, CL_FLOAT}, {0x40400000, 0x3f000000}, {3, 0, 0, 0.5}},
    {{CL_LUMINANCE, CL_FLOAT}, {0x40400000}, {3, 3, 3, 1}},
    {{CL_RGBA, CL_HALF_FLOAT}, {0xc0003c00, 0x38000001}, {1, -2, 0x1p-24, 0.5}},
    {{CL_RGBA, CL_UNORM_INT8}, {0x6633ff00}, {0, 1, 0.2, 0.4}},
    {{CL_BGRA, CL_UNORM_INT8}, {0x6633ff00}, {0.2, 1, 0, 0.4}},
    {{CL_ARGB, CL_UNORM_INT8}, {0x6633ff00}, {1, 0.2, 0.4, 0}},
    {{CL_ABGR, CL_SNORM_INT8}, {0x817f0001}, {-1, 1, 0, 1.0F / 127}},
    {{CL_A, CL_UNORM_INT8}, {0x33}, {0, 0, 0, 0.2}},
    {{CL_INTENSITY, CL_UNORM_INT16}, {0x3333}, {0.2, 0.2, 0.2, 0.2}},
    {{CL_RG, CL_SNORM_INT16}, {0x7fffffff}, {-1.0F / 32767, 1, 0, 1}},
    {{CL_RGB, CL_UNORM_SHORT_565}, {0xf841}, {1, 2.0F / 63, 1.0F / 31, 1}},
    {{CL_RGB, CL_UNORM_SHORT_555}, {0x7c41}, {1, 2.0F / 31, 1.0F / 31, 1}},
    {{CL_RGB, CL_UNORM_INT_101010}, {0x3ff00801}, {1, 2.0F / 1023, 1.0F / 1023, 1}},
    {{CL_RGBA, CL_UNORM_INT_101010_2}, {0xffc00005}, {1, 0, 1.0F / 1023, 1.0F / 3}},
};

constexpr const char *readTexel = R"(
  kernel void k(read_only image2d_t image, global float4 *colour, global int *format) {
    *colour = read_imagef(image, (int2)0);
    format[0] = get_image_channel_order(image);
    format[1] = get_image_channel_data_type(image);
  })";

constexpr const char *writeTexel = R"(
  kernel void k(write_only image2d_t image, float4 colour) {
    write_imagef(image, (int2)0, colour);
    write_imagef(image, (int2)(1 << 30, 0), 9);
    write_imagef(image, (int2)(0, -1), 9);
  })";

TEST_F(Sampling, ReadsAndWritesEveryKindOfFormat) {
  cl_kernel reader = buildKernel(readTexel), writer = buildKernel(writeTexel);
  cl_mem colourOut = buffer(sizeof(Colour)), formatOut = buffer(2 * sizeof(cl_int));
  for (const auto &[format, words, colour] : encodedColours) {
    SCOPED_TRACE(testing::Message() << std::hex << format.image_channel_order << " "
                                    << format.image_channel_data_type);
    setArguments(reader, oneTexel(format, words.data()), colourOut, formatOut);
    run(reader, {1});
    EXPECT_THAT(read<float>(colourOut), testing::ElementsAreArray(colour));
    EXPECT_THAT(read<cl_uint>(formatOut),
                ElementsAre(format.image_channel_order, format.image_channel_data_type));
    cl_mem written = oneTexel(format, nullptr);
    setArguments(writer, written, colour);
    run(writer, {1});
    EXPECT_EQ(texelOf(written), words);
  }

  const cl_uint codes = 0x80ff800a;
  setArguments(reader, oneTexel({CL_sBGRA, CL_UNORM_INT8}, &codes), colourOut, formatOut);
  run(reader, {1});
  EXPECT_THAT(read<float>(colourOut),
              Pointwise(FloatNear(1e-6), Colour{1, 0.2158605, 0.0030353, 128.0 / 255}));
}

TEST_F(Sampling, WritesSaturateAndRoundToEven) {
  cl_kernel kernel = buildKernel(R"(
    kernel void k(write_only image2d_t unorm, write_only image2d_t snorm, write_only image2d_t s,
                  write_only image2d_t u, write_only image2d_t red) {
      write_imagef(unorm, (int2)0, (float4)(-1, NAN, INFINITY, 0.5f));
      write_imagef(snorm, (int2)0, (float4)(-9, NAN, 2, -0.5f));
      write_imagei(s, (int2)0, (int4)(-40000, 40000, -2, 3));
      write_imageui(u, (int2)0, (uint4)(UINT_MAX, 256, 0, 7));
      float4 partlySet;
      partlySet.x = 0.2f;
      write_imagef(red, (int2)0, partlySet);
    })");
  cl_mem unorm = oneTexel({CL_RGBA, CL_UNORM_INT8}, nullptr);
  cl_mem snorm = oneTexel({CL_RGBA, CL_SNORM_INT8}, nullptr);
  cl_mem shorts = oneTexel({CL_RGBA, CL_SIGNED_INT16}, nullptr);
  cl_mem bytes = oneTexel({CL_RGBA, CL_UNSIGNED_INT8}, nullptr);
  cl_mem red = oneTexel({CL_R, CL_UNORM_INT8}, nullptr);
  setArguments(kernel, unorm, snorm, shorts, bytes, red);
  run(kernel, {1});
  EXPECT_EQ(texelOf(unorm)[0], 0x80ff0000);
  EXPECT_EQ(texelOf(snorm)[0], 0xc07f0081);
  EXPECT_THAT(texelOf(shorts), ElementsAre(0x7fff8000, 0x0003fffe, 0, 0));
  EXPECT_EQ(texelOf(bytes)[0], 0x0700ffffU);
  EXPECT_EQ(texelOf(red)[0], 0x33U);
}

/// The image that the filters are tried on: an endless function of the texel's index.
struct Volume {
  static constexpr std::array<int, 3> size{5, 4, 3};
  cl_addressing_mode mode;

  static float stored(int x, int y, int z) {
    return static_cast<float>(x * x + 7 * y + 31 * z + 1);
  }

  float texel(std::array<int, 3> at) const {
    for (size_t axis = 0; axis < 3; ++axis) {
      const int n = size[axis], folded = (at[axis] % (2 * n) + 2 * n) % (2 * n);
      if (mode == CL_ADDRESS_CLAMP && (at[axis] < 0 || at[axis] >= n))
        return 0;
      at[axis] = mode == CL_ADDRESS_REPEAT            ? folded % n
                 : mode == CL_ADDRESS_MIRRORED_REPEAT ? std::min(folded, 2 * n - 1 - folded)
                                                      : std::clamp(at[axis], 0, n - 1);
    }
    return stored(at[0], at[1], at[2]);
  }

  /// The point is in texels. A texel's weight falls with its distance along each axis.
  float sample(const Colour &point, bool isLinear) const {
    float sum = 0;
    for (int corner = 0; corner < (isLinear ? 8 : 1); ++corner) {
      std::array<int, 3> at{};
      float weight = 1;
      for (size_t axis = 0; axis < 3; ++axis) {
        const float centred = point[axis] - (isLinear ? 0.5F : 0);
        at[axis] = static_cast<int>(std::floor(centred)) + (corner >> axis & 1);
        weight *= isLinear ? 1 - std::abs(centred - static_cast<float>(at[axis])) : 1;
      }
      sum += weight * texel(at);
    }
    return sum;
  }
};

TEST_F(Sampling, FollowsEveryAddressingModeWithBothFilters) {
  cl_kernel kernel = buildKernel(R"(
    kernel void k(read_only image3d_t image, sampler_t sampler, int normalised,
                  global const float4 *points, global float *out) {
      const float4 scale = normalised ? convert_float4(get_image_dim(image)) : 1;
      out[get_global_id(0)] = read_imagef(image, sampler, points[get_global_id(0)] / scale).x;
    })");
  std::vector<float> texels(5 * 4 * 3);
  for (int index = 0; index < std::ssize(texels); ++index)
    texels[index] = Volume::stored(index % 5, index / 5 % 4, index / 20);
  cl_mem volume = image({CL_R, CL_FLOAT}, {CL_MEM_OBJECT_IMAGE3D, 5, 4, 3}, texels.data());
  std::mt19937 random(5); // NOLINT(bugprone-random-generator-seed)
  std::vector<Colour> points(500);
  for (Colour &point : points) // Never on a texel's edge, where rounding would choose.
    std::ranges::generate(point, [&] { return static_cast<float>(random() % 96) / 8 - 3.9375F; });
  cl_mem in = bufferOf(points), out = buffer(points.size() * sizeof(float));

  for (const auto &[mode, normalised] : {std::pair{CL_ADDRESS_CLAMP_TO_EDGE, 0},
                                         {CL_ADDRESS_CLAMP, 0},
                                         {CL_ADDRESS_CLAMP, 1},
                                         {CL_ADDRESS_REPEAT, 1},
                                         {CL_ADDRESS_MIRRORED_REPEAT, 1}}) {
    for (const int filter : {CL_FILTER_NEAREST, CL_FILTER_LINEAR}) {
      cl_sampler sampler =
          own(created(clCreateSampler, context, normalised, mode, filter), clReleaseSampler);
      setArguments(kernel, volume, sampler, normalised, in, out);
      run(kernel, {points.size()});
      std::vector<float> expected(points.size());
      std::ranges::transform(points, expected.begin(), [&](const Colour &point) {
        return Volume{static_cast<cl_addressing_mode>(mode)}.sample(point,
                                                                    filter == CL_FILTER_LINEAR);
      });
      EXPECT_THAT(read<float>(out), Pointwise(FloatNear(1e-3), expected)) << mode << " " << filter;
    }
  }
}

TEST_F(Sampling, ClampsLayersAndTakesSamplersFromTheSource) {
  cl_kernel kernel = buildKernel(R"(
    constant sampler_t border = CLK_ADDRESS_CLAMP | CLK_FILTER_NEAREST;
    kernel void k(read_only image1d_array_t rows, global int4 *out) {
      const sampler_t repeat = CLK_NORMALIZED_COORDS_TRUE | CLK_ADDRESS_REPEAT | CLK_FILTER_NEAREST;
      out[0] = read_imagei(rows, border, (int2)(1, 99));
      out[1] = read_imagei(rows, border, (int2)(2, 0));
      out[2] = read_imagei(rows, repeat, (float2)(-0.25f, 0.5f));
      out[3] = read_imagei(rows, repeat, (float2)(1.25f, 1.5f));
      out[4] = read_imagei(rows, border, (float2)(NAN, NAN));
      out[5] = (int4)(get_image_width(rows), get_image_array_size(rows), 0, 0);
    })");
  const cl_short texels[] = {1, -2, 3, 4, 5, -6};
  cl_mem out = buffer(6 * sizeof(cl_int4));
  setArguments(kernel,
               image({CL_R, CL_SIGNED_INT16}, {CL_MEM_OBJECT_IMAGE1D_ARRAY, 2, 0, 0, 3}, texels),
               out);
  run(kernel, {1});
  using Four = std::array<cl_int, 4>;
  EXPECT_THAT(read<Four>(out), ElementsAre(Four{-6, 0, 0, 1}, Four{0, 0, 0, 1}, Four{-2, 0, 0, 1},
                                           Four{5, 0, 0, 1}, Four{0, 0, 0, 1}, Four{2, 3, 0, 0}));
}

TEST_F(Sampling, ReadsBackWhatItWroteToADepthImage) {
  cl_kernel kernel = buildKernel(R"(
    kernel void k(read_write image2d_array_depth_t image, global float *out) {
      const int4 at = (int4)(get_global_id(0), get_global_id(1), get_global_id(2), 0);
      write_imagef(image, at, get_global_linear_id());
      work_group_barrier(CLK_IMAGE_MEM_FENCE);
      out[get_global_linear_id()] = read_imagef(image, (int4)(1, 1, 1, 0) - at);
    })",
                                 "-cl-std=CL3.0");
  cl_mem out = buffer(8 * sizeof(float));
  setArguments(
      kernel, image({CL_DEPTH, CL_FLOAT}, {CL_MEM_OBJECT_IMAGE2D_ARRAY, 2, 2, 0, 2}, nullptr), out);
  run(kernel, {2, 2, 2}, {2, 2, 2});
  EXPECT_THAT(read<float>(out), ElementsAre(7, 6, 5, 4, 3, 2, 1, 0));
}

} // namespace
} // namespace crosslane::test
