#include "api/opencl/memory/Sampler.h"

#include "api/opencl/base/Info.h"
#include "api/opencl/base/Properties.h"
#include "sampling/Image.h"

#include <algorithm>

namespace crosslane::opencl {
namespace {

using Settings = Sampler::Settings;
using Properties = std::vector<cl_sampler_properties>;

struct AddressingRow {
  cl_sampler_properties name;
  AddressMode mode;
  bool needsNormalised;
};

constexpr AddressingRow addressingModes[] = {
    {CL_ADDRESS_NONE, AddressMode::ClampToEdge, false},
    {CL_ADDRESS_CLAMP_TO_EDGE, AddressMode::ClampToEdge, false},
    {CL_ADDRESS_CLAMP, AddressMode::Border, false},
    {CL_ADDRESS_REPEAT, AddressMode::Repeat, true},
    {CL_ADDRESS_MIRRORED_REPEAT, AddressMode::MirroredRepeat, true},
};

struct PropertyRow {
  cl_sampler_properties name;
  cl_sampler_properties Settings::*setting;
};

constexpr PropertyRow samplerProperties[] = {
    {CL_SAMPLER_NORMALIZED_COORDS, &Settings::normalised},
    {CL_SAMPLER_ADDRESSING_MODE, &Settings::addressing},
    {CL_SAMPLER_FILTER_MODE, &Settings::filter},
};

constexpr InfoRow<Sampler> samplerInfo[] = {
    row<cl_uint, &Sampler::referenceCount>(CL_SAMPLER_REFERENCE_COUNT),
    row<cl_context, &Sampler::contextHandle>(CL_SAMPLER_CONTEXT),
    row<cl_bool>(CL_SAMPLER_NORMALIZED_COORDS, [](auto &self) { return self.settings.normalised; }),
    row<cl_uint>(CL_SAMPLER_ADDRESSING_MODE, [](auto &self) { return self.settings.addressing; }),
    row<cl_uint>(CL_SAMPLER_FILTER_MODE, [](auto &self) { return self.settings.filter; }),
    row<Properties, &Sampler::properties>(CL_SAMPLER_PROPERTIES),
};

uint32_t encode(const Settings &settings) {
  const bool normalised = settings.normalised == CL_TRUE;
  const bool linear = settings.filter == CL_FILTER_LINEAR;
  check(normalised || settings.normalised == CL_FALSE);
  check(linear || settings.filter == CL_FILTER_NEAREST);
  const auto *addressing =
      std::ranges::find(addressingModes, settings.addressing, &AddressingRow::name);
  check(addressing != std::end(addressingModes) && (normalised || !addressing->needsNormalised));
  return samplerBits(normalised, linear, addressing->mode);
}

} // namespace

Sampler::Sampler(Context &context, const Settings &settings, Properties properties)
    : Handled(context), settings(settings), properties(std::move(properties)),
      encoded(encode(settings)) {}

} // namespace crosslane::opencl

using namespace crosslane::opencl;

cl_sampler clCreateSampler(cl_context context, cl_bool normalised, cl_addressing_mode addressing,
                           cl_filter_mode filter, cl_int *code) {
  return boundary(code, [&] {
    return publish(make<Sampler>(Context::from(context), Settings{normalised, addressing, filter}));
  });
}

cl_sampler clCreateSamplerWithProperties(cl_context contextHandle,
                                         const cl_sampler_properties *list, cl_int *code) {
  return boundary(code, [&] {
    Context &context = Context::from(contextHandle);
    Settings settings;
    Properties given = readProperties(list, CL_INVALID_VALUE, [&](auto name, auto value) {
      const auto *property = std::ranges::find(samplerProperties, name, &PropertyRow::name);
      check(property != std::end(samplerProperties));
      settings.*property->setting = value;
    });
    return publish(make<Sampler>(context, settings, std::move(given)));
  });
}

cl_int clRetainSampler(cl_sampler sampler) { return retainHandle<Sampler>(sampler); }

cl_int clReleaseSampler(cl_sampler sampler) { return releaseHandle<Sampler>(sampler); }

cl_int clGetSamplerInfo(cl_sampler sampler, cl_sampler_info name, size_t size, void *value,
                        size_t *sizeOut) {
  return boundary(
      [&] { answer(samplerInfo, Sampler::from(sampler), name, {size, value, sizeOut}); });
}
