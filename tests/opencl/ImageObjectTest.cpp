// Images and samplers as the host sees them.
#include "Fixture.h"

#include <algorithm>
#include <array>
#include <numeric>

namespace crosslane::test {
namespace {

using testing::ElementsAre;
using testing::ElementsAreArray;
using Texels = std::vector<uint32_t>;
using Triple = std::array<size_t, 3>;

constexpr cl_image_format word{CL_R, CL_UNSIGNED_INT32};
constexpr cl_image_format colour{CL_RGBA, CL_UNORM_INT8};
constexpr cl_image_format srgb{CL_sRGBA, CL_UNORM_INT8};

cl_image_desc plane(size_t width, size_t height, size_t rowPitch = 0, cl_mem parent = nullptr) {
  cl_image_desc description{CL_MEM_OBJECT_IMAGE2D, width, height, 0, 0, rowPitch};
  description.mem_object = parent;
  return description;
}

Texels counting(size_t size) {
  Texels texels(size);
  std::iota(texels.begin(), texels.end(), 0);
  return texels;
}

class ImageObjectTest : public OpenClTest {
protected:
  cl_mem image(cl_image_desc description, cl_image_format format = word, cl_mem_flags flags = 0,
               void *host = nullptr) {
    return own(created(clCreateImage, context, flags, &format, &description, host),
               clReleaseMemObject);
  }

  cl_int imageRefusal(cl_image_desc description, cl_image_format format = word,
                      cl_mem_flags flags = 0, void *host = nullptr) {
    return refusal(clCreateImage, context, flags, &format, &description, host);
  }

  /// Of an image whose texels have four bytes.
  Texels texelsOf(cl_mem memory, Triple origin, Triple region) {
    Texels texels(region[0] * region[1] * region[2]);
    succeed(clEnqueueReadImage(queue, memory, CL_TRUE, origin.data(), region.data(), 0, 0,
                               texels.data(), 0, nullptr, nullptr));
    return texels;
  }

  cl_int fill(cl_mem memory, const void *value, Triple origin, Triple region) {
    return clEnqueueFillImage(queue, memory, value, origin.data(), region.data(), 0, nullptr,
                              nullptr);
  }

  cl_int copy(cl_mem source, Triple from, cl_mem target, Triple to, Triple region) {
    return clEnqueueCopyImage(queue, source, target, from.data(), to.data(), region.data(), 0,
                              nullptr, nullptr);
  }

  std::vector<cl_image_format> formats(cl_mem_flags flags, cl_mem_object_type type) {
    cl_uint count = 0;
    succeed(clGetSupportedImageFormats(context, flags, type, 0, nullptr, &count));
    std::vector<cl_image_format> all(count);
    succeed(clGetSupportedImageFormats(context, flags, type, count, all.data(), nullptr));
    return all;
  }

  static std::vector<size_t> geometry(cl_mem memory) {
    std::vector<size_t> numbers;
    for (const cl_image_info name : {CL_IMAGE_WIDTH, CL_IMAGE_HEIGHT, CL_IMAGE_DEPTH,
                                     CL_IMAGE_ARRAY_SIZE, CL_IMAGE_ROW_PITCH, CL_IMAGE_SLICE_PITCH})
      numbers.push_back(info<size_t>(clGetImageInfo, memory, name));
    return numbers;
  }
};

TEST_F(ImageObjectTest, EachTypeFindsItsTexelsByTheHostsPitches) {
  // Rows are 5 texels apart in the host's memory, and slices 20.
  const struct {
    cl_mem_object_type type;
    std::vector<size_t> geometry;
    Triple origin;
    Triple region;
    Texels wanted;
  } cases[] = {
      {CL_MEM_OBJECT_IMAGE1D, {4, 0, 0, 0, 20, 0}, {1, 0, 0}, {2, 1, 1}, {1, 2}},
      {CL_MEM_OBJECT_IMAGE1D_ARRAY, {4, 0, 0, 5, 20, 80}, {3, 3, 0}, {1, 2, 1}, {63, 83}},
      {CL_MEM_OBJECT_IMAGE2D, {4, 3, 0, 0, 20, 0}, {2, 1, 0}, {2, 2, 1}, {7, 8, 12, 13}},
      {CL_MEM_OBJECT_IMAGE2D_ARRAY, {4, 3, 0, 5, 20, 80}, {0, 1, 3}, {1, 2, 2}, {65, 70, 85, 90}},
      {CL_MEM_OBJECT_IMAGE3D, {4, 3, 2, 0, 20, 80}, {3, 2, 0}, {1, 1, 2}, {13, 33}},
  };
  Texels host = counting(100);
  for (const cl_mem_flags flags : {CL_MEM_USE_HOST_PTR, CL_MEM_COPY_HOST_PTR})
    for (const auto &each : cases) {
      cl_mem memory = image({each.type, 4, 3, 2, 5, 20, 80}, word, flags, host.data());
      EXPECT_EQ(geometry(memory), each.geometry);
      EXPECT_EQ(texelsOf(memory, each.origin, each.region), each.wanted);

      size_t row = 1;
      size_t slice = 1;
      const auto *mapped = static_cast<uint32_t *>(
          created(clEnqueueMapImage, queue, memory, CL_TRUE, CL_MAP_READ, each.origin.data(),
                  each.region.data(), &row, &slice, 0, nullptr, nullptr));
      EXPECT_EQ(*mapped, each.wanted.front());
      EXPECT_EQ(mapped == &host[each.wanted.front()], flags == CL_MEM_USE_HOST_PTR);
      EXPECT_EQ(row, each.geometry[4]);
      EXPECT_EQ(slice, each.geometry[5]);
    }
}

TEST_F(ImageObjectTest, TheLayersOfALineArrayAreASlicePitchApartOnTheHost) {
  cl_mem array = image({CL_MEM_OBJECT_IMAGE1D_ARRAY, 2, 0, 0, 2});
  const Texels host = counting(12);
  const auto write = [&](size_t row, size_t slice) {
    succeed(clEnqueueWriteImage(queue, array, CL_TRUE, Triple{}.data(), Triple{2, 2, 1}.data(), row,
                                slice, host.data(), 0, nullptr, nullptr));
    return texelsOf(array, {}, {2, 2, 1});
  };
  EXPECT_THAT(write(12, 0), ElementsAre(0, 1, 3, 4));
  EXPECT_THAT(write(12, 24), ElementsAre(0, 1, 6, 7));
}

TEST_F(ImageObjectTest, CopiesGoBetweenTypesAndThroughBuffers) {
  cl_mem volume = image({CL_MEM_OBJECT_IMAGE3D, 3, 3, 3});
  cl_mem lines = image({CL_MEM_OBJECT_IMAGE1D_ARRAY, 4, 0, 0, 4});
  cl_mem packed = bufferOf(counting(28));
  ASSERT_CL(clEnqueueCopyBufferToImage(queue, packed, volume, 4, Triple{}.data(),
                                       Triple{3, 3, 3}.data(), 0, nullptr, nullptr));
  ASSERT_CL(copy(volume, {1, 1, 2}, lines, {2, 1, 0}, {2, 2, 1}));
  cl_mem result = bufferOf(Texels(5));
  const auto copyOut = [&](size_t offset) {
    return clEnqueueCopyImageToBuffer(queue, lines, result, Triple{2, 1, 0}.data(),
                                      Triple{2, 2, 1}.data(), offset, 0, nullptr, nullptr);
  };
  ASSERT_CL(copyOut(4));
  EXPECT_THAT(read<uint32_t>(result), ElementsAre(0, 23, 24, 26, 27));
  EXPECT_EQ(copyOut(5), CL_INVALID_VALUE);
}

TEST_F(ImageObjectTest, CommandsNameWhatIsWrong) {
  cl_mem memory = image(plane(4, 4));
  const uint32_t value[4] = {};
  EXPECT_CL(copy(memory, {0, 0, 0}, memory, {2, 1, 0}, {2, 3, 1}));
  EXPECT_EQ(copy(memory, {0, 0, 0}, memory, {1, 1, 0}, {2, 2, 1}), CL_MEM_COPY_OVERLAP);
  EXPECT_EQ(copy(memory, {}, image(plane(4, 4), colour), {}, {1, 1, 1}), CL_IMAGE_FORMAT_MISMATCH);
  EXPECT_EQ(fill(buffer(64), value, {}, {1, 1, 1}), CL_INVALID_MEM_OBJECT);
  EXPECT_EQ(clEnqueueFillBuffer(queue, memory, value, 4, 0, 4, 0, nullptr, nullptr),
            CL_INVALID_MEM_OBJECT);
  EXPECT_EQ(fill(memory, value, {3, 0, 0}, {2, 1, 1}), CL_INVALID_VALUE);
  EXPECT_EQ(fill(memory, value, {2, 0, 0}, {SIZE_MAX, 1, 1}), CL_INVALID_VALUE);
  EXPECT_EQ(fill(memory, value, {0, 0, 1}, {1, 1, 1}), CL_INVALID_VALUE);
  EXPECT_EQ(fill(memory, value, {}, {1, 1, 0}), CL_INVALID_VALUE);
}

TEST_F(ImageObjectTest, AFillEncodesItsColour) {
  Texels zeros(4);
  cl_mem memory = image(plane(2, 2), {CL_BGRA, CL_UNORM_INT8}, CL_MEM_COPY_HOST_PTR, zeros.data());
  const float orange[] = {2, 0.2F, -1, 1};
  ASSERT_CL(fill(memory, orange, {1, 0, 0}, {1, 2, 1}));
  EXPECT_THAT(texelsOf(memory, {}, {2, 2, 1}), ElementsAre(0, 0xffff3300, 0, 0xffff3300));

  if (!sharesHostMemory())
    return;
  float wide[8] = {};
  ASSERT_CL(fill(image(plane(2, 1), {CL_RGBA, CL_FLOAT}, CL_MEM_USE_HOST_PTR, wide), orange,
                 {1, 0, 0}, {1, 1, 1}));
  ASSERT_CL(clFinish(queue));
  EXPECT_THAT(wide, ElementsAre(0, 0, 0, 0, 2, 0.2F, -1, 1));
}

TEST_F(ImageObjectTest, AnImageCanShowABufferOrAnotherImage) {
  Texels host = counting(12);
  host[9] = sharesHostMemory() ? 9 : 99; // A GPU takes its copy at once.
  cl_mem pixels = buffer(48, CL_MEM_READ_ONLY | CL_MEM_USE_HOST_PTR, host.data());
  cl_image_desc line = plane(12, 0, 0, pixels);
  line.image_type = CL_MEM_OBJECT_IMAGE1D_BUFFER;
  cl_mem flat = image(plane(3, 3, 16, pixels), colour);
  cl_mem view = image(plane(3, 3, 0, flat), srgb);
  host[9] = 99;
  EXPECT_THAT(texelsOf(image(line), {9, 0, 0}, {2, 1, 1}), ElementsAre(99, 10));
  EXPECT_THAT(texelsOf(view, {1, 1, 0}, {1, 2, 1}), ElementsAre(5, 99));
  EXPECT_EQ(info<cl_mem>(clGetImageInfo, flat, CL_IMAGE_BUFFER), pixels);
  EXPECT_EQ(info<cl_mem>(clGetMemObjectInfo, view, CL_MEM_ASSOCIATED_MEMOBJECT), flat);

  EXPECT_EQ(imageRefusal(plane(3, 4, 16, pixels)), CL_INVALID_IMAGE_SIZE);
  EXPECT_EQ(imageRefusal(plane(3, 3, 14, pixels)), CL_INVALID_IMAGE_FORMAT_DESCRIPTOR);
  EXPECT_EQ(imageRefusal(line, word, CL_MEM_WRITE_ONLY), CL_INVALID_VALUE);
  EXPECT_EQ(imageRefusal(plane(3, 3, 0, flat), word), CL_INVALID_IMAGE_FORMAT_DESCRIPTOR);
  EXPECT_EQ(imageRefusal(plane(3, 2, 0, flat), srgb), CL_INVALID_IMAGE_DESCRIPTOR);
}

TEST_F(ImageObjectTest, CreationNamesWhatIsWrong) {
  Texels host(64);
  const auto widest = info<size_t>(clGetDeviceInfo, device, CL_DEVICE_IMAGE2D_MAX_WIDTH);
  image(plane(widest, 1));
  EXPECT_EQ(imageRefusal(plane(widest + 1, 1)), CL_INVALID_IMAGE_SIZE);
  EXPECT_EQ(imageRefusal(plane(1, 0)), CL_INVALID_IMAGE_SIZE);
  EXPECT_EQ(imageRefusal({CL_MEM_OBJECT_BUFFER, 1}), CL_INVALID_IMAGE_DESCRIPTOR);
  EXPECT_EQ(imageRefusal({CL_MEM_OBJECT_IMAGE1D_BUFFER, 1}), CL_INVALID_IMAGE_DESCRIPTOR);
  EXPECT_EQ(imageRefusal(plane(2, 2, 8)), CL_INVALID_IMAGE_DESCRIPTOR);
  for (const size_t pitch : {size_t{4}, size_t{9}, size_t{1} << 63})
    EXPECT_EQ(imageRefusal(plane(2, 2, pitch), word, CL_MEM_USE_HOST_PTR, host.data()),
              CL_INVALID_IMAGE_DESCRIPTOR);
  EXPECT_EQ(imageRefusal(plane(2, 2), word, 0, host.data()), CL_INVALID_HOST_PTR);
  EXPECT_EQ(imageRefusal(plane(1, 1), {CL_RGBA, 1}), CL_INVALID_IMAGE_FORMAT_DESCRIPTOR);
  EXPECT_EQ(imageRefusal(plane(1, 1), {CL_R, CL_UNORM_SHORT_565}),
            CL_INVALID_IMAGE_FORMAT_DESCRIPTOR);
  EXPECT_EQ(imageRefusal(plane(1, 1), {CL_RGx, CL_FLOAT}), CL_IMAGE_FORMAT_NOT_SUPPORTED);
  EXPECT_EQ(imageRefusal(plane(1, 1), srgb, CL_MEM_WRITE_ONLY), CL_IMAGE_FORMAT_NOT_SUPPORTED);
  EXPECT_EQ(imageRefusal({CL_MEM_OBJECT_IMAGE1D, 1}, {CL_DEPTH, CL_FLOAT}),
            CL_IMAGE_FORMAT_NOT_SUPPORTED);
}

TEST_F(ImageObjectTest, TheOlderCallsMakeTheSameImages) {
  Texels host(64);
  EXPECT_THAT(geometry(own(created(clCreateImage3D, context, CL_MEM_USE_HOST_PTR, &word, 2, 3, 4,
                                   12, 0, host.data()),
                           clReleaseMemObject)),
              ElementsAre(2, 3, 4, 0, 12, 36));
  EXPECT_THAT(geometry(own(created(clCreateImage2D, context, 0, &word, 2, 3, 0, nullptr),
                           clReleaseMemObject)),
              ElementsAre(2, 3, 0, 0, 8, 0));
  EXPECT_EQ(refusal(clCreateImage3D, context, 0, &word, 2, 2, 1, 0, 0, nullptr),
            CL_INVALID_IMAGE_SIZE);
  EXPECT_EQ(refusal(clCreateImage2D, context, CL_MEM_USE_HOST_PTR, &word, 2, 2, 4, host.data()),
            CL_INVALID_IMAGE_SIZE);
}

TEST_F(ImageObjectTest, EveryListedFormatCanBeMade) {
  for (const cl_mem_flags flags : {CL_MEM_READ_ONLY, CL_MEM_WRITE_ONLY})
    for (const cl_mem_object_type type : {CL_MEM_OBJECT_IMAGE2D_ARRAY, CL_MEM_OBJECT_IMAGE3D}) {
      const std::vector<cl_image_format> listed = formats(flags, type);
      EXPECT_EQ(std::ranges::count(listed, CL_sRGBA, &cl_image_format::image_channel_order),
                flags == CL_MEM_READ_ONLY ? 1 : 0);
      for (const cl_image_format &format : listed)
        EXPECT_THAT(infoList<cl_uint>(clGetImageInfo, image({type, 1, 1, 1, 1}, format, flags),
                                      CL_IMAGE_FORMAT),
                    ElementsAre(format.image_channel_order, format.image_channel_data_type));
    }
}

TEST_F(ImageObjectTest, ASamplerKeepsWhatItWasGiven) {
  const auto settings = [](cl_sampler sampler) {
    return std::vector{info<cl_uint>(clGetSamplerInfo, sampler, CL_SAMPLER_NORMALIZED_COORDS),
                       info<cl_uint>(clGetSamplerInfo, sampler, CL_SAMPLER_ADDRESSING_MODE),
                       info<cl_uint>(clGetSamplerInfo, sampler, CL_SAMPLER_FILTER_MODE)};
  };
  const cl_sampler_properties list[] = {CL_SAMPLER_FILTER_MODE, CL_FILTER_LINEAR, 0};
  cl_sampler listed = own(created(clCreateSamplerWithProperties, context, list), clReleaseSampler);
  EXPECT_THAT(settings(listed), ElementsAre(CL_TRUE, CL_ADDRESS_CLAMP, CL_FILTER_LINEAR));
  EXPECT_THAT(infoList<cl_sampler_properties>(clGetSamplerInfo, listed, CL_SAMPLER_PROPERTIES),
              ElementsAreArray(list));
  EXPECT_THAT(
      settings(own(created(clCreateSampler, context, CL_FALSE, CL_ADDRESS_NONE, CL_FILTER_NEAREST),
                   clReleaseSampler)),
      ElementsAre(CL_FALSE, CL_ADDRESS_NONE, CL_FILTER_NEAREST));
}

TEST_F(ImageObjectTest, ASamplerRefusesWhatHasNoMeaning) {
  const std::vector<cl_sampler_properties> bad[] = {
      {CL_SAMPLER_CONTEXT, 0, 0},
      {CL_SAMPLER_FILTER_MODE, CL_ADDRESS_CLAMP, 0},
      {CL_SAMPLER_ADDRESSING_MODE, CL_FILTER_LINEAR, 0},
      {CL_SAMPLER_NORMALIZED_COORDS, CL_TRUE, CL_SAMPLER_NORMALIZED_COORDS, CL_TRUE, 0},
      {CL_SAMPLER_NORMALIZED_COORDS, CL_FALSE, CL_SAMPLER_ADDRESSING_MODE, CL_ADDRESS_REPEAT, 0},
  };
  for (const auto &list : bad)
    EXPECT_EQ(refusal(clCreateSamplerWithProperties, context, list.data()), CL_INVALID_VALUE)
        << testing::PrintToString(list);
}

} // namespace
} // namespace crosslane::test
