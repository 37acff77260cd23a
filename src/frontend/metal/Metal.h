#pragma once

#include "compiler/MetalJobs.h"

namespace crosslane {

SourceBuild compileMetal(const MetalSourceJob &job);
SourceBuild linkMetal(const std::vector<std::string_view> &libraries);
SourceBuild buildMetalPipeline(const MetalPipelineJob &job);

} // namespace crosslane
