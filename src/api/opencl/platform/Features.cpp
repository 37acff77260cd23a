#include "api/opencl/platform/Features.h"

namespace crosslane::opencl {

NameVersions nameVersionsOf(std::span<const OpenClFeature> features) {
  NameVersions all;
  for (const OpenClFeature &feature : features) {
    cl_name_version &added = all.emplace_back(cl_name_version{.version = feature.version});
    feature.name.copy(added.name, sizeof added.name - 1);
  }
  return all;
}

NameVersions extensionVersions() {
  NameVersions all = nameVersionsOf(openClApiExtensions);
  const NameVersions language = nameVersionsOf(openClLanguageExtensions);
  all.insert(all.end(), language.begin(), language.end());
  return all;
}

std::string extensionNames() {
  std::string names;
  for (const cl_name_version &extension : extensionVersions())
    names.append(names.empty() ? "" : " ").append(extension.name);
  return names;
}

} // namespace crosslane::opencl
